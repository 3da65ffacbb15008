import type { Platform } from '../../src/core/platform.js';
import { SECOND_MS } from '../../src/core/time.js';
import { rest, type JobContext } from '../context.js';
import type { SendStep } from './prepare.js';
import { cargoOf } from './record.js';

const LOOKS = 30;

/**
 * A sender that froze just as its request left can post after its successor has. It learns that only now, when it
 * cannot record its message, and deletes that message if the successor recorded another.
 */
export async function retractRepeat(
  { row, sending }: SendStep,
  messageId: string | undefined,
  platform: Platform,
  context: JobContext,
): Promise<void> {
  const { store, log } = context;
  if (messageId === undefined) return;
  for (let look = 0; look < LOOKS && (await store.outbox.has(row.id)); look++) await rest(SECOND_MS, context);
  const [entry] = await store.entries.byIds((await cargoOf(store, row)).entryIds);
  if (!entry?.messageId || entry.messageId === messageId) return;
  for (let look = 0; look < LOOKS; look++) {
    const outcome = await platform.remove(sending.channelId, messageId);
    log.warn({ channel: sending.channelId, outcome: outcome.kind }, 'Deleting a repeat that a stalled sender posted');
    if (outcome.kind !== 'retry' && outcome.kind !== 'unknown') return;
    await rest(SECOND_MS, context);
  }
}
