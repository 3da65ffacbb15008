import { isDeepStrictEqual } from 'node:util';
import { nextDigestAt } from '../src/core/digest-time.js';
import type { Channel, ChannelSettings, Feed, Followed, Options, Subscription } from '../src/core/model.js';
import { nextPollAfter } from '../src/core/schedule.js';
import type { Queries } from '../src/store/index.js';
import type { JobContext } from './context.js';
import { postingOf } from './polling/admit.js';

export function digestTime({ digest }: Options, { timezone }: ChannelSettings, now: number): number | null {
  return digest === undefined ? null : nextDigestAt(digest, timezone ?? 'UTC', now);
}

export async function removeFeed({ feeds, pushes }: Queries, id: number): Promise<void> {
  await pushes.release(id);
  await feeds.remove(id);
}

/** Fits a locked feed's schedule to its subscriptions, and removes the feed with the last of them. */
export async function refreshDemand(queries: Queries, feed: Feed, { intervals }: JobContext): Promise<Feed> {
  const demand = await queries.subscriptions.demand(feed.id);
  if (!demand) await removeFeed(queries, feed.id);
  if (!demand || isDeepStrictEqual(demand, feed.demand)) return feed;
  const nextPollAt = feed.state.failure
    ? feed.nextPollAt
    : nextPollAfter({ ...feed, demand }, intervals, Math.random());
  const refreshed = { ...feed, demand, nextPollAt };
  await queries.feeds.save(refreshed);
  return refreshed;
}

/** Locks a subscription's feed and channel, and reads all three afresh. Undefined if it has ended. */
export async function lockSubscription(
  queries: Queries,
  id: number,
): Promise<(Followed & { channel: Channel }) | undefined> {
  const seen = await queries.subscriptions.byId(id);
  if (!seen) return undefined;
  await queries.feeds.lock(seen.feed.id);
  const [channel] = await queries.channels.lock([seen.subscription.channelId]);
  const current = await queries.subscriptions.byId(id);
  if (current && current.feed.id !== seen.feed.id) return lockSubscription(queries, id);
  return current && channel && { ...current, channel };
}

/** Gives a locked subscription new options. Items held for a digest that has ended are posted now. */
export async function applyOptions(
  queries: Queries,
  { subscription: before, feed, channel }: Followed & { channel: Channel },
  options: Options,
  context: JobContext,
): Promise<Followed> {
  const now = context.now();
  const digestAt = options.digest === before.options.digest ? before.digestAt : digestTime(options, channel, now);
  const subscription: Subscription = { ...before, options, digestAt };
  await queries.subscriptions.save(subscription);
  if (digestAt === null) {
    const held = await queries.entries.inState(subscription.id, 'held');
    await queries.entries.change(
      held.map(({ id }) => id),
      { state: 'waiting', stateAt: now },
    );
    await queries.outbox.add(
      held.map((entry) => postingOf(entry, subscription.id)),
      now,
    );
  }
  return { subscription, feed: await refreshDemand(queries, feed, context) };
}

/** Ends a locked subscription, with all that still waits for it. */
export async function endSubscription(
  queries: Queries,
  { subscription, feed }: Followed,
  context: JobContext,
): Promise<void> {
  await queries.outbox.removeOf(subscription.id);
  await queries.entries.expireSubscription(subscription.id, context.now());
  await queries.subscriptions.remove(subscription.id);
  await refreshDemand(queries, feed, context);
}
