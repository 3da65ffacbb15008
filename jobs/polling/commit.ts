import type { FeedDocument, FetchResult, ParsedFeed } from '../../src/core/feed.js';
import type { SeenItem } from '../../src/core/identity/reconcile.js';
import type { Channel, Feed, FeedInfo, Subscription } from '../../src/core/model.js';
import { planPoll, type PollPlan } from '../../src/core/schedule.js';
import { cut } from '../../src/core/text.js';
import { printsOf } from '../../src/feeds/parse-aside.js';
import type { Queries } from '../../src/store/index.js';
import type { Outgoing } from '../../src/store/queries/outbox.js';
import type { JobContext } from '../context.js';
import { feedNotice } from '../messages/notices.js';
import { admit } from './admit.js';
import { remember } from './remember.js';
import { revise } from './revise.js';

const MAX_FEED_TITLE_LENGTH = 200;

export type PrintedDocument = FeedDocument & { seen: SeenItem[] };
/** A fetch result, with the work done that need not hold a transaction open. */
export type Reading = Exclude<FetchResult, FeedDocument> | PrintedDocument;

export interface Follower {
  subscription: Subscription;
  channel: Channel;
}

export function printDocument(document: FeedDocument): PrintedDocument {
  const { items } = document.feed;
  return { ...document, seen: printsOf(items).map((print, index) => ({ print, published: items[index]?.published })) };
}

export function withPrints(result: FetchResult): Reading {
  return result.kind === 'document' ? printDocument(result) : result;
}

export function feedInfo({ title, link, icon, hub, self, cloud }: ParsedFeed): FeedInfo {
  return { title: title && cut(title, MAX_FEED_TITLE_LENGTH), link, icon, hub, self, cloud };
}

/** All that a feed's registration at a hub depends on, but for the feed's own address. Empty without a hub. */
export function pushTerms({ info: { hub, self, cloud }, nextPollAt }: Feed): string {
  return (hub ?? cloud) && nextPollAt !== null ? JSON.stringify([hub, self, cloud]) : '';
}

async function lockFollowers(queries: Queries, feedId: number): Promise<Follower[]> {
  const subscriptions = await queries.subscriptions.ofFeed(feedId);
  const channels = await queries.channels.lock(subscriptions.map(({ channelId }) => channelId));
  const byId = new Map(channels.map((channel) => [channel.id, channel]));
  return subscriptions.flatMap((subscription) => {
    const channel = byId.get(subscription.channelId);
    return channel ? [{ subscription, channel }] : [];
  });
}

function notices(notice: PollPlan['notice'], feed: Feed, followers: Follower[]): Outgoing[] {
  if (!notice) return [];
  return followers
    .filter(({ subscription }) => !subscription.paused)
    .map(({ subscription, channel }) => ({
      channelId: channel.id,
      task: { kind: 'note', message: feedNotice(notice, { subscription, feed }, channel) },
    }));
}

/**
 * Writes all that follows from one poll: validators, seen items, outbox rows and the next due time. They must
 * commit together, since an ETag saved alone would hide the items behind a 304. The caller has locked the feed.
 */
export async function commitPoll(
  queries: Queries,
  before: Feed,
  reading: Reading,
  context: JobContext,
): Promise<{ feed: Feed; channels: Channel[] }> {
  const now = context.now();
  const { notice, ...plan } = planPoll(before, reading, context.intervals, now, Math.random());
  const feed = { ...before, ...plan, info: reading.kind === 'document' ? feedInfo(reading.feed) : before.info };
  await queries.feeds.save(feed);
  const hasMoved = reading.kind !== 'failed' && reading.movedTo !== undefined;
  const terms = pushTerms(feed);
  if (terms !== pushTerms(before) || (terms && hasMoved)) await queries.pushes.review(feed.id);
  const news =
    reading.kind === 'document'
      ? await remember(queries, feed.id, await queries.items.known(feed.id), reading, now)
      : undefined;
  if (!notice && !news) return { feed, channels: [] };

  const followers = await lockFollowers(queries, feed.id);
  const outgoing = notices(notice, feed, followers).concat(
    news ? await admit(queries, feed, news.added, followers, now) : [],
    news ? await revise(queries, feed, news.updated, followers, now) : [],
  );
  await queries.outbox.add(outgoing, now);
  if (news) await queries.entries.expireItems(feed.id, news.forgotten, now);
  const touched = new Set(outgoing.map(({ channelId }) => channelId));
  return { feed, channels: followers.map(({ channel }) => channel).filter(({ id }) => touched.has(id)) };
}
