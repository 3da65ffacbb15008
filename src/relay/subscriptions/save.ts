import { isDeepStrictEqual } from 'node:util';
import { isSameSource, sourceId } from '../../core/sources/source.js';
import type { Undo } from '../../core/subscriptions/audit-log.js';
import type { Channel } from '../../core/subscriptions/channel.js';
import { defaultsOf, inForce } from '../../core/subscriptions/defaults.js';
import type { Refused } from '../../core/subscriptions/outcomes.js';
import { resumesAt } from '../../core/subscriptions/pause.js';
import { exposureOf, type Action, type Exposure } from '../../core/subscriptions/permission.js';
import { feedName, type FeedSubscription, type Subscription } from '../../core/subscriptions/subscription.js';
import { digestTime } from '../../core/time/digest-time.js';
import type { Queries } from '../../store/index.js';
import { matchMoved } from '../alerts/match.js';
import { claimUndo, describeChange, logChange, snapshotOf } from '../audit-log.js';
import { wakeChannels } from '../context.js';
import { authorize, commitChange, Denied, permit } from '../permissions.js';
import { postTask } from '../polls/new-items.js';
import type { Scope } from '../scope.js';
import { demandOf, learnSecrets, refreshDemand } from './demand.js';
import { isIn, loadSubscription, lockSubscription, noSuchSubscription, type Locked } from './lock.js';

/** Without `before` the subscription is new. It is removed by an `after` that has ended. */
export interface SubscriptionChange {
  before?: Locked;
  after: Locked;
  /** What the channel had earlier, and an undo brings back. */
  restores?: Exposure;
}

export interface Saved extends Locked {
  kind: 'saved';
  before?: FeedSubscription;
  /** The change's number in the log, if anything changed. */
  changeId?: number;
}

function ifLive<One extends FeedSubscription>(one: One | undefined): One | undefined {
  return one?.subscription.endedAt === null ? one : undefined;
}

/** What a change amounts to in the channel in which it leaves the subscription. */
export function actionOf({
  before,
  after,
  restores,
}: Omit<SubscriptionChange, 'after'> & { after: FeedSubscription }): Action {
  const here = before?.subscription.channelId === after.subscription.channelId ? before : undefined;
  return {
    kind: 'subscription',
    before: ifLive(here),
    after: ifLive(after),
    restores: restores ?? (here && exposureOf(here)),
  };
}

/** A channel follows a source once. Only a source with a variant can be stored under several ids. */
async function refuseRival({ subscriptions }: Queries, { subscription, feed, channel }: Locked): Promise<void> {
  const others = feed.variant
    ? (await subscriptions.ofChannel(channel.id)).filter((other) => isSameSource(other.feed, feed))
    : [await subscriptions.find(channel.id, feed.id)].flatMap((other) => (other ? { subscription: other, feed } : []));
  const rival = others.find((other) => other.subscription.id !== subscription.id);
  if (rival) throw new Denied({ code: 'already-followed', feed: feedName(rival), id: rival.subscription.id });
}

function digestAtAfter(before: Locked | undefined, { subscription, channel }: Locked, now: number): number | null {
  if (subscription.endedAt !== null) return null;
  const keepsTime =
    before?.channel.id === channel.id && before.subscription.options.digest === subscription.options.digest;
  return keepsTime ? before.subscription.digestAt : digestTime(subscription, channel, now);
}

/** What waits follows a subscription into its new channel, and what was held for a digest that has ended is posted. */
async function carryUnsent(queries: Queries, before: Subscription, after: Subscription, now: number): Promise<void> {
  const { outbox, deliveries } = queries;
  if (before.channelId !== after.channelId) {
    await outbox.moveWaiting(after.id, after.channelId, now);
    await deliveries.moveUnsent(after.id, after.channelId);
    await matchMoved(queries, after, now);
  }
  if (after.endedAt !== null) return;
  const resumesSooner = resumesAt(after, now) < resumesAt(before, now);
  if (resumesSooner) await queries.deferred.hastenUpdates(after.id, now);
  if (resumesSooner || before.endedAt !== null) await outbox.markDue([after.channelId], now);
  const held = after.digestAt === null ? await deliveries.inState(after.id, 'held') : [];
  await deliveries.change(
    held.map(({ id }) => id),
    { state: 'waiting', stateAt: now },
  );
  await outbox.add(
    held.map((delivery) => postTask(delivery, after.id)),
    now,
  );
}

function inChannel(subscription: Subscription, channel: Channel): Subscription {
  return { ...subscription, options: inForce(subscription.own, defaultsOf(channel.own)) };
}

