import PQueue from 'p-queue';
import type { Span } from '../../src/core/message.js';
import type { Followed } from '../../src/core/model.js';
import type { Options } from '../../src/core/options.js';
import { maskUrl } from '../../src/core/secrets.js';
import { findAddresses, findBadAddresses } from '../../src/feeds/address-list.js';
import { readAddress } from '../../src/feeds/address.js';
import { isOpmlCutOff, readOpml, type ListedFeed } from '../../src/feeds/opml.js';
import { REQUESTS_PER_HOST } from '../../src/relay/engine.js';
import { feedName } from '../../src/messages/item.js';
import { Refusal, type Scope } from './command.js';
import { echo } from './echo.js';
import { channelFeeds } from './find-feed.js';
import { byAddress, changeOptions, follow, type SubscribeRequest } from './follow.js';
import { readOptions } from './options.js';

const FETCHES_AT_ONCE = 200;
const FIRST_POLL_JITTER = 0.5;
/** These name things of one server or workspace. Where they don't exist, the feed is still worth having. */
const LOCAL_OPTIONS = ['mention', 'tags', 'publish'];

export interface ImportResult {
  kind: 'added' | 'known' | 'failed';
  /** Masked. */
  url: string;
  name?: string;
  /** Why it failed, or which options it lost. */
  remarks: Span[][];
}

export interface ImportPlan {
  /** Options for every feed, which take the place of a listed feed's own. */
  changes?: Options;
  onResult?(done: number): void;
}

export function readFeedList(text: string): { feeds: ListedFeed[]; isCutOff: boolean } {
  const feeds = readOpml(text);
  if (feeds) return { feeds, isCutOff: isOpmlCutOff(text) };
  return {
    feeds: [...findAddresses(text), ...findBadAddresses(text)].map((url) => ({ url, options: {} })),
    isCutOff: false,
  };
}

async function listedOptions({ options }: ListedFeed, scope: Scope): Promise<{ changes: Options; remarks: Span[][] }> {
  const [changes, remarks]: [Options, Span[][]] = [{}, []];
  for (const [name, value] of Object.entries(options)) {
    try {
      Object.assign(changes, await readOptions({ [name]: value }, scope));
    } catch (error) {
      if (!(error instanceof Refusal) || !LOCAL_OPTIONS.includes(name)) throw error;
      remarks.push(scope.words.import.without(name, error.spans));
    }
  }
  return { changes, remarks };
}

async function importOne(
  listed: ListedFeed,
  typedUrl: string,
  known: Followed | undefined,
  plan: ImportPlan,
  scope: Scope,
): Promise<ImportResult> {
  const url = maskUrl(typedUrl);
  try {
    const { changes: own, remarks } = await listedOptions(listed, scope);
    const changes = { ...own, ...plan.changes };
    if (known) return { kind: 'known', url, name: feedName(await changeOptions(known, changes, scope)), remarks };
    const found = await scope.jobs.fetcher.find(typedUrl);
    if (found.kind === 'failed') throw new Refusal([{ text: scope.words.problem(found.problem) }]);
    const wish: SubscribeRequest = {
      typedUrl,
      changes,
      paused: listed.options.paused === 'yes',
      jitter: FIRST_POLL_JITTER,
    };
    const following = await follow(found, wish, scope);
    return { kind: following.isNew ? 'added' : 'known', url, name: feedName(following), remarks };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { kind: 'failed', url, name: listed.title, remarks: [error.spans] };
  }
}

/** Subscribes to every feed that can be read, and returns a result for each, in order. */
export async function importFeeds(feeds: ListedFeed[], plan: ImportPlan, scope: Scope): Promise<ImportResult[]> {
  const known = byAddress(await channelFeeds(scope));
  const results: ImportResult[] = [];
  let done = 0;
  const note = (index: number, result: ImportResult): void => {
    results[index] = result;
    plan.onResult?.(++done);
  };

  const hosts = new Map<string, { index: number; listed: ListedFeed; url: string }[]>();
  for (const [index, listed] of feeds.entries()) {
    const address = readAddress(listed.url);
    if (address.kind === 'failed') {
      const remarks = [[{ text: scope.words.problem(address.problem) }]];
      note(index, { kind: 'failed', url: echo(listed.url), name: listed.title, remarks });
      continue;
    }
    const { host } = new URL(address.url);
    const line = hosts.get(host) ?? [];
    hosts.set(host, line);
    line.push({ index, listed, url: address.url });
  }

  // Each host's feeds share its two places, so a slow host holds up only its own.
  const lanes = [...hosts.values()].flatMap((line) => {
    const remaining = line.values();
    const lane = async (): Promise<void> => {
      for (const { index, listed, url } of remaining)
        note(index, await importOne(listed, url, known.get(url), plan, scope));
    };
    return Array.from({ length: REQUESTS_PER_HOST }, () => lane);
  });
  await new PQueue({ concurrency: FETCHES_AT_ONCE }).addAll(lanes);
  return results;
}

export function resultLine({ kind, url, name, remarks }: ImportResult, { words }: Pick<Scope, 'words'>): Span[] {
  const icon = { added: '✅', known: '☑️', failed: '❌' }[kind];
  const said = kind === 'failed' ? remarks : [[{ text: words.import[kind] }], ...remarks];
  return [
    { text: `${icon} ` },
    ...(name ? [{ text: name, bold: true }, { text: ' ' }] : []),
    { text: url, code: true },
    ...said.flatMap((remark, index) => [{ text: index === 0 ? ': ' : '; ' }, ...remark]),
  ];
}

export function importSummary(results: ImportResult[], { words }: Pick<Scope, 'words'>): Span[] {
  const count = (kind: ImportResult['kind']): number => results.filter((result) => result.kind === kind).length;
  return words.import.summary(count('added'), count('known'), count('failed'));
}
