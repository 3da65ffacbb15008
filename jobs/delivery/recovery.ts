import type { ChatHistoryRange, PostedMessage } from '../../src/core/chat/chat-history.js';
import type { Message } from '../../src/core/chat/message.js';
import type { Delivery } from '../../src/core/delivery/delivery.js';
import type { OutboxRow, Task } from '../../src/core/delivery/outbox.js';
import type { Story } from '../../src/core/delivery/story.js';
import { isPackage } from '../../src/core/sources/package.js';
import type { ShownIncident } from '../../src/core/stories/incidents.js';
import type { FeedSubscription } from '../../src/core/subscriptions/subscription.js';
import { DAY_MS } from '../../src/core/time/units.js';
import { changeNote } from '../../src/messages/change.js';
import { startedBy } from '../../src/messages/incident.js';
import { itemMessage } from '../../src/messages/item.js';
import { tellerOf } from '../../src/messages/join.js';
import { withLinksOf } from '../../src/messages/joined.js';
import { isPost, without, type PostedItem } from '../../src/messages/posted-items.js';
import { hasTold, saysAllOf, shownOf, textOf, withoutTold } from '../../src/messages/posted-words.js';
import {
  hasJoined,
  hasJoinNote,
  isOwnMessage,
  MAX_ZONE_ERROR_MS,
  type SoughtItem,
} from '../../src/messages/recognize.js';
import { saveKeys } from '../../src/relay/stories.js';
import type { ChannelChanges } from '../../src/store/queries/channels.js';
import type { ChannelTx } from './lease.js';
import { enqueueMissed, settleMention } from './missed-updates.js';
import { CATCH_UP_MS, isCatchingUp, PostedHistory, toldByOtherFeed } from './posted-history.js';

/** Long enough for a feed that is down at the restore, and for a weekly digest. */
const KEEP_MS = 30 * DAY_MS;

/** Stores a page of the history, unless it is unreadable, and says how the channel goes on. */
export async function recordChatHistory(
  { queries, channel, now }: ChannelTx,
  range: ChatHistoryRange,
  page?: { messages: PostedMessage[]; next?: string },
): Promise<ChannelChanges> {
  if (!page || !channel.recovery) return { recovery: null };
  const { backupPolledAt } = channel.recovery;
  await queries.recovered.save(channel.id, page.messages);
  if (page.next !== undefined)
    return { recovery: { phase: 'reading', range: { ...range, cursor: page.next }, backupPolledAt } };
  const last = (await queries.recovered.of(channel.id)).at(-1);
  return { recovery: { phase: 'read', at: now, backupPolledAt }, lastMessageId: last?.messageId };
}

/** What the history showed, less what has been matched since. */
export async function recoveredMessages({ queries, channel, now }: ChannelTx): Promise<PostedMessage[]> {
  if (channel.recovery?.phase !== 'read') return [];
  if (now - channel.recovery.at < KEEP_MS) return queries.recovered.of(channel.id);
  await queries.recovered.clear(channel.id);
  await queries.channels.change(channel.id, { recovery: null });
  return [];
}

/** When the item may first have reached the bot. What is found after a restore may have come before it too. */
export function earliestArrival({ channel, now }: ChannelTx, { story, stateAt }: Delivery): number {
  if (channel.recovery?.phase !== 'read') return now;
  const [{ backupPolledAt }, published] = [channel.recovery, story?.published ?? Infinity];
  // A date that is a little ahead is that of a fresh item, from a feed that names the wrong time zone.
  if (published <= now + MAX_ZONE_ERROR_MS) return Math.min(now, Math.max(published, backupPolledAt));
  return isCatchingUp(channel, stateAt) ? backupPolledAt : Math.max(backupPolledAt, story?.unreadSince ?? now);
}

/** Whether a poll since the restore has seen the item. If not, its story may be older than what its post shows. */
async function isCurrent(
  { queries, channel }: ChannelTx,
  delivery: Delivery,
  { feed }: FeedSubscription,
): Promise<boolean> {
  const backupPolledAt = channel.recovery?.backupPolledAt ?? 0;
  if (delivery.stateAt > backupPolledAt) return true;
  if (feed.readAt <= backupPolledAt) return false;
  const [item] = await queries.items.page(feed.id, delivery.itemNumber - 1);
  return item?.number === delivery.itemNumber && item.absentSince === undefined;
}

/** An item may have changed since its post, and the restored database has never seen it otherwise. */
async function enqueueUpdate(
  tx: ChannelTx,
  delivery: Delivery,
  followed: FeedSubscription,
  [before, after]: [Story, Story],
  isOwn: boolean,
): Promise<void> {
  const [{ queries, channel, now }, { subscription }] = [tx, followed];
  const { updates } = subscription.options;
  const message = updates !== 'ignore' && changeNote(before, after, channel, !isOwn);
  // Polls tell the changes of an item that is being sent.
  if (!message || delivery.state === 'sending' || !(await isCurrent(tx, delivery, followed))) return;
  const about = { deliveryId: delivery.id, subscriptionId: subscription.id };
  const tasks: Task[] = updates === 'reply' ? [{ kind: 'reply', ...about, message }] : [];
  if (isOwn) tasks.push({ kind: 'edit', ...about });
  await queries.outbox.add(
    tasks.map((task) => ({ channelId: channel.id, task })),
    now,
  );
}