/** Has a subscription follow its locked channel's new settings. A digest that is due stays so, unless it has ended. */
export async function fitToChannel(
  queries: Queries,
  before: Subscription,
  channel: Channel,
  now: number,
): Promise<void> {
  const subscription = inChannel(before, channel);
  const next = digestTime(subscription, channel, now);
  const isDue = next !== null && before.digestAt !== null && before.digestAt <= now;
  const after = { ...subscription, digestAt: isDue ? before.digestAt : next };
  if (isDeepStrictEqual(after, before)) return;
  await queries.subscriptions.save(after);
  await carryUnsent(queries, before, after, now);
}

async function log(
  queries: Queries,
  { before, after }: SubscriptionChange,
  scope: Scope,
  origin?: Origin,
): Promise<number | undefined> {
  const [old, current, now] = [ifLive(before), ifLive(after), scope.relay.now()];
  const { id } = after.subscription;
  const undo: Undo = {
    kind: 'subscription',
    id,
    before: old && snapshotOf(old, now),
    after: current && snapshotOf(current, now),
  };
  const feed = feedName(after);
  if (origin) {
    const change = { kind: old ? 'movedTo' : 'copiedTo', feed, other: scope.channel } as const;
    await logChange(queries, origin.scope, origin.channel.id, change, undo);
  }
  const change =
    origin && old
      ? ({ kind: 'movedFrom', feed, other: origin.scope.channel } as const)
      : describeChange(old, current, scope);
  return change && logChange(queries, scope, after.channel.id, change, undo);
}

/** The channel from which a subscription is moved or copied, and the actor there. */
export interface Origin {
  scope: Scope;
  channel: Channel;
}

/**
 * The one way in which a command, an import, an undo or a file changes a subscription: it checks the actor's rights,
 * stores the change with all that follows from it, and logs it. `scope` is that of the channel in `after`.
 */
export async function saveSubscription(
  queries: Queries,
  change: SubscriptionChange,
  scope: Scope,
  origin?: Origin,
): Promise<Saved> {
  const { relay } = scope;
  const [{ before }, now] = [change, relay.now()];
  const after = { ...change.after, subscription: inChannel(change.after.subscription, change.after.channel) };
  if (origin) await authorize(queries, origin.scope, origin.channel, { kind: 'manage' });
  await authorize(queries, scope, after.channel, actionOf(change));
  // Another command may have changed the source since this one was planned.
  if (sourceId(after.feed.url, after.subscription.options) !== sourceId(after.feed.url, after.feed.variant))
    throw new Denied({ code: 'changed-meanwhile' });
  await claimUndo(queries, scope);
  const isInPlace = ifLive(before)?.channel.id === after.channel.id && before?.feed.id === after.feed.id;
  // A feed that was stored just now has no other subscription, and fits this one's own options.
  const isFirst = !before && after.feed.version === 0 && !after.feed.variant;
  if (!isInPlace && !isFirst) await refuseRival(queries, after);

  const fields = { ...after.subscription, digestAt: digestAtAfter(ifLive(before), after, now) };
  const subscription = before ? fields : await queries.subscriptions.add(fields);
  if (before) {
    await queries.subscriptions.save(subscription);
    await carryUnsent(queries, before.subscription, subscription, now);
    if (before.feed.id !== after.feed.id) await refreshDemand(queries, before.feed, relay);
  }
  const feed =
    isFirst && isDeepStrictEqual(after.feed.demand, demandOf(subscription.options))
      ? after.feed
      : await refreshDemand(queries, await learnSecrets(queries, after.feed, subscription.secrets), relay);
  const saved = { subscription, feed, channel: after.channel };
  return { ...saved, kind: 'saved', before, changeId: await log(queries, { before, after: saved }, scope, origin) };
}

/** How a change that needs no fetch is to leave a subscription. It is asked again under the lock. */
export type Revise = (current: FeedSubscription, now: number) => Subscription;

/** Whether the actor may make the change to the subscription as it is now. */
export async function permitChange(
  id: number,
  revise: Revise,
  scope: Scope,
  state?: 'ended',
): Promise<Refused | undefined> {
  const before = await loadSubscription(id, scope, state);
  if (!before) return noSuchSubscription(id);
  return permit(scope, actionOf({ before, after: { ...before, subscription: revise(before, scope.relay.now()) } }));
}

/** Makes a change that needs no fetch, in one transaction. */
export async function changeSubscription(
  id: number,
  revise: Revise,
  scope: Scope,
  state?: 'ended',
): Promise<Saved | Refused> {
  const outcome =
    (await permitChange(id, revise, scope, state)) ??
    (await commitChange(scope, async (queries) => {
      const before = await lockSubscription(queries, id);
      if (!before || !isIn(before, scope, state)) return noSuchSubscription(id);
      const after = { ...before, subscription: revise(before, scope.relay.now()) };
      return saveSubscription(queries, { before, after }, scope);
    }));
  if (outcome.kind === 'saved') wakeChannels(scope.relay, [outcome.channel]);
  return outcome;
}
