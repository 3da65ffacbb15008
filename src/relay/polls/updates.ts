import { inBatches } from '../../core/batches.js';
import type { Delivery, Story, Follower } from '../../core/model.js';
import type { Feed } from '../../core/source.js';
import type { Queries } from '../../store/index.js';
import type { Outgoing } from '../../store/queries/outbox.js';
import { escalate } from '../urgent.js';
import { changeNote } from '../../messages/change.js';
import { postTask } from './new-items.js';
import type { Arrival } from './seen-items.js';
import { itemRouter } from './routing.js';
import { storyOf } from '../../messages/story.js';

/** Some feeds put a counter in every item, which would otherwise be edited at every poll. */
export const MAX_EDITS = 15;

function shownAs({ title, link, body }: Story): string {
  return JSON.stringify([title, link, body]);
}

async function reviseSent(
  queries: Queries,
  delivery: Delivery,
  { item, linkDigest }: Arrival,
  { subscription, channel }: Follower,
): Promise<Outgoing[]> {
  const { options, paused, id: subscriptionId } = subscription;
  const isDeleted = delivery.state === 'posted' && delivery.messageId === null;
  if (options.updates === 'ignore' || paused || isDeleted || delivery.edits >= MAX_EDITS || !delivery.story) return [];
  const story = storyOf(item, options);
  const note =
    options.updates === 'reply' ? changeNote(delivery.story, story, channel, delivery.listId !== null) : undefined;
  const about = { deliveryId: delivery.id, subscriptionId };
  const tasks: Outgoing['task'][] = [];
  if (shownAs(story) !== shownAs(delivery.story)) tasks.push({ kind: 'edit', ...about });
  if (note) tasks.push({ kind: 'reply', ...about, message: note });
  if (tasks.length > 0)
    await queries.deliveries.change([delivery.id], { story, linkDigest, edits: delivery.edits + 1 });
  return tasks.map((task) => ({ channelId: channel.id, task }));
}

function escalateSent(
  queries: Queries,
  delivery: Delivery,
  { item }: Arrival,
  { subscription, channel }: Follower,
): Promise<Outgoing[]> {
  const { options, paused } = subscription;
  const isUrgent = !paused && options.urgent !== undefined && itemRouter(options)(item).alert === 'urgent';
  return isUrgent ? escalate(queries, delivery, storyOf(item, {}), subscription, channel) : Promise.resolve([]);
}

/** An item that was filtered out, or held for a digest, may match a query now. */
async function reroute(
  queries: Queries,
  delivery: Delivery,
  { item, linkDigest }: Arrival,
  { subscription }: Follower,
  now: number,
): Promise<Outgoing[]> {
  const route = itemRouter(subscription.options)(item);
  const advances = !subscription.paused && delivery.state !== 'waiting' && route.state !== 'filtered';
  if (!advances && delivery.state === 'filtered') return [];
  const story = storyOf(item, subscription.options);
  const alert = route.alert === 'urgent' ? route.alert : delivery.alert;
  await queries.deliveries.change([delivery.id], {
    story,
    linkDigest,
    alert,
    ...(advances && { ...route, stateAt: now }),
  });
  return advances && route.state === 'waiting' ? [postTask(delivery, subscription.id)] : [];
}

/** Carries updated items over to their deliveries, and returns the posts, edits and replies that follow. */
export async function applyUpdates(
  queries: Queries,
  feed: Feed,
  arrivals: Arrival[],
  followers: Follower[],
  now: number,
): Promise<Outgoing[]> {
  const arrivalOf = new Map(arrivals.map((arrival) => [arrival.number, arrival]));
  const followerOf = new Map<number | null, Follower>(followers.map((one) => [one.subscription.id, one]));
  const deliveries = await queries.deliveries.ofItems(feed.id, [...arrivalOf.keys()]);
  deliveries.sort((a, b) => a.id - b.id);
  const outgoing: Outgoing[] = [];
  await inBatches(deliveries, async (batch) => {
    for (const delivery of batch) {
      const [arrival, follower] = [arrivalOf.get(delivery.itemNumber), followerOf.get(delivery.subscriptionId)];
      if (!arrival || !follower) continue;
      if (delivery.state === 'sending' || delivery.state === 'posted') {
        outgoing.push(...(await reviseSent(queries, delivery, arrival, follower)));
        outgoing.push(...(await escalateSent(queries, delivery, arrival, follower)));
      } else if (delivery.state === 'filtered' || delivery.state === 'held' || delivery.state === 'waiting') {
        outgoing.push(...(await reroute(queries, delivery, arrival, follower, now)));
      }
    }
  });
  return outgoing;
}
