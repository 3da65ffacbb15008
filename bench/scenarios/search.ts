import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { comparable } from '../../src/core/query/comparable.js';
import { DAY_MS } from '../../src/core/time/units.js';
import { openStore } from '../../src/store/index.js';
import type { Env } from '../../test/support/program.js';
import { hasServices, startPostgres } from '../../test/support/services.js';
import type { CommandReply } from '../../test/support/simulator.js';
import { rss, startSite } from '../../test/support/site.js';
import { startChats } from '../support/chats.js';
import { measuredInstallation, usageOf } from '../support/measure.js';
import { judge, note, seconds, type Bench } from '../support/report.js';

const SIZES = [10_000, 100_000];
const FEEDS = 10;
const TEXT_LENGTH = 1000;
const COMMAND_EVERY_MS = 50;
const WARM_UP_MS = 3000;
/** As it is kept. The euro sign makes every text a two-byte string, which is the slower kind to decode. */
const PROSE = comparable(
  `The vendor’s update fixes 12 flaws in its ‘Edge’ server, and the city's €2026 report says why. `.repeat(12),
);

/** Each with what its reply must say. All but the first have to read every item. */
const QUERIES: [name: string, query: string, expected: RegExp][] = [
  ['a common word', 'vendor', /Headline \d+[^]*Go to post[^]*Page 1/],
  ['the oldest item', '"headline 1"', /Headline 1\b/],
  ['no match', 'zebra OR 地震', /^Nothing/],
  ['a negation', '-vendor', /^Nothing/],
  ['a regex', String.raw`/cve-\d{4}-\d+/`, /^Nothing/],
  ['a regex without a literal', String.raw`/\d{5}[a-z]+\d/`, /^Nothing/],
];

const ignore = () => undefined;

/** Stores posts over the last 29 days, for the feeds and subscriptions from 1 to `FEEDS` in channel 1. */
async function addPosts({ DATA_DIR, DATABASE_URL }: Env, count: number): Promise<void> {
  const log = { debug: ignore, info: ignore, warn: ignore, error: console.error };
  const { connection } = await openStore({ dataDir: DATA_DIR!, databaseUrl: DATABASE_URL }, log);
  const prose = `'${PROSE.replaceAll("'", "''")}'`;
  const posts = `with recursive serials(n) as (select cast(1 as bigint) union all select n + 1 from serials where n < ${count}),
    posts as (select n, 1 + n % ${FEEDS} as feed, 'Headline ' || n as title, 'https://example.org/' || n as link,
      ${Date.now() - 29 * DAY_MS} + n * ${Math.floor((29 * DAY_MS) / count)} as at,
      substr(${prose}, cast(1 + n % 90 as integer), ${TEXT_LENGTH}) as words from serials)`;
  const story = `'{"title":"' || title || '","link":"' || link || '","categories":[],"body":[{"kind":"paragraph","spans":[{"text":"' || substr(words, 1, 700) || '"}]}]}'`;
  for (const statement of [
    `insert into items (feed_id, number, prints, title, link, old, seen_at, rule)
      select feed, n, n || ',' || n || ',' || n || ',,,', title, link, 0, at, 'unseen' from posts`,
    `insert into item_texts (feed_id, number, seen_at, text) select feed, n, at, words from posts`,
    `insert into deliveries (channel_id, subscription_id, feed_id, item_number, state, story, message_id, state_at)
      select 1, feed, feed, n, 'posted', ${story}, cast(n as text), at from posts`,
  ])
    await sql.raw(`${posts} ${statement}`).execute(connection.db);
  // Autovacuum would have seen a month's rows long ago. Until then, the first to read each page has to write it.
  if (connection.kind === 'postgres') await sql`vacuum analyze`.execute(connection.db);
  await connection.close();
}

async function measure(bench: Bench, label: string, size: number, settings: Env): Promise<void> {
  const [site, { discord, both, env }] = await Promise.all([startSite(), startChats(bench)]);
  const home = measuredInstallation({ ...env, ...settings, POLL_INTERVAL: '1h' });
  bench.defer(() => Promise.all([site.stop(), home.remove()]));
  site.serve('/feed', rss([]));
  const channel = discord.addChannel();
  const urls = Array.from({ length: FEEDS }, (_, feed) => site.url(`/feed?number=${feed}`));
  const imported = await home.shell(['import', '-', '--channel', `discord:${channel}`], {}, urls.join('\n'));
  assert.equal(imported.code, 0, imported.stderr);
  await addPosts(home.env, size);
  const program = await home.start();
  const askers = both.map((chat) => ({ chat, id: chat.addChannel() }));
  const ask = () => askers.map(({ chat, id }) => chat.command(id, 'feeds list'));
  await Promise.all(ask());

  const others: Promise<CommandReply>[] = [];
  const before = await usageOf(program);
  const typing = setInterval(() => others.push(...ask()), COMMAND_EVERY_MS);
  async function time(name: string, options: Record<string, string>, expected: RegExp): Promise<number> {
    const startedAt = performance.now();
    assert.match((await discord.command(channel, name, options)).text, expected);
    return performance.now() - startedAt;
  }
  try {
    // Or the first search would be timed with the compiling of the other commands' code.
    await sleep(WARM_UP_MS);
    for (const [name, query, expected] of QUERIES)
      judge(`${label}: ${name}`, await time('news search', { query }, expected), ' ms', 'at most', 2000);
    note(`${label}: stats`, `${(await time('feeds stats', {}, new RegExp(`${size} posted`))).toFixed(0)} ms`);
  } finally {
    clearInterval(typing);
  }
  const worstMs = Math.max(...(await Promise.all(others)).map((reply) => reply.acknowledgedInMs));
  judge(`${label}: slowest acknowledgement`, worstMs, ' ms', 'at most', 200);
  const { cpuMs, peakMb } = await usageOf(program);
  note(`${label}: all of these`, `processor ${seconds(cpuMs - before.cpuMs)}, peak ${peakMb.toFixed(0)} MB`);
  await program.stop();
}

/** Times the first page of a search in one channel, while other commands are typed on both platforms. */
export async function search(bench: Bench): Promise<void> {
  const postgres = hasServices('postgres') ? await startPostgres() : undefined;
  bench.defer(() => postgres?.stop());
  for (const size of SIZES) {
    const items = `${size.toLocaleString('en')} items`;
    await measure(bench, `SQLite, ${items}`, size, {});
    if (postgres) await measure(bench, `PostgreSQL, ${items}`, size, { DATABASE_URL: await postgres.createDatabase() });
  }
}
