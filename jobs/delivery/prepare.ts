import type { Message } from '../../src/core/message.js';
import type { Channel, Delivery, OutboxRow } from '../../src/core/model.js';
import type { Platform, Sending } from '../../src/core/platform.js';
import type { Queries } from '../../src/store/index.js';
import { itemMessage } from '../../src/messages/item.js';
import { lineOf, listMessage } from '../../src/messages/listing.js';
import { withFallback } from '../../src/messages/fallback.js';
import { claimNonDuplicates, collapseBurst } from './lists.js';

export interface SendStep {
  /** `find` looks for a message whose last attempt has no known outcome. */
  kind: 'post' | 'find';
  row: OutboxRow;
  message: Message;
  sending: Omit<Sending, 'isCurrent'>;
  begunAt: number;
}

export interface EditStep {
  kind: 'edit';
  row: OutboxRow;
  message: Message;
  messageId: string;
}

export type Step = SendStep | EditStep | { kind: 'probe' };

/** One transaction's work on a locked channel. */
export interface Turn {
  queries: Queries;
  channel: Channel;
  platform: Platform;
  now: number;
}

async function messageOf(
  { queries, channel }: Turn,
  delivery: Delivery,
  mention: boolean,
): Promise<Message | undefined> {
  const followed = delivery.subscriptionId !== null && (await queries.subscriptions.byId(delivery.subscriptionId));
  if (!followed || !delivery.story) return undefined;
  const message = itemMessage(delivery.story, followed, channel);
  const mentions = mention ? followed.subscription.options.mention : undefined;
  if (mentions) await queries.deliveries.quietBurst(followed.subscription.id);
  return { ...message, mentions };
}

async function revisedList(
  { queries, platform }: Turn,
  delivery: Delivery,
  listId: number,
): Promise<Message | undefined> {
  const before = await queries.lists.byId(listId);
  const lines = before.lines.map((line) => (line.deliveryId === delivery.id ? { ...line, ...lineOf(delivery) } : line));
  const message = listMessage({ ...before, lines, mentions: undefined });
  if (!platform.fits(message)) return undefined;
  await queries.lists.save(listId, { ...before, lines });
  return message;
}

async function editStep(turn: Turn, row: OutboxRow, delivery: Delivery | undefined): Promise<Step | undefined> {
  if (!delivery?.messageId) return undefined;
  const message = await (delivery.listId === null
    ? messageOf(turn, delivery, false)
    : revisedList(turn, delivery, delivery.listId));
  return (
    message && { kind: 'edit', row, message: withFallback(message, row.fallbackLevel), messageId: delivery.messageId }
  );
}

async function compose(turn: Turn, { task }: OutboxRow, delivery: Delivery | undefined): Promise<Message | undefined> {
  if (task.kind === 'list') return listMessage(await turn.queries.lists.byId(task.listId));
  const [untold] = await claimNonDuplicates(turn, delivery ? [delivery] : []);
  return untold && messageOf(turn, untold, untold.alert !== null);
}

/** Undefined when the row has nothing left to say. */
async function stepFor(turn: Turn, row: OutboxRow): Promise<Step | undefined> {
  const { queries, channel, now } = turn;
  const { task } = row;
  const delivery = 'deliveryId' in task ? await queries.deliveries.byId(task.deliveryId) : undefined;
  if (task.kind === 'edit') return editStep(turn, row, delivery);
  const replyTo = (task.kind === 'reply' && delivery?.messageId) || undefined;
  if (task.kind === 'reply' && replyTo === undefined) return undefined;
  const message = row.message ?? (await compose(turn, row, delivery));
  if (!message) return undefined;

  const startedAt = row.startedAt ?? now;
  // The send is on record before it starts: whoever finds this mark asks the platform before sending again.
  if (row.unconfirmedSince === null) await queries.outbox.change(row.id, { message, startedAt, unconfirmedSince: now });
  const afterMessageId = channel.lastMessageId ?? undefined;
  return {
    kind: row.unconfirmedSince === null ? 'post' : 'find',
    row,
    message: withFallback(message, row.fallbackLevel),
    sending: { channelId: channel.ref.id, key: row.key, startedAt, afterMessageId, replyTo },
    begunAt: now,
  };
}

/** Decides what to do next in a held channel. A suspended one is tried with its first message, if it has any. */
export async function nextStep(
  queries: Queries,
  channel: Channel,
  platform: Platform,
  now: number,
): Promise<Step | undefined> {
  const turn = { queries, channel, platform, now };
  for (;;) {
    const row = await queries.outbox.first(channel.id);
    if (!row) return channel.suspension ? { kind: 'probe' } : undefined;
    if (await collapseBurst(turn, row)) continue;
    const step = await stepFor(turn, row);
    if (step) return step;
    await queries.outbox.remove([row.id]);
  }
}
