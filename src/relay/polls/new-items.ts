import { inBatches } from '../../core/batches.js';
import type { Delivery, Follower } from '../../core/model.js';
import type { Feed } from '../../core/source.js';
import type { Queries } from '../../store/index.js';
import type { NewDelivery } from '../../store/queries/deliveries.js';
import type { Outgoing } from '../../store/queries/outbox.js';
import type { Arrival } from './seen-items.js';
import { itemRouter } from './routing.js';
import { storyOf } from '../../messages/story.js';

const SKIPPED = { state: 'skipped', rule: null, alert: null } as const;

export function postTask(delivery: Pick<Delivery, 'id' | 'channelId'>, subscriptionId: number): Outgoing {
  return { channelId: delivery.channelId, task: { kind: 'item', deliveryId: delivery.id, subscriptionId } };
}

/** Records for each subscription where each new item goes, and returns those to post now. */
export async function createDeliveries(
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
    const deliveries = batch.map(({ arrival: { item, number, linkDigest }, subscription, route }) => {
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
      } satisfies NewDelivery;
    });
    const ids = await queries.deliveries.add(deliveries);
    return ids.flatMap((id, index) => {
      const delivery = deliveries[index];
      return delivery?.state === 'waiting' ? postTask({ ...delivery, id }, delivery.subscriptionId) : [];
    });
  });
  for (const { subscription } of followers) {
    if (!subscription.paused) continue;
    await queries.subscriptions.save({ ...subscription, skipped: subscription.skipped + arrivals.length });
  }
  return outgoing.flat();
}
