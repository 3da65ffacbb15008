import { inBatches } from '../../src/core/batches.js';
import type { Entry, Feed } from '../../src/core/model.js';
import type { Queries } from '../../src/store/index.js';
import type { NewEntry } from '../../src/store/queries/entries.js';
import type { Outgoing } from '../../src/store/queries/outbox.js';
import type { Follower } from './commit.js';
import type { Arrival } from './remember.js';
import { itemRouter } from './routing.js';
import { storyOf } from './story.js';

const SKIPPED = { state: 'skipped', rule: null, alert: null } as const;

export function postingOf(entry: Pick<Entry, 'id' | 'channelId'>, subscriptionId: number): Outgoing {
  return { channelId: entry.channelId, task: { kind: 'item', entryId: entry.id, subscriptionId } };
}

/** Records for each subscription where each new item goes, and returns those to post now. */
export async function admit(
  queries: Queries,
  feed: Feed,
  arrivals: Arrival[],
  followers: Follower[],
  now: number,
): Promise<Outgoing[]> {
  if (arrivals.length === 0) return [];
  const pairs = followers.flatMap(({ subscription }) => {
    const route = itemRouter(subscription.options);
    return arrivals.map((arrival) => ({ arrival, subscription, route }));
  });
  const outgoing = await inBatches(pairs, async (batch) => {
    const entries = batch.map(({ arrival: { item, number, linkDigest }, subscription, route }) => {
      const way = subscription.paused ? SKIPPED : route(item);
      return {
        ...way,
        channelId: subscription.channelId,
        subscriptionId: subscription.id,
        feedId: feed.id,
        itemNumber: number,
        linkDigest,
        story: way.state === 'waiting' || way.state === 'held' ? storyOf(item, subscription.options) : null,
        stateAt: now,
      } satisfies NewEntry;
    });
    const ids = await queries.entries.add(entries);
    return ids.flatMap((id, index) => {
      const entry = entries[index];
      return entry?.state === 'waiting' ? postingOf({ ...entry, id }, entry.subscriptionId) : [];
    });
  });
  for (const { subscription } of followers) {
    if (!subscription.paused) continue;
    await queries.subscriptions.save({ ...subscription, skipped: subscription.skipped + arrivals.length });
  }
  return outgoing.flat();
}
