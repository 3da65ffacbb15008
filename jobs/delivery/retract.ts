import type { Platform } from '../../src/core/platform.js';
import { SECOND_MS } from '../../src/core/time.js';
import { rest, type JobContext } from '../context.js';
import type { SendStep } from './prepare.js';
import { cargoOf, type Result } from './record.js';

const TRIES = 30;

async function untilAnswered(call: () => Promise<Result>, context: JobContext): Promise<Result> {
  for (let tries = 1; ; tries++) {
    const result = await call();
    const isAnswered = result.kind !== 'retry' && result.kind !== 'unknown';
    if (isAnswered || tries === TRIES || context.stopping.aborted) return result;
    await rest((result.kind === 'retry' && result.afterMs) || SECOND_MS, context);
  }
}

/** A long freeze also runs out the request's time, so the sender may have to look for what it posted. */
async function copyAfter(
  recordedId: string,
  { sending, message }: SendStep,
  platform: Platform,
  context: JobContext,
): Promise<string | undefined> {
  await rest(platform.pace.settleMs, context);
  const later = { ...sending, afterMessageId: recordedId, isCurrent: () => false };
  const result = await untilAnswered(() => platform.find(later, message), context);
  return result.kind === 'found' ? result.messageId : undefined;
}

/**
 * A sender that froze just as its request left can post after its successor has. It learns that only now, when it
 * cannot record its message, and deletes that message if the successor recorded another.
 */
export async function retractRepeat(
  step: SendStep,
  result: Result,
  platform: Platform,
  context: JobContext,
): Promise<void> {
  const { store, log, stopping } = context;
  const { row, sending } = step;
  if (result.kind !== 'posted' && result.kind !== 'unknown') return;
  for (let look = 0; look < TRIES && !stopping.aborted && (await store.outbox.has(row.id)); look++) {
    await rest(SECOND_MS, context);
  }
  const [entry] = await store.entries.byIds((await cargoOf(store, row)).entryIds);
  if (!entry?.messageId) return;
  const ownId = result.kind === 'posted' ? result.messageId : await copyAfter(entry.messageId, step, platform, context);
  if (ownId === undefined || ownId === entry.messageId) return;
  const { kind } = await untilAnswered(() => platform.remove(sending.channelId, ownId), context);
  log.warn({ channel: sending.channelId, outcome: kind }, 'Deleting a repeat that a stalled sender posted');
}
