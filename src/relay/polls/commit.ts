import { planPoll, type Findings, type PollPlan } from '../../core/polling/plan.js';
import { withoutSecrets } from '../../core/secrets/filter.js';
import type { ParsedFeed } from '../../core/sources/feed.js';
import type { FetchResult, Waiting } from '../../core/sources/fetch.js';
import type { Feed, FeedInfo } from '../../core/sources/source.js';
import type { Channel } from '../../core/subscriptions/channel.js';
import { isActive, type Subscriber } from '../../core/subscriptions/subscription.js';
import { cut } from '../../core/text/text.js';
import { feedNotice, outageNotice } from '../../messages/feed-health.js';
import type { Queries } from '../../store/index.js';
import type { Outgoing } from '../../store/queries/outbox.js';
import type { RelayContext } from '../context.js';
import { rememberIncidents, type StatusNews } from '../incidents/memory.js';
import { applyNews } from './apply-news.js';
import { settleDeferred } from './deferred.js';
import { queriedFields } from './item-fields.js';
import type { Routes } from './routing.js';
import { saveSeenItems, saveTexts, type News } from './seen-items.js';

const MAX_FEED_TITLE_LENGTH = 200;

export interface Committed {
  feed: Feed;
  /** Those to wake after the transaction. */
  channels: Channel[];
  news?: News;
}

export function feedInfo({ title, link, icon, hub, self, cloud, status }: ParsedFeed, secrets: string[]): FeedInfo {
  const kind = { isStatus: status && true, listsOnlyOpen: status?.listsOnlyOpen ? true : undefined } as const;
  const info = withoutSecrets({ title, link, icon, hub, self, cloud, trouble: status?.trouble, ...kind }, secrets);
  return { ...info, title: info.title && cut(info.title, MAX_FEED_TITLE_LENGTH) };
}

/** All that a feed's registration at a hub depends on, but for the feed's own address. Empty without a hub. */
export function pushTerms({ info: { hub, self, cloud }, nextPollAt }: Feed): string {
  return (hub ?? cloud) && nextPollAt !== null ? JSON.stringify([hub, self, cloud]) : '';
}

/** Locks the channels of several feeds at once, which keeps the order of locks. */
export async function lockChannelsOf({ subscriptions, channels }: Queries, feeds: Feed[]): Promise<void> {
  const ids: number[][] = [];
  for (const { id } of feeds) ids.push((await subscriptions.ofFeed(id)).map(({ channelId }) => channelId));
  await channels.lock(ids.flat());
}

async function lockSubscribers(queries: Queries, feedId: number): Promise<Subscriber[]> {
  const subscriptions = await queries.subscriptions.ofFeed(feedId);
  const channels = await queries.channels.lock(subscriptions.map(({ channelId }) => channelId));
  const byId = new Map(channels.map((channel) => [channel.id, channel]));
  return subscriptions.flatMap((subscription) => {
    const channel = byId.get(subscription.channelId);
    return channel ? [{ subscription, channel }] : [];
  });
}

async function queriesFields({ subscriptions }: Queries, feedId: number): Promise<boolean> {
  return (await subscriptions.ofFeed(feedId)).some(({ options }) => queriedFields(options).length > 0);
}

function notices(notice: PollPlan['notice'], feed: Feed, subscribers: Subscriber[]): Outgoing[] {
  if (!notice) return [];
  return subscribers.map(({ subscription, channel }) => ({
    channelId: channel.id,
    task: { kind: 'note', message: feedNotice(notice, { subscription, feed }, channel) },
  }));
}

/** A channel hears of an outage with the first of its feeds to join it, and of its end with the last to leave. */
async function outageNotices(
  queries: Queries,
  kind: PollPlan['outageNotice'],
  feed: Feed,
  subscribers: Subscriber[],
  now: number,
): Promise<Outgoing[]> {
  if (!kind) return [];
  const outgoing = new Map<number, Outgoing>();
  for (const { subscription, channel } of subscribers) {
    const inOutage = await queries.subscriptions.inOutage(channel.id);
    if (inOutage.some((other) => other.feedId !== feed.id && isActive(other, now))) continue;
    const message = outageNotice(kind, { subscription, feed }, channel);
    outgoing.set(channel.id, { channelId: channel.id, task: { kind: 'note', message } });
  }
  return [...outgoing.values()];
}

