import type { Channel, OutboxRow } from '../../src/core/model.js';
import type { Access, ChangeOutcome, FindOutcome, Platform } from '../../src/core/platform.js';
import { backOff } from '../../src/core/schedule.js';
import { cut, printable } from '../../src/core/text.js';
import { SECOND_MS } from '../../src/core/time.js';
import type { Queries } from '../../src/store/index.js';
import type { ChannelChanges } from '../../src/store/queries/channels.js';
import { OPEN, suspend } from '../../src/relay/channels.js';
import type { RelayContext } from '../../src/relay/context.js';
import { deliveryIdsOf } from '../../src/messages/listing.js';
import { setAsideNotice } from '../../src/messages/notices.js';
import { nextFallbackLevel, LAST_FALLBACK } from '../../src/messages/fallback.js';
import { replaceRefusedList } from './lists.js';
import type { EditStep, SendStep, Step } from './prepare.js';

const MAX_RETRY_GAP_MS = 30 * SECOND_MS;
const FIRST_LOOK_MS = 500;
const MAX_LOOK_GAP_MS = 8 * SECOND_MS;
/** A message that keeps meeting server errors while the history answers may be their cause, so it goes plain. */
const MISSES_BEFORE_PLAIN = 8;
const MISSES_BEFORE_STEPPING_ASIDE = 2;
const MAX_REASON_LENGTH = 300;

export type Result = ChangeOutcome | FindOutcome | Access;

interface Scene {
  queries: Queries;
  channel: Channel;
  platform: Platform;
  context: RelayContext;
}

/** The deliveries that a row's message shows, and whether it is to be crossposted. */
export async function contentsOf(
  queries: Queries,
  { task }: OutboxRow,
): Promise<{ deliveryIds: number[]; publish?: boolean }> {
  if (task.kind === 'list') {
    const listing = await queries.lists.byId(task.listId);
    return { deliveryIds: deliveryIdsOf(listing), publish: listing.publish };
  }
  if (task.kind !== 'item' && task.kind !== 'single') return { deliveryIds: [] };
  const followed = await queries.subscriptions.byId(task.subscriptionId);
  return { deliveryIds: [task.deliveryId], publish: followed?.subscription.options.publish };
}

async function finish(
  { queries, channel, context }: Scene,
  step: SendStep | EditStep,
  messageId?: string,
): Promise<void> {
  const { deliveryIds, publish } = await contentsOf(queries, step.row);
  await queries.deliveries.change(deliveryIds, { state: 'posted', messageId, stateAt: context.now() });
  if (publish && messageId !== undefined) await queries.crossposts.add(channel.id, messageId, context.now());
  await queries.outbox.remove([step.row.id]);
}

async function refused(scene: Scene, { row, message }: SendStep | EditStep, reason: string): Promise<void> {
  const { queries, channel, context } = scene;
  const { task } = row;
  const now = context.now();
  const fallbackLevel = nextFallbackLevel(message, row.fallbackLevel);
  context.log.warn({ channel: channel.ref, reason, setAside: fallbackLevel === undefined }, 'A message was refused');
  if (task.kind === 'list') return replaceRefusedList({ ...scene, now }, row, task.listId);
  if (fallbackLevel !== undefined) return queries.outbox.change(row.id, { fallbackLevel, unconfirmedSince: null });
  await queries.outbox.remove([row.id]);
  if (task.kind !== 'item' && task.kind !== 'single') return;
  const detail = printable(cut(reason, MAX_REASON_LENGTH));
  await queries.deliveries.change([task.deliveryId], { state: 'failed', detail, stateAt: now });
  const note = { kind: 'note', message: setAsideNotice(task.subscriptionId, channel) } as const;
  await queries.outbox.add([{ channelId: channel.id, task: note }], now);
}