/** Records the delivery as posted at its place in the history, and returns it so. */
export async function settleAsPosted(
  { queries, channel }: ChannelTx,
  delivery: Delivery,
  { posted }: PostedItem,
  isOwn: boolean,
): Promise<Delivery> {
  const { messageId, postedAt, replyTo } = posted;
  // The lines of a list are lost, so it stands as an empty one, which takes replies but no edits.
  const listId = isOwn ? null : await queries.lists.add(channel.id, { heading: '', lines: [], replyTo });
  // An edit must keep the post's links to other items, which may have left their feeds by now.
  const joined = isOwn && posted.joined && delivery.story ? withLinksOf(delivery.story, posted.joined) : delivery.story;
  const story = joined && startedBy(joined, Math.min(posted.datedAt ?? Infinity, postedAt));
  const settled = { state: 'posted', messageId, listId, stateAt: postedAt, story } as const;
  await queries.deliveries.change([delivery.id], settled);
  return { ...delivery, ...settled };
}

async function markPosted(
  tx: ChannelTx,
  delivery: Delivery,
  followed: FeedSubscription,
  { story, message }: SoughtItem,
  place: PostedItem,
  messages: PostedMessage[],
): Promise<void> {
  const isOwn = isOwnMessage(place, message);
  const settled = await settleAsPosted(tx, delivery, place, isOwn);
  await saveKeys(tx, tellerOf(settled, followed));
  await settleMention(tx, delivery, followed, place, messages);
  // Polls tell the changes of an incident that is being sent.
  if (story.incident && delivery.state !== 'sending') await enqueueMissed(tx, settled, followed, place);
  if (story.incident || isPackage(followed.feed.url)) return;
  await enqueueUpdate(tx, delivery, followed, shownOf(place.posted, story, message, isOwn), isOwn);
}

/** Settles the deliveries whose story the channel got between a backup and its restore, and returns the others. */
export async function dropRecovered(tx: ChannelTx, deliveries: Delivery[]): Promise<Delivery[]> {
  const { queries, channel, now } = tx;
  const messages = await recoveredMessages(tx);
  if (messages.length === 0) return deliveries;
  const history = new PostedHistory(messages, await queries.subscriptions.ofChannel(channel.id), channel);
  const [unposted, used]: [Delivery[], Set<PostedMessage>] = [[], new Set()];
  // It keeps its story for the alerts that it has matched, since they have no known post to pass on to.
  const duplicate = { state: 'duplicate', stateAt: now } as const;

  for (const delivery of deliveries) {
    const followed = history.subscriptions.find(({ subscription }) => subscription.id === delivery.subscriptionId);
    const { story, stateAt: seenAt } = delivery;
    const searches =
      followed && story
        ? history.search({ ...delivery, story, seenAt }, followed, (form) => itemMessage(story, form, channel))
        : [];
    const { item, place } = searches.find((search) => search.place) ?? {};
    if (searches.some(({ item }) => hasJoined(messages, item) || (!place && hasJoinNote(messages, item)))) {
      await queries.deliveries.change([delivery.id], duplicate);
    } else if (followed && item && place) {
      await markPosted(tx, delivery, followed, item, place, messages);
      used.add(Object.assign(place.posted, without(place)));
    } else {
      const detail = toldByOtherFeed(searches, earliestArrival(tx, delivery));
      if (detail === undefined) unposted.push(delivery);
      else await queries.deliveries.change([delivery.id], { ...duplicate, detail });
    }
  }
  await queries.recovered.save(channel.id, [...used]);
  return unposted;
}

/** Whether the channel got this reply or notice between a backup and its restore. A mention or an item is known however late. */
export async function wasPosted(tx: ChannelTx, row: OutboxRow, message: Message, replyTo?: string): Promise<boolean> {
  if (!isCatchingUp(tx.channel, row.createdAt) && !(replyTo && (message.mentions ?? message.isItem))) return false;
  const messages = await recoveredMessages(tx);
  if (messages.some(({ key }) => key === row.key)) return true;
  const inPlace = messages.filter((posted) => posted.replyTo === replyTo);
  if (replyTo !== undefined)
    return hasTold(
      inPlace.filter((posted) => !isPost(posted)),
      message,
    );
  // A notice that was made after the restore, as by `/feeds test`, is meant to be said again.
  const isFromBackup = isCatchingUp(tx.channel, row.createdAt + CATCH_UP_MS);
  return isFromBackup && saysAllOf(inPlace, textOf(message));
}

/**
 * What is left to say of a reply to an incident's post. Its page may be read long after the restore, so there is no time
 * limit. Instead a reply in the history stands for one update only, since a later one may have the same words.
 */
export async function untoldOf(
  tx: ChannelTx,
  message: Message,
  replyTo: string,
  { updates }: ShownIncident,
): Promise<Message | undefined> {
  const replies = (await recoveredMessages(tx)).filter((posted) => posted.replyTo === replyTo && !isPost(posted));
  const same = replies.find((posted) => hasTold([posted], message));
  if (same) await tx.queries.recovered.save(tx.channel.id, [without({ posted: same })]);
  if (same) return undefined;
  // A text that is written anew brings at once what was told step by step.
  if (replies.length === 0 || updates.at(-1)?.at !== undefined) return message;
  return hasTold(replies, message) ? undefined : withoutTold(message, replies);
}
