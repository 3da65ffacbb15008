import type { Delivery } from '../../src/core/delivery/delivery.js';
import type { OutboxRow } from '../../src/core/delivery/outbox.js';
import { updateDueAt } from '../../src/core/delivery/slowing.js';
import { resumesAt } from '../../src/core/subscriptions/pause.js';
import { MINUTE_MS } from '../../src/core/time/units.js';
import { tellUpdate } from '../../src/relay/polls/sent-updates.js';
import type { ChannelTx } from './lease.js';

/** A pause may have no end, and a row needs a time. */
const LOOK_AGAIN_MS = 5 * MINUTE_MS;

/**
 * When a row may go, if that can be later than its turn. An edit or a reply needs its post, and a reply must not
 * overtake an earlier one, so they wait for one of those that is to be sent again. An urgent mention waits for nothing.
 */
async function dueAt({ queries, now }: ChannelTx, row: OutboxRow, delivery: Delivery): Promise<number | undefined> {
  const { kind } = row.task;
  if (kind === 'update') {
    const followed = await queries.subscriptions.byId(delivery.subscriptionId ?? 0);
    const pauseEnd = followed ? Math.min(resumesAt(followed.subscription, now), now + LOOK_AGAIN_MS) : now;
    return Math.max(updateDueAt(delivery, now), pauseEnd);
  }
  const isUnsentReply = kind === 'reply' && row.lane !== 'urgent' && row.startedAt === null;
  const lacksPost = (kind === 'edit' || kind === 'join') && delivery.messageId === null;
  return isUnsentReply || lacksPost ? queries.deferred.repeatDueAt(delivery) : undefined;
}

/** Takes a row whose time has not come out of the others' way. Returns whether it did. */
export async function deferIfEarly(tx: ChannelTx, row: OutboxRow, delivery: Delivery): Promise<boolean> {
  const until = await dueAt(tx, row, delivery);
  if (until === undefined || until <= tx.now) return false;
  await tx.queries.deferred.defer(row.id, until);
  return true;
}

/** Adds the edit and the reply for an update whose time has come. */
export async function enqueueSlowedUpdate({ queries, channel, now }: ChannelTx, delivery: Delivery): Promise<void> {
  const followed = delivery.subscriptionId !== null && (await queries.subscriptions.byId(delivery.subscriptionId));
  if (followed) await queries.outbox.add(await tellUpdate(queries, delivery, { ...followed, channel }, now), now);
}
