import type { FeedDocument, FoundFeed } from '../../src/core/fetch.js';
import type { Channel, Followed } from '../../src/core/model.js';
import type { Options } from '../../src/core/options.js';
import type { Feed } from '../../src/core/source.js';
import { nextPollAfter, stateAfter } from '../../src/core/schedule.js';
import type { Queries } from '../../src/store/index.js';
import { wakeChannels } from '../../src/relay/context.js';
import { commitPoll, feedInfo, pushTerms } from '../../src/relay/polls/commit.js';
import { saveSeenItems } from '../../src/relay/polls/seen-items.js';
import { applyOptions, digestTime, refreshDemand } from '../../src/relay/subscriptions.js';
import { Refusal, type Scope } from './command.js';
import { changeFeed } from './find-feed.js';
import { checkKeptMention } from './options.js';

export interface SubscribeRequest {
  typedUrl: string;
  changes: Options;
  paused?: boolean;
  /** How much of the first interval may be cut off at random, to spread feeds that start together. */
  jitter?: number;
}

export interface Following extends Followed {
  isNew: boolean;
}

/**
 * Locks the feed and stores the document. A new feed's first read is only remembered. For a known feed this is a
 * poll like any other, made before the newcomer joins: either way, all that the document holds is its backlog.
 */
async function read(
  queries: Queries,
  url: string,
  document: FeedDocument,
  { changes, jitter }: SubscribeRequest,
  { jobs }: Scope,
): Promise<{ feed: Feed; channels: Channel[]; isFirst?: boolean }> {
  const demand = { everyMs: changes.everyMs ?? null, byDefault: changes.everyMs === undefined };
  const first = { url, info: feedInfo(document.feed), state: stateAfter(document), demand, readAt: jobs.now() };
  const nextPollAt = nextPollAfter(first, jobs.intervals, Math.random(), jitter);
  const { feed, isNew } = await queries.feeds.addOrLock({ ...first, nextPollAt });
  if (!isNew) return commitPoll(queries, feed, document, jobs);
  await saveSeenItems(queries, feed.id, document, first.readAt, true);
  if (pushTerms(feed)) await queries.pushes.review(feed.id);
  return { feed, channels: [], isFirst: true };
}

/** The caller has checked the mention that the subscription keeps. */
export async function saveOptions(followed: Followed, changes: Options, scope: Scope): Promise<Followed> {
  if (Object.keys(changes).length === 0) return followed;
  return changeFeed(followed, scope, (queries, locked) =>
    applyOptions(queries, locked, { ...locked.subscription.options, ...changes }, scope.jobs),
  );
}

export async function changeOptions(followed: Followed, changes: Options, scope: Scope): Promise<Followed> {
  await checkKeptMention(followed.subscription.options, changes, scope);
  return saveOptions(followed, changes, scope);
}

/** Subscribes the channel to a feed that was just fetched. If it follows that already, only options change. */
export async function follow(found: FoundFeed, wish: SubscribeRequest, scope: Scope): Promise<Following> {
  const { jobs, conversation, maxFeeds, words } = scope;
  const { typedUrl, changes: options, paused = false } = wish;
  const { document } = found;
  const { channels, ...following } = await jobs.store.transaction(async (queries) => {
    const { feed, channels, isFirst } = await read(queries, found.url, document, wish, scope);
    const channel = await queries.channels.addOrLock(conversation.channel, conversation.spaceId);
    const known = !isFirst && (await queries.subscriptions.find(channel.id, feed.id));
    if (known) return { subscription: known, feed, isNew: false, channels };
    if (maxFeeds < Infinity && (await queries.subscriptions.count(channel.id)) >= maxFeeds) {
      throw new Refusal(words.mistake.tooManyFeeds(maxFeeds));
    }
    const digestAt = digestTime(options, channel, jobs.now());
    const fields = { channelId: channel.id, feedId: feed.id, typedUrl, options, paused, skipped: 0, digestAt };
    const subscription = await queries.subscriptions.add(fields);
    return { subscription, feed: isFirst ? feed : await refreshDemand(queries, feed, jobs), isNew: true, channels };
  });
  wakeChannels(jobs, channels);
  return following.isNew ? following : { ...(await changeOptions(following, options, scope)), isNew: false };
}

/** The channel's subscriptions by each address that names them. A feed that is gone is worth another fetch. */
export function byAddress(feeds: Followed[]): Map<string, Followed> {
  const live = feeds.filter(({ feed }) => feed.nextPollAt !== null);
  return new Map(live.flatMap((one) => [one.subscription.typedUrl, one.feed.url].map((url) => [url, one] as const)));
}