/** The history may lag, so a message counts as absent only once its attempt has had time to show up there. */
async function notFound(scene: Scene, { row, message, begunAt }: SendStep): Promise<ChannelChanges> {
  const { queries, platform, context } = scene;
  const settledAt = (row.unconfirmedSince ?? 0) + platform.pace.settleMs;
  if (begunAt < settledAt) return { readyAt: settledAt };
  const misses = row.misses + 1;
  const goesPlain = misses >= MISSES_BEFORE_PLAIN && message.content.kind !== 'plain';
  if (goesPlain && row.task.kind === 'list') {
    await replaceRefusedList({ ...scene, now: context.now() }, row, row.task.listId);
  } else {
    await queries.outbox.change(row.id, {
      unconfirmedSince: null,
      misses,
      fallbackLevel: goesPlain ? LAST_FALLBACK : row.fallbackLevel,
    });
  }
  return {};
}

/** An edit is safe to repeat at any time, so one that keeps meeting server errors lets the posts behind it pass. */
async function stepAside({ queries, channel, context }: Scene, { id, task, misses }: OutboxRow): Promise<void> {
  if (misses < MISSES_BEFORE_STEPPING_ASIDE) return queries.outbox.change(id, { misses: misses + 1 });
  await queries.outbox.remove([id]);
  await queries.outbox.add([{ channelId: channel.id, task }], context.now());
}

async function changesFor(scene: Scene, step: Step, result: Result): Promise<ChannelChanges> {
  const { queries, channel, context } = scene;
  const now = context.now();
  const failures = channel.failures + 1;
  if (step.kind === 'post' && (result.kind === 'retry' || result.kind === 'unreachable')) {
    await queries.outbox.change(step.row.id, { unconfirmedSince: null });
  }
  if (result.kind === 'unreachable') return suspend(channel, result.suspension, now);
  if (result.kind === 'retry') {
    if (result.afterMs !== undefined) return { readyAt: now + Math.ceil(result.afterMs) };
    return { failures, readyAt: now + backOff(failures, SECOND_MS, MAX_RETRY_GAP_MS) };
  }
  if (result.kind === 'open' || step.kind === 'probe') return OPEN;

  switch (result.kind) {
    case 'posted':
    case 'found': {
      await finish(scene, step, result.messageId);
      const readyAt = now + Math.ceil((result.kind === 'posted' && result.waitMs) || 0);
      return { ...OPEN, readyAt, lastMessageId: step.kind === 'edit' ? undefined : result.messageId };
    }
    case 'unknown':
      if (step.kind === 'post') await queries.outbox.change(step.row.id, { unconfirmedSince: now });
      if (step.kind === 'edit') await stepAside(scene, step.row);
      return { failures, readyAt: now + backOff(failures, FIRST_LOOK_MS, MAX_LOOK_GAP_MS) };
    case 'rejected':
      await refused(scene, step, result.reason);
      return { ...OPEN, readyAt: now + SECOND_MS };
    case 'missing':
      if ('deliveryId' in step.row.task)
        await queries.deliveries.change([step.row.task.deliveryId], { messageId: null });
      await queries.outbox.remove([step.row.id]);
      return OPEN;
    case 'absent':
    case 'unreadable':
      return step.kind === 'edit'
        ? {}
        : notFound(scene, result.kind === 'absent' ? step : { ...step, begunAt: Infinity });
  }
}

function report({ channel, context: { log } }: Scene, result: Result, changes: ChannelChanges): void {
  const fields = { channel: channel.ref, ...('reason' in result && { reason: result.reason }) };
  if (changes.suspension && !channel.suspension)
    log.warn({ ...fields, suspension: changes.suspension }, 'Delivery is suspended');
  else if (changes.suspension === null && channel.suspension) log.info(fields, 'Delivery has resumed');
  else if (result.kind === 'unreadable') log.warn(fields, 'The history cannot be read, so a message may be repeated');
  else if (changes.failures === 1) log.warn(fields, 'A send did not go through, and will be settled shortly');
  else log.debug({ ...fields, outcome: result.kind }, 'Delivery step');
}

/** Writes down what came of a step. The caller holds the channel. */
export async function record(scene: Scene, step: Step, result: Result): Promise<void> {
  const changes = await changesFor(scene, step, result);
  await scene.queries.channels.change(scene.channel.id, { readyAt: scene.context.now(), ...changes });
  report(scene, result, changes);
}
