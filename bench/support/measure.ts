import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import { installation, type Env, type Installation, type Program } from '../../test/support/program.js';
import { until } from '../../test/support/wait.js';
import { feedUrl, newLinks } from './feeds.js';
import type { Sites } from './sites.js';
import type { Errand } from './yardsticks.js';

export interface Usage {
  cpuMs: number;
  peakMb: number;
  residentMb: number;
}

export type Timing = Usage & { ms: number };

/** An installation whose processes report their usage. Unless `settings` say otherwise, feeds are due after 1 s. */
export function measuredInstallation(settings: Env = {}): Installation {
  return installation({ NODE_OPTIONS: `--import ${new URL('./usage.js', import.meta.url).href}`, ...settings });
}

function usages(stderr: string): Usage[] {
  return [...stderr.matchAll(/^usage (.*)\n/gm)].map(([, json]) => JSON.parse(json!));
}

export function usageOf(program: Program): Promise<Usage> {
  const count = usages(program.stderr).length;
  program.child.kill('SIGUSR2');
  return until(() => usages(program.stderr)[count]);
}

/** Times a shell command from spawning to exit. */
async function timeShell(home: Installation, args: string[], input?: string): Promise<Timing & { stdout: string }> {
  const startedAt = performance.now();
  const { code, stdout, stderr } = await home.shell(args, {}, input);
  assert.equal(code, 0, stderr + stdout.slice(-1000));
  return { ms: performance.now() - startedAt, stdout, ...usages(stderr)[0]! };
}

export function feedUrls(ports: number[], count: number): string[] {
  return Array.from({ length: count }, (_, feed) => feedUrl(ports, feed));
}

export async function timeImport(home: Installation, sites: Sites, urls: string[]): Promise<Timing> {
  const { stdout, ...timing } = await timeShell(home, ['import', '-'], urls.join('\n'));
  assert.equal(stdout.match(/^✅/gm)?.length, urls.length, 'every feed is added');
  await sites.call('takeLog');
  return timing;
}

const POSTED_LINK = /https:\/\/example\.org\/\d+\/posts\/\d+/g;

/** Checks what a round asked for and what it posted, and returns the sites' log of it. */
async function checkRound(sites: Sites, feeds: number, round: number, stdout: string) {
  const expected = newLinks(feeds, round);
  const log = await sites.call('takeLog');
  assert.deepEqual([log.requests, log.documents], [feeds, expected.length]);
  assert.ok(log.mostAtOnce <= 2, 'at most two requests at once to a host');
  assert.deepEqual(
    (stdout.match(POSTED_LINK) ?? []).toSorted(),
    expected.toSorted(),
    'exactly the new items are posted',
  );
  return log;
}

/** Times `run --once` with all feeds due. */
export async function timeRound(home: Installation, sites: Sites, feeds: number, round: number): Promise<Timing> {
  await sites.call('takeLog');
  const { stdout, ...timing } = await timeShell(home, ['run', '--once']);
  await checkRound(sites, feeds, round, stdout);
  return timing;
}

export function makeDue({ folder }: Installation, time: number): void {
  const database = new Sqlite(join(folder, 'feedhorn.db'));
  database.prepare('update feeds set next_poll_at = ?').run(time);
  database.close();
}

/** Makes all feeds of a running bot due, and times it from its first request to its last answer or post. */
export async function timeRunningRound(
  bot: Program,
  home: Installation,
  sites: Sites,
  feeds: number,
  round: number,
): Promise<Timing> {
  const database = new Sqlite(join(home.folder, 'feedhorn.db'));
  const [before, start] = [await usageOf(bot), bot.stdout.length];
  let postedAt = 0;
  const notePost = () => (postedAt = Date.now());
  bot.child.stdout.on('data', notePost);
  await sites.call('takeLog');
  makeDue(home, Date.now());
  const work = database.prepare('select 1 from feeds where next_poll_at <= ? union all select 1 from outbox limit 1');
  do await sleep(200);
  while (work.get(Date.now()));
  database.close();
  const after = await usageOf(bot);
  bot.child.stdout.off('data', notePost);
  const { firstAt, lastAt } = await checkRound(sites, feeds, round, bot.stdout.slice(start));
  return { ...after, cpuMs: after.cpuMs - before.cpuMs, ms: Math.max(lastAt, postedAt) - firstAt };
}

export async function timeYardstick(client: Errand['client'], sites: Sites, feeds: number, round: number) {
  const script = fileURLToPath(new URL('./yardsticks.ts', import.meta.url));
  const errand = JSON.stringify({ client, ports: sites.ports, feeds, round } satisfies Errand);
  const { stdout } = await promisify(execFile)(process.execPath, [...process.execArgv, script, errand]);
  const { requests, documents } = await sites.call('takeLog');
  const expected = client === 'bare' ? newLinks(feeds, round).length : feeds;
  assert.deepEqual({ requests, documents }, { requests: feeds, documents: expected });
  return Number(stdout);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The median of each part. */
export function medianTiming(timings: Timing[]): Timing {
  const of = (part: keyof Timing) => median(timings.map((timing) => timing[part]));
  return { ms: of('ms'), cpuMs: of('cpuMs'), peakMb: of('peakMb'), residentMb: of('residentMb') };
}