/** What a feed lists at a first read that had to wait was there before anyone subscribed, unless it is dated since. */
function withoutBacklog(news: News, subscribedAt: number, now: number): News {
  const isSince = (date = 0): boolean => date > subscribedAt && date <= now;
  return { ...news, added: news.added.filter(({ item }) => isSince(item.published)) };
}

/** An item that is all of its incident has the text of that. Where each update is an item, it is found as that. */
function withNewText(news: News | undefined, status: StatusNews | undefined): Parameters<typeof saveTexts>[2] {
  const wholes = (status?.incidents ?? [])
    .filter(({ incident }) => incident.numbers.length === 1)
    .flatMap(({ items, incident }) => items.map((one) => ({ ...one, incident })));
  const all = [...(news?.added ?? []), ...(news?.updated ?? []), ...wholes];
  return [...new Map(all.map((one) => [one.number, one])).values()];
}

/**
 * Writes all that follows from one poll: validators, seen items, outbox rows and the next due time. They must
 * commit together, since an ETag saved alone would hide the items behind a 304. The caller has locked the feed.
 */
export async function commitPoll(
  queries: Queries,
  before: Feed,
  reading: FetchResult | Waiting,
  context: RelayContext,
  findings: Findings = {},
  routes?: Routes,
): Promise<Committed> {
  const now = context.now();
  const poll = { ...findings, result: reading };
  const { notice, outageNotice: outage, ...plan } = planPoll(before, poll, context.intervals, now, Math.random());
  const info = reading.kind === 'document' ? feedInfo(reading.feed, before.secrets) : before.info;
  const feed = { ...before, ...plan, info };
  await queries.feeds.save(feed);
  const hasMoved = 'movedTo' in reading && reading.movedTo !== undefined;
  const terms = pushTerms(feed);
  if (terms !== pushTerms(before) || (terms && hasMoved)) await queries.pushes.review(feed.id);
  const {
    news: seen,
    relisted = [],
    listed,
  } = reading.kind === 'document' ? await saveSeenItems(queries, feed, reading, now) : {};
  const news = before.state.unread && seen?.isFirst ? withoutBacklog(seen, before.readAt, now) : seen;
  const isStatus = reading.kind === 'document' && (info.isStatus ?? before.info.isStatus);
  const status = isStatus
    ? await rememberIncidents(queries, feed, reading.feed, { news, relisted, listed })
    : undefined;
  const deferred = reading.kind === 'document' ? feed.state.deferredFor : undefined;
  const concernsChannels =
    notice ??
    outage ??
    news ??
    deferred ??
    status?.incidents[0] ??
    (relisted.length > 0 && (await queriesFields(queries, feed.id)));
  if (!concernsChannels) return { feed, channels: [] };

  const subscribers = await lockSubscribers(queries, feed.id);
  const listening = subscribers.filter(({ subscription }) => isActive(subscription, now));
  const outgoing = notices(notice, feed, listening).concat(
    await outageNotices(queries, outage, feed, listening, now),
    await applyNews(queries, feed, { news, relisted, status, previousReadAt: before.readAt, routes }, subscribers),
  );
  const settled =
    reading.kind === 'document' ? await settleDeferred(queries, feed, relisted, subscribers, routes) : undefined;
  outgoing.push(...(settled?.outgoing ?? []));
  await queries.outbox.add(outgoing, now);
  await saveTexts(queries, feed.id, withNewText(news, status), now);
  if (news) await queries.deliveries.expireItems(feed.id, news.forgotten, now);
  const touched = new Set(outgoing.map(({ channelId }) => channelId));
  const channels = subscribers.map(({ channel }) => channel).filter(({ id }) => touched.has(id));
  return { feed: settled?.feed ?? feed, news, channels };
}
