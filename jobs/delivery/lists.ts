import type { Delivery, Followed, Listing, OutboxRow } from '../../src/core/model.js';
import { catalogue } from '../../src/locales/index.js';
import { escalate } from '../../src/relay/urgent.js';
import { feedName } from '../../src/messages/item.js';
import { deliveryIdsOf, lineOf, splitListing } from '../../src/messages/listing.js';
import type { Turn } from './prepare.js';

/** More items than this, waiting for one subscription, go out as lists. */
const MAX_SINGLE_POSTS = 10;
/** Bounds one transaction. What is left of a larger burst follows in the same way. */
const MAX_BURST_ITEMS = 1000;

type Claim = Omit<Turn, 'platform'>;
type Twin = Pick<Delivery, 'id' | 'subscriptionId' | 'alert'>;

async function dropDuplicate({ queries, channel, now }: Claim, delivery: Delivery, twin: Twin): Promise<void> {
  const followedBy = (id: number | null): Promise<Followed | undefined> | undefined =>
    id === null ? undefined : queries.subscriptions.byId(id);
  const first = await followedBy(twin.subscriptionId);
  await queries.deliveries.change([delivery.id], {
    state: 'duplicate',
    detail: first && feedName(first),
    story: null,
    stateAt: now,
  });
  const own = delivery.alert === 'urgent' && (await followedBy(delivery.subscriptionId));
  if (own && delivery.story)
    await queries.outbox.add(await escalate(queries, twin, delivery.story, own.subscription, channel), now);
}

/** Marks as being sent, and returns, the deliveries whose story the channel has not had yet. The rest are duplicates. */
export async function claimNonDuplicates(claim: Claim, deliveries: Delivery[]): Promise<Delivery[]> {
  const { queries, now } = claim;
  const untold: Delivery[] = [];
  for (const delivery of deliveries) {
    const twin = await queries.deliveries.twin(delivery, now);
    if (twin) await dropDuplicate(claim, delivery, twin);
    else {
      await queries.deliveries.change([delivery.id], { state: 'sending', stateAt: now });
      untold.push(delivery);
    }
  }
  return untold;
}

/** Puts a listing in the outbox, as however many messages it takes. */
export async function enqueueListing(turn: Turn, listing: Listing, inPlaceOf?: OutboxRow): Promise<void> {
  const { queries, channel, platform, now } = turn;
  const subscriptionId = inPlaceOf && 'subscriptionId' in inPlaceOf.task ? inPlaceOf.task.subscriptionId : undefined;
  const priority = inPlaceOf && inPlaceOf.priority - 1;
  for (const part of splitListing(listing, (message) => platform.fits(message))) {
    const listId = await queries.lists.add(channel.id, part);
    await queries.deliveries.change(deliveryIdsOf(part), { listId });
    await queries.outbox.add(
      [{ channelId: channel.id, task: { kind: 'list', listId, subscriptionId } }],
      now,
      priority,
    );
  }
}

/** Turns the first row's burst, if it is part of one, into lists at the front of the outbox. */
export async function collapseBurst(turn: Turn, row: OutboxRow): Promise<boolean> {
  const { queries, channel } = turn;
  const { task, unconfirmedSince, misses, fallbackLevel } = row;
  // An attempt that may yet arrive keeps its key and its form, by which a second copy is recognised.
  if (task.kind !== 'item' || unconfirmedSince !== null || misses > 0 || fallbackLevel > 0) return false;
  const rows = (await queries.outbox.waitingItems(task.subscriptionId)).slice(0, MAX_BURST_ITEMS);
  const followed = rows.length > MAX_SINGLE_POSTS && (await queries.subscriptions.byId(task.subscriptionId));
  if (!followed) return false;

  await queries.outbox.remove(rows.map(({ id }) => id));
  const deliveries = await claimNonDuplicates(
    turn,
    await queries.deliveries.byIds(rows.map(({ deliveryId }) => deliveryId)),
  );
  const { mention, tags, publish } = followed.subscription.options;
  const mentions = deliveries.some(({ alert }) => alert) ? mention : undefined;
  if (mentions) await queries.deliveries.quietBurst(task.subscriptionId);
  const heading = catalogue(channel.language).post.burst(deliveries.length, feedName(followed));
  await enqueueListing(turn, { heading, lines: deliveries.map(lineOf), mentions, tags, publish }, row);
  return true;
}

/** A refused list is sent again as plain text, and if that is refused too, as one message for each item. */
export async function replaceRefusedList(turn: Turn, row: OutboxRow, listId: number): Promise<void> {
  const { queries, channel, now } = turn;
  const listing = await queries.lists.byId(listId);
  await queries.outbox.remove([row.id]);
  if (!listing.plain) return enqueueListing(turn, { ...listing, plain: true }, row);
  for (const [index, { id, subscriptionId }] of (await queries.deliveries.byIds(deliveryIdsOf(listing))).entries()) {
    const alert = index === 0 && listing.mentions ? 'urgent' : null;
    await queries.deliveries.change([id], {
      state: subscriptionId === null ? 'failed' : 'waiting',
      listId: null,
      alert,
    });
    if (subscriptionId === null) continue;
    const task = { kind: 'single', deliveryId: id, subscriptionId } as const;
    await queries.outbox.add([{ channelId: channel.id, task }], now, row.priority - 1);
  }
}
