import type { Message } from '../../core/chat/message.js';
import type { Delivery } from '../../core/delivery/delivery.js';
import { updateDueAt } from '../../core/delivery/slowing.js';
import type { Story } from '../../core/delivery/story.js';
import type { Feed } from '../../core/sources/source.js';
import { runningPause } from '../../core/subscriptions/pause.js';
import type { Subscriber } from '../../core/subscriptions/subscription.js';
import { changeNote } from '../../messages/change.js';
import { digestLineOf } from '../../messages/digest.js';
import { incidentNotes } from '../../messages/incident-notes.js';
import { itemMessage } from '../../messages/item.js';
import { rewritten } from '../../messages/replace.js';
import { comparable } from '../../messages/story.js';
import type { Queries } from '../../store/index.js';
import type { Outgoing } from '../../store/queries/outbox.js';
import { storyLink } from './new-items.js';
import type { PreparedArrival } from './prepared.js';

/** An updated item, and what has become of it for one subscription. */
export interface Change extends Subscriber {
  queries: Queries;
  feed: Feed;
  arrival: PreparedArrival;
  delivery: Delivery;
}

/** The story as the feed now tells it, with what the delivery has gathered since it arrived. */
export function revisedStory({ arrival, delivery: { story }, subscription, channel }: Change): Story {
  const { extras, matched, untold, joined, headlines, isChange } = story ?? {};
  return { ...arrival.story(subscription.options, channel.ref), extras, matched, untold, joined, headlines, isChange };
}

/** Whether the message would show more than another date or picture address, which feeds change without cause. */
function showsNews({ delivery, subscription, feed, channel }: Change, before: Story, after: Story): boolean {
  const shown = (story: Story): unknown =>
    delivery.listId === null
      ? itemMessage(story, { subscription, feed }, channel)
      : digestLineOf({ ...delivery, story }, { subscription, feed });
  const { title, link, body, warning } = after;
  // Format 1 stored no warning, so there one that appears is no news.
  const news = { title, link, body, ...(before.isCleaned && { warning }) };
  return JSON.stringify(shown({ ...before, ...news })) !== JSON.stringify(shown(before));
}

function takesUpdates({ state, messageId }: Delivery, { subscription }: Subscriber): boolean {
  const isDeleted = state === 'posted' && messageId === null;
  return subscription.options.updates !== 'ignore' && !isDeleted;
}

async function repliesFor(
  { subscriptions }: Queries,
  { listId }: Delivery,
  before: Story,
  after: Story,
  { subscription, channel }: Subscriber,
): Promise<Message[]> {
  const isWanted = after.incident ? before.incident : subscription.options.updates === 'reply';
  const followed = isWanted && (await subscriptions.byId(subscription.id));
  if (!followed) return [];
  if (before.incident && after.incident)
    return incidentNotes(before.incident, after, followed, channel, listId !== null);
  const note = changeNote(rewritten(before, followed), rewritten(after, followed), channel, listId !== null);
  return note ? [note] : [];
}

/** Stores the delivery's story as told, and returns the edit and the reply that tell it. */
export async function tellUpdate(
  queries: Queries,
  delivery: Delivery,
  subscriber: Subscriber,
  now: number,
): Promise<Outgoing[]> {
  if (!delivery.story?.untold) return [];
  const { subscription, channel } = subscriber;
  const { untold, ...story } = delivery.story;
  const about = { deliveryId: delivery.id, subscriptionId: subscription.id };
  const tasks: Outgoing['task'][] = [];
  if (takesUpdates(delivery, subscriber)) {
    if (untold.needsEdit) {
      // An edit is composed when it is sent, so one does for all changes.
      await queries.outbox.dropEdits(delivery.id);
      tasks.push({ kind: 'edit', ...about });
    }
    for (const message of await repliesFor(queries, delivery, untold.since, story, subscriber))
      tasks.push({ kind: 'reply', ...about, message });
  }
  const counted = tasks.length > 0 && { edits: delivery.edits + 1, editedAt: now };
  await queries.deliveries.change([delivery.id], { story, linkDigest: delivery.linkDigest, ...counted });
  return tasks.map((task) => ({ channelId: channel.id, task }));
}

/**
 * Tells the channel what is untold in a `revised` delivery. If that is too soon, or in a pause, one task waits for all
 * further changes. An incident's end is never too soon.
 */
export async function tellOrDefer(
  queries: Queries,
  revised: Delivery & { story: Story },
  subscriber: Subscriber,
  now: number,
): Promise<Outgoing[]> {
  const [{ id, story, linkDigest }, { subscription, channel }] = [revised, subscriber];
  const endsIncident = story.incident?.state === 'resolved' && story.untold?.since.incident?.state !== 'resolved';
  if ((endsIncident || updateDueAt(revised, now) <= now) && !runningPause(subscription, now))
    return tellUpdate(queries, revised, subscriber, now);

  await queries.deliveries.change([id], { story, linkDigest });
  if (await queries.deferred.hasUpdate(id)) return [];
  return [{ channelId: channel.id, task: { kind: 'update', deliveryId: id, subscriptionId: subscription.id } }];
}

/** Tells the channel of a change to an item that it has. */
export async function updateSent(change: Change): Promise<Outgoing[]> {
  const { queries, feed, arrival, delivery } = change;
  if (!takesUpdates(delivery, change) || !delivery.story) return [];
  const after = revisedStory(change);
  const before = comparable(delivery.story, after, arrival.item);
  const untold = {
    since: before.untold?.since ?? before,
    needsEdit: before.untold?.needsEdit === true || showsNews(change, before, after),
  };
  const revised = { ...delivery, story: { ...after, untold }, linkDigest: storyLink(arrival, feed) };
  return tellOrDefer(queries, revised, change, feed.readAt);
}
