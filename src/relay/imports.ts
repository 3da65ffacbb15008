import PQueue from 'p-queue';
import type { Followed } from '../core/model.js';
import type { Options } from '../core/options.js';
import { refused, type BadOption, type ImportResult, type Refused } from '../core/outcomes.js';
import type { PlatformName } from '../core/platform.js';
import { maskUrl } from '../core/secrets.js';
import { findAddresses, findBadAddresses } from '../feeds/address-list.js';
import { readAddress } from '../feeds/address.js';
import { isOpmlCutOff, readOpml, writeOpml, type ListedFeed } from '../feeds/opml.js';
import { decodeText } from '../feeds/parse/decode.js';
import { feedName } from '../messages/item.js';
import { echo } from './echo.js';
import { REQUESTS_PER_HOST } from './engine.js';
import { OPTIONS } from './option-table.js';
import { parseOptions, printOptions } from './options.js';
import type { Scope } from './scope.js';
import { byAddress, follow, updateKnown, type Subscribed, type SubscribeRequest } from './subscribe.js';
import { channelFeeds } from './subscriptions.js';

const FETCHES_AT_ONCE = 200;
const FIRST_POLL_JITTER = 0.5;

export interface FeedList {
  kind: 'list';
  feeds: ListedFeed[];
  isCutOff: boolean;
}

export interface ImportRequest {
  feeds: ListedFeed[];
  /** Options for every feed, which take the place of a listed feed's own. */
  changes?: Options;
  onResult?(done: number): void;
}

export function exportOpml(feeds: Followed[], platform: PlatformName): string {
  const listed = feeds.map((followed) => {
    const { subscription, feed } = followed;
    const options = { ...printOptions(subscription.options, platform), ...(subscription.paused && { paused: 'yes' }) };
    return { url: feed.url, title: feedName(followed), siteUrl: feed.info.link, options };
  });
  return writeOpml('Feedhorn', listed);
}

/** Reads OPML, or any text with addresses in it. */
export function readFeedList(text: string): FeedList {
  const feeds = readOpml(text);
  if (feeds) return { kind: 'list', feeds, isCutOff: isOpmlCutOff(text) };
  const urls = [...findAddresses(text), ...findBadAddresses(text)];
  return { kind: 'list', feeds: urls.map((url) => ({ url, options: {} })), isCutOff: false };
}

/** As `readFeedList`, but a lone address of an OPML file stands for the feeds in that file. */
export async function loadFeedList(text: string, { relay }: Scope): Promise<FeedList | Refused> {
  const list = readFeedList(text);
  const [only] = list.feeds.length === 1 ? list.feeds : [];
  if (!only || !/^https?:[^?]*\.opml($|[?.])/i.test(only.url)) return list;
  const file = await relay.fetcher.download(only.url);
  const content = file.kind === 'failed' ? file : decodeText(file.body, file.contentType);
  if (typeof content === 'string') return readFeedList(content);
  return refused({ code: 'unreadable', url: maskUrl(only.url), problem: content.problem });
}

async function listedOptions(
  { options }: ListedFeed,
  scope: Scope,
): Promise<{ kind: 'parsed'; changes: Options; dropped: BadOption[] } | Refused> {
  const [changes, dropped]: [Options, BadOption[]] = [{}, []];
  for (const [name, value] of Object.entries(options)) {
    const parsed = await parseOptions({ [name]: value }, scope);
    if (parsed.kind === 'parsed') Object.assign(changes, parsed.changes);
    else if (OPTIONS.some((option) => option.name === name && option.isLocal)) dropped.push(parsed.reason);
    else return parsed;
  }
  return { kind: 'parsed', changes, dropped };
}

async function findAndFollow(request: SubscribeRequest, scope: Scope): Promise<Subscribed | Refused> {
  const found = await scope.relay.fetcher.find(request.typedUrl);
  if (found.kind === 'found') return follow(found, request, scope);
  return refused({ code: 'unreadable', url: maskUrl(request.typedUrl), problem: found.problem });
}

async function importOne(
  listed: ListedFeed,
  typedUrl: string,
  known: Followed | undefined,
  request: ImportRequest,
  scope: Scope,
): Promise<ImportResult> {
  const url = maskUrl(typedUrl);
  const own = await listedOptions(listed, scope);
  if (own.kind === 'refused') return { kind: 'failed', url, name: listed.title, reason: own.reason };
  const changes = { ...own.changes, ...request.changes };
  const paused = listed.options.paused === 'yes';
  const outcome = await (known
    ? updateKnown(known, changes, scope)
    : findAndFollow({ typedUrl, changes, paused, jitter: FIRST_POLL_JITTER }, scope));
  if (outcome.kind === 'refused') return { kind: 'failed', url, name: listed.title, reason: outcome.reason };
  return { kind: outcome.kind, url, name: feedName(outcome), dropped: own.dropped };
}

/** Subscribes to every feed that can be read, and returns a result for each, in order. */
export async function importFeeds(request: ImportRequest, scope: Scope): Promise<ImportResult[]> {
  const known = byAddress(await channelFeeds(scope.channel, scope.relay.store));
  const results: ImportResult[] = [];
  let done = 0;
  const record = (index: number, result: ImportResult): void => {
    results[index] = result;
    request.onResult?.(++done);
  };

  const hosts = new Map<string, { index: number; listed: ListedFeed; url: string }[]>();
  for (const [index, listed] of request.feeds.entries()) {
    const address = readAddress(listed.url);
    if (address.kind === 'failed') {
      const url = echo(listed.url);
      const reason = { code: 'unreadable', url, problem: address.problem } as const;
      record(index, { kind: 'failed', url, name: listed.title, reason });
      continue;
    }
    const { host } = new URL(address.url);
    const queue = hosts.get(host) ?? [];
    hosts.set(host, queue);
    queue.push({ index, listed, url: address.url });
  }

  // Each host's feeds share its concurrent requests, so a slow host holds up only its own.
  const workers = [...hosts.values()].flatMap((queue) => {
    const remaining = queue.values();
    const worker = async (): Promise<void> => {
      for (const { index, listed, url } of remaining)
        record(index, await importOne(listed, url, known.get(url), request, scope));
    };
    return Array.from({ length: REQUESTS_PER_HOST }, () => worker);
  });
  await new PQueue({ concurrency: FETCHES_AT_ONCE }).addAll(workers);
  return results;
}
