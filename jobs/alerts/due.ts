import { MAX_SINGLE_MESSAGES, type FullMatch, type Match } from '../../src/core/delivery/alerts.js';
import type { OutboxRow } from '../../src/core/delivery/outbox.js';
import { groupBy } from '../../src/core/runtime/batches.js';
import { SECOND_MS } from '../../src/core/time/units.js';
import type { ChannelTx } from '../delivery/lease.js';

/** A channel posts up to ten items of a feed one by one. Waiting for the last of them makes them one list. */
const GATHER_MS = 15 * SECOND_MS;

/** The matches with their alerts and deliveries. Those that have lost either are dropped, as are those passed on to a story. */
export async function loadMatches({ queries, channel }: ChannelTx, matches: Match[]): Promise<FullMatch[]> {
  if (matches.length === 0) return [];
  const alerts = new Map((await queries.alerts.ofInbox(channel.id)).map((one) => [one.id, one]));
  const found = await queries.deliveries.byIds([...new Set(matches.map(({ deliveryId }) => deliveryId))]);
  const deliveries = new Map(found.map((one) => [one.id, one]));
  const [full, lost]: [FullMatch[], Match[]] = [[], []];
  for (const match of matches) {
    const [alert, delivery] = [alerts.get(match.alertId), deliveries.get(match.deliveryId)];
    // An item that has moved with its feed never reaches this alert's channel.
    const isHere = match.state !== 'matched' || alert?.channelId === delivery?.channelId;
    if (alert && delivery?.story && !delivery.groupedBy && isHere) full.push({ ...match, alert, delivery });
    else lost.push(match);
  }
  await queries.matches.remove(lost);
  return full;
}

/** Makes the matches due, and sees to it that a row of the outbox will take them. */
export async function makeDue(tx: ChannelTx, matches: Match[], state: 'due' | 'single' = 'due'): Promise<void> {
  await tx.queries.matches.change(matches, { state });
  if (matches.length > 0 && !(await tx.queries.outbox.hasUnstarted(tx.channel.id))) await addRow(tx);
}

export function addRow({ queries, channel, now }: ChannelTx): Promise<void> {
  return queries.outbox.add([{ channelId: channel.id, task: { kind: 'alerts' } }], now);
}

/** Makes due the inbox's matches whose items their channels have had. */
export async function takeInMatches(tx: ChannelTx): Promise<void> {
  const { queries, channel, now } = tx;
  const ready = new Set(await queries.matches.ready(channel.id, now));
  if (ready.size === 0) return;
  const isReady = ({ deliveryId }: Match): boolean => ready.has(deliveryId);
  const isFresh = ({ matchedAt }: Match): boolean => Math.abs(now - matchedAt) < GATHER_MS;
  const matched = await queries.matches.inState(channel.id, 'matched');
  const matches = await loadMatches(
    tx,
    matched.filter((match) => isReady(match) || isFresh(match)),
  );
  for (const ofChannel of groupBy(matches, ({ alert }) => alert.channelId).values()) {
    const isBurst = new Set(ofChannel.map(({ deliveryId }) => deliveryId)).size > MAX_SINGLE_MESSAGES;
    const isGathering = isBurst && !ofChannel.every(isReady) && ofChannel.every(isFresh);
    if (!isGathering) await makeDue(tx, ofChannel.filter(isReady));
  }
  await queries.matches.trim(channel.id);
}

/** The items of a list that was refused even as plain text go one by one. A single one is given up. */
export async function settleRefused(tx: ChannelTx, row: OutboxRow): Promise<void> {
  const matches = await tx.queries.matches.ofRow(row.id);
  if (new Set(matches.map(({ deliveryId }) => deliveryId)).size > 1) await makeDue(tx, matches, 'single');
  else await tx.queries.matches.markSent(row.id);
}
