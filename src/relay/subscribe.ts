import { digestTime } from '../core/digest-time.js';
import type { FeedDocument, FoundFeed } from '../core/fetch.js';
import type { Channel, Followed, Subscription } from '../core/model.js';
import type { Options } from '../core/options.js';
import { refused, type Refused } from '../core/outcomes.js';
import { nextPollAfter, stateAfter } from '../core/schedule.js';
import { maskUrl } from '../core/secrets.js';
import type { Feed } from '../core/source.js';
import type { Queries } from '../store/index.js';
import { wakeChannels } from './context.js';
import { logSubscription } from './history.js';
import { checkRequired, hasQuery } from './options.js';
import { commitPoll, feedInfo, pushTerms } from './polls/commit.js';
import { saveSeenItems } from './polls/seen-items.js';
import { lockChannel, reserveFetch, type Scope } from './scope.js';
import { changeOptions, channelFeeds, refreshDemand } from './subscriptions.js';

export interface SubscribeRequest {
  typedUrl: string;
  changes: Options;
  paused?: boolean;
  /** Also post this many of the newest items, or those dated after a time. */
  backfill?: { count: number } | { since: number };
  /** What a subscription that is brought back or copied keeps. Its address is followed even if it cannot be read now. */
  inherited?: Pick<Subscription, 'addedBy' | 'secretsBy' | 'pausedUntil'>;
  /** How much of the first interval may be cut off at random, to spread feeds that start together. */
  jitter?: number;
}

export interface Subscribed extends Followed {
  /** `known`: the channel followed the feed already, and only its options changed. */
  kind: 'added' | 'known';
}

/** Rolls back the feed that was stored before the channel could be locked and counted. */
class ChannelFull extends Error {}

/**
 * Locks the feed and stores the document. A new feed's first read is only remembered. For a known feed this is a
 * poll like any other, made before the newcomer joins: either way, all that the document holds is its backlog.
 */
async function storeDocument(
  queries: Queries,
  url: string,
  document: FeedDocument,
  { changes, jitter }: SubscribeRequest,
  { relay }: Scope,
): Promise<{ feed: Feed; channels: Channel[]; isFirst?: boolean }> {
  const demand = { everyMs: changes.everyMs ?? null, byDefault: changes.everyMs === undefined };
  const first = { url, info: feedInfo(document.feed), state: stateAfter(document), demand, readAt: relay.now() };
  const nextPollAt = nextPollAfter(first, relay.intervals, Math.random(), jitter);
  const { feed, isNew } = await queries.feeds.addOrLock({ ...first, nextPollAt });
  if (!isNew) return commitPoll(queries, feed, document, relay);
  await saveSeenItems(queries, feed.id, document, first.readAt, true);
  if (pushTerms(feed)) await queries.pushes.review(feed.id);
  return { feed, channels: [], isFirst: true };
}

export async function updateKnown(known: Followed, changes: Options, scope: Scope): Promise<Subscribed | Refused> {
  const outcome = await changeOptions([known], changes, scope);
  return outcome.kind === 'refused' ? outcome : { ...known, ...outcome.feeds[0], kind: 'known' };
}

/** Subscribes the channel to a feed that was just fetched. */
export async function follow(found: FoundFeed, request: SubscribeRequest, scope: Scope): Promise<Subscribed | Refused> {
  const { relay, actor } = scope;
  const { typedUrl, changes: options, paused = false } = request;
  try {
    const { channels, isNew, ...followed } = await relay.store.transaction(async (queries) => {
      const { feed, channels, isFirst } = await storeDocument(queries, found.url, found.document, request, scope);
      const channel = await lockChannel(queries, scope);
      const known = !isFirst && (await queries.subscriptions.find(channel.id, feed.id));
      if (known) return { subscription: known, feed, isNew: false, channels };
      if (actor.maxFeeds < Infinity && (await queries.subscriptions.count(channel.id)) >= actor.maxFeeds) {
        throw new ChannelFull();
      }
      const digestAt = digestTime({ options }, channel, relay.now());
      const fields = { channelId: channel.id, feedId: feed.id, typedUrl, options, paused, skipped: 0, digestAt };
      const secretsBy = { url: actor.person.id, header: actor.person.id };
      const origin = { addedBy: actor.person, secretsBy, ...request.inherited };
      const subscription = await queries.subscriptions.add({ ...fields, ...origin });
      await logSubscription(queries, scope, { after: { subscription, feed } });
      return { subscription, feed: isFirst ? feed : await refreshDemand(queries, feed, relay), isNew: true, channels };
    });
    wakeChannels(relay, channels);
    return isNew ? { ...followed, kind: 'added' } : await updateKnown(followed, options, scope);
  } catch (error) {
    if (error instanceof ChannelFull) return refused({ code: 'too-many-feeds', limit: actor.maxFeeds });
    throw error;
  }
}

/** The channel's subscriptions by each address that names them. A feed that is gone is worth another fetch. */
export function byAddress(feeds: Followed[]): Map<string, Followed> {
  const live = feeds.filter(({ feed }) => feed.nextPollAt !== null);
  return new Map(live.flatMap((one) => [one.subscription.typedUrl, one.feed.url].map((url) => [url, one] as const)));
}

/** Finds the feed behind an address and follows it. A known feed is fetched only to show what a new query matches. */
export async function subscribe(
  request: SubscribeRequest,
  scope: Scope,
): Promise<(Subscribed & { found?: FoundFeed }) | Refused> {
  const { relay, actor } = scope;
  const { typedUrl, changes } = request;
  const feeds = await channelFeeds(scope.channel, relay.store);
  const known = byAddress(feeds).get(typedUrl);
  if (known && !hasQuery(changes)) return updateKnown(known, changes, scope);
  if (!known) {
    if (feeds.length >= actor.maxFeeds) return refused({ code: 'too-many-feeds', limit: actor.maxFeeds });
    const refusal = await checkRequired(changes, scope);
    if (refusal) return refusal;
  }

  const reservation = await reserveFetch(scope);
  if (reservation.kind === 'refused') return reservation;
  const found = await relay.fetcher.find(known?.feed.url ?? typedUrl);
  if (found.kind === 'failed') return refused({ code: 'unreadable', url: maskUrl(typedUrl), problem: found.problem });
  const outcome = await follow(found, request, scope);
  return outcome.kind === 'refused' ? outcome : { ...outcome, found };
}
