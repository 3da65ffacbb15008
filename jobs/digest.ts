import type { Channel, Delivery, Followed, ListLine, Listing } from '../src/core/model.js';
import { SECOND_MS } from '../src/core/time.js';
import { formatTime } from '../src/locales/format.js';
import { catalogue } from '../src/locales/index.js';
import { wakeChannels, type RelayContext } from '../src/relay/context.js';
import { claimNonDuplicates, enqueueListing } from './delivery/lists.js';
import { feedName } from '../src/messages/item.js';
import { lineOf } from '../src/messages/listing.js';
import { digestTime } from '../src/relay/subscriptions.js';

/** After downtime, a digest waits this long at most for its feeds to catch up. */
const CATCH_UP_MS = 45 * SECOND_MS;

type Section = Followed & { deliveries: Delivery[] };

function isCatchingUp({ subscription, feed }: Followed, context: RelayContext): boolean {
  const { startedAt } = context;
  const wasMissed = (subscription.digestAt ?? Infinity) < startedAt && (feed.nextPollAt ?? Infinity) <= startedAt;
  return wasMissed && context.now() - startedAt < CATCH_UP_MS;
}

function digestListing(sections: Section[], followed: Followed[], channel: Channel, now: number): Listing | undefined {
  const words = catalogue(channel.language);
  const filled = sections.filter(({ deliveries }) => deliveries.length > 0);
  const names = filled.map(feedName);
  const items = filled.flatMap((section) => {
    const name = feedName(section);
    const group = names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${section.subscription.id})`;
    return section.deliveries.map((delivery) => ({ ...lineOf(delivery), group }));
  });
  if (items.length === 0) return undefined;
  const failing = followed.flatMap((section): ListLine[] => {
    const problem = section.feed.state.failure?.problem;
    if (!problem || section.subscription.paused) return [];
    return [{ group: words.post.failingFeeds, text: `${feedName(section)}: ${words.problem(problem)}` }];
  });
  const options = filled.map(({ subscription }) => subscription.options);
  // With `urgent`, a mention is for its matches alone, and those never wait for a digest.
  const mentions = options.flatMap(({ urgent, mention = [] }) => (urgent === undefined ? mention : []));
  const distinct = new Map(mentions.map((mention) => [`${mention.kind}:${mention.id}`, mention]));
  return {
    heading: words.post.digest(items.length, formatTime(now, channel)),
    lines: [...items, ...failing],
    mentions: distinct.size > 0 ? [...distinct.values()] : undefined,
    tags: [...new Set(options.flatMap(({ tags = [] }) => tags))],
    publish: options.every(({ publish }) => publish),
  };
}

/** Moves all that is held for the channel's due digests into the outbox, and sets their next time, in one commit. */
export async function sendDigest(channelId: number, context: RelayContext): Promise<void> {
  const channels = await context.store.transaction(async (queries) => {
    const now = context.now();
    const [channel] = await queries.channels.lock([channelId]);
    const platform = channel && context.platforms.get(channel.ref.platform);
    const followed = await queries.subscriptions.ofChannel(channelId);
    const due = followed.filter(({ subscription }) => (subscription.digestAt ?? Infinity) <= now);
    if (!channel || due.some((one) => isCatchingUp(one, context))) return [];

    const sections: Section[] = [];
    for (const { subscription, feed } of due) {
      await queries.subscriptions.save({ ...subscription, digestAt: digestTime(subscription.options, channel, now) });
      // While the channel's platform is turned off, its items stay held for a later digest.
      const held = platform ? await queries.deliveries.inState(subscription.id, 'held') : [];
      sections.push({ subscription, feed, deliveries: await claimNonDuplicates({ queries, channel, now }, held) });
    }
    const listing = digestListing(sections, followed, channel, now);
    if (!listing || !platform) return [];
    await enqueueListing({ queries, channel, platform, now }, listing);
    return [channel];
  });
  wakeChannels(context, channels);
}
