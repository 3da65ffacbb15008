import { setTimeout as sleep } from 'node:timers/promises';
import type { Pace, Platform, Retry } from '../src/core/platform.js';
import { SECOND_MS } from '../src/core/time.js';
import type { Queries } from '../src/store/index.js';
import { wakeChannels, type RelayContext } from '../src/relay/context.js';
import { ChannelLease } from './delivery/lease.js';
import { nextStep, type Step } from './delivery/prepare.js';
import { record, type Result } from './delivery/record.js';
import { retractRepeat } from './delivery/retract.js';

/** A longer wait for the platform's rate is spent outside the job, where it holds up no other channel. */
const MAX_RATE_WAIT_MS = 2 * SECOND_MS;
/** Shorter pauses get a timer, which is more punctual than the sweep. */
const MAX_TIMED_PAUSE_MS = 10 * SECOND_MS;

interface Begun {
  lease: ChannelLease;
  step: Step;
}

/**
 * Waits for a slot in the platform's rate, or says when to come back. A slot that a busy or frozen process has
 * overslept is given up, because all such slots would be used at once.
 */
export async function awaitSlot(
  platform: Platform,
  use: keyof Pace['rates'],
  { engine }: RelayContext,
): Promise<Retry | undefined> {
  const rate = platform.pace.rates[use];
  if (!rate) return undefined;
  for (;;) {
    const { granted, waitMs } = await engine.limits.reserve(platform.name, rate, MAX_RATE_WAIT_MS);
    if (!granted) return { kind: 'retry', reason: 'keeping to the rate limit', afterMs: waitMs };
    if (waitMs <= 0) return undefined;
    const slotAt = performance.now() + waitMs;
    await sleep(waitMs);
    if (performance.now() - slotAt < rate.windowMs / 2) return undefined;
  }
}

async function perform(step: Step, lease: ChannelLease, platform: Platform, context: RelayContext): Promise<Result> {
  const channelId = lease.channel.ref.id;
  const deferral = await awaitSlot(
    platform,
    step.kind === 'post' || step.kind === 'edit' ? step.kind : 'read',
    context,
  );
  if (deferral) return deferral;
  // A sender that stalled must not put an old edit over its successor's newer one.
  if (!lease.isCurrent()) return { kind: 'retry', reason: 'the lease on the channel has lapsed', afterMs: 0 };
  if (step.kind === 'probe') return platform.probe(channelId);
  if (step.kind === 'edit') return platform.edit(channelId, step.messageId, step.message);
  const sending = { ...step.sending, isCurrent: () => lease.isCurrent() };
  const result = await (step.kind === 'post'
    ? platform.post(sending, step.message)
    : platform.find(sending, step.message));
  context.meter?.delivered(platform.name, result.kind);
  return result;
}

/** Holds the channel and puts its next step on record, if one is due. */
async function begin(
  queries: Queries,
  channelId: number,
  platform: Platform,
  context: RelayContext,
): Promise<Begun | undefined> {
  const lease = context.stopping.aborted ? undefined : await ChannelLease.take(queries, channelId, context);
  if (!lease) return undefined;
  const step = await nextStep(queries, lease.channel, platform, context.now());
  if (!step) await queries.channels.release(channelId);
  return step && { lease, step };
}

/** Takes the step, and returns the one after it if that may follow at once. */
async function takeStep({ lease, step }: Begun, platform: Platform, context: RelayContext): Promise<Begun | undefined> {
  const sentRowId = step.kind === 'post' ? step.row.id : undefined;
  const result = await lease.during(() => perform(step, lease, platform, context), sentRowId);
  if (result.kind === 'retry' && result.global && result.afterMs) {
    await context.engine.limits.pause(platform.name, result.afterMs);
  }
  const ending = await lease.end(
    (queries, channel) => record({ queries, channel, platform, context }, step, result),
    (queries) => begin(queries, lease.channel.id, platform, context),
  );
  if (!ending && step.kind === 'post') await retractRepeat(step, result, platform, context);
  const pauseMs = (ending?.readyAt ?? Infinity) - context.now();
  if (!ending?.next && pauseMs < MAX_TIMED_PAUSE_MS) {
    setTimeout(() => wakeChannels(context, [lease.channel]), Math.max(0, pauseMs) + 1).unref();
  }
  return ending?.next;
}

/** Drains a channel's outbox in order, until it is empty or must pause. */
export async function deliver(channelId: number, platform: Platform, context: RelayContext): Promise<void> {
  let begun = await context.store.transaction((queries) => begin(queries, channelId, platform, context));
  while (begun) begun = await takeStep(begun, platform, context);
}
