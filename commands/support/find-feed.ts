import type { Followed } from '../../src/core/model.js';
import { maskUrl } from '../../src/core/secrets.js';
import { fold } from '../../src/core/text.js';
import { readAddress } from '../../src/feeds/address.js';
import { feedName } from '../../src/messages/item.js';
import { lockSubscription } from '../../src/relay/subscriptions.js';
import type { Queries } from '../../src/store/index.js';
import { bullets, Refusal, type Scope } from './command.js';
import { echo } from './echo.js';
import { unquoted } from './options.js';

const MAX_CANDIDATES = 10;

export type Locked = NonNullable<Awaited<ReturnType<typeof lockSubscription>>>;

export async function channelFeeds({ jobs, channelId }: Pick<Scope, 'jobs' | 'channelId'>): Promise<Followed[]> {
  return channelId === undefined ? [] : jobs.store.subscriptions.ofChannel(channelId);
}

function loose(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, '').replace(/\/$/, '');
}

/** The feeds that the surest reading of `typed` names: an id, an address, a whole title, or part of either. */
export function matchFeeds(feeds: Followed[], typed: string): Followed[] {
  const text = fold(unquoted(typed.trim()));
  const address = readAddress(typed);
  const addresses = ({ subscription, feed }: Followed): string[] => [feed.url, subscription.typedUrl];
  const names = (one: Followed): string[] => [feedName(one), one.feed.info.title ?? ''].map(fold);
  // Neither `all` nor another channel's id may pick a feed that happens to have those characters in its title.
  const isPart = !/^(#\d+|\d{1,3}|all|)$/.test(text);
  const readings: ((one: Followed) => boolean)[] = [
    ({ subscription }) => String(subscription.id) === text.replace(/^#/, ''),
    (one) => address.kind === 'address' && addresses(one).includes(address.url),
    (one) =>
      address.kind === 'address' &&
      addresses(one).some((url) => [url, maskUrl(url)].map(loose).includes(loose(address.url))),
    (one) => names(one).includes(text),
    (one) => isPart && names(one).some((name) => name.includes(text)),
    (one) => isPart && !/^\d+$|:\/\//.test(text) && addresses(one).some((url) => fold(maskUrl(url)).includes(text)),
  ];
  for (const reading of readings) {
    const matches = feeds.filter(reading);
    if (matches.length > 0) return matches;
  }
  return [];
}

export async function findFeed(typed: string, scope: Scope): Promise<Followed> {
  const [first, ...others] = matchFeeds(await channelFeeds(scope), typed);
  if (!first) throw new Refusal(scope.words.mistake.noSuchFeed(echo(typed)));
  if (others.length === 0) return first;
  const candidates = [first, ...others]
    .slice(0, MAX_CANDIDATES)
    .map((one) => [{ text: String(one.subscription.id), code: true }, { text: ` ${feedName(one)}` }]);
  throw new Refusal(scope.words.mistake.ambiguousFeed(echo(typed)), bullets(candidates));
}

/** As `findFeed`, but `all` names every feed of the channel. */
export async function findFeeds(typed: string, scope: Scope): Promise<Followed[]> {
  if (fold(typed) !== 'all') return [await findFeed(typed, scope)];
  const feeds = await channelFeeds(scope);
  if (feeds.length === 0) throw new Refusal(scope.words.list.empty);
  return feeds;
}

/** Runs `change` on the subscription as it is under its locks. */
export async function changeFeed<T>(
  { subscription }: Followed,
  { jobs, words }: Scope,
  change: (queries: Queries, locked: Locked) => Promise<T>,
): Promise<T> {
  const done = await jobs.store.transaction(async (queries) => {
    const locked = await lockSubscription(queries, subscription.id);
    return locked && { value: await change(queries, locked) };
  });
  if (!done) throw new Refusal(words.mistake.noSuchFeed(String(subscription.id)));
  return done.value;
}
