import type { PollHints } from './feed.js';
import type { FetchResult } from './fetch.js';
import type { Demand, Feed, FeedFailure, PollState } from './source.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from './time.js';

const MAX_STRETCH_MS = HOUR_MS;
const MAX_BACKOFF_MS = 6 * HOUR_MS;
const ANNOUNCE_AFTER_MS = DAY_MS;
/** Each wait is shortened by up to this share, so that feeds which start together drift apart. */
const JITTER = 0.1;

export interface Intervals {
  pollIntervalMs: number;
  minPollIntervalMs: number;
}

export interface PollPlan {
  state: PollState;
  readAt: number;
  nextPollAt: number | null;
  /** What the feed's channels must hear. */
  notice?: 'failing' | 'recovered' | 'gone';
}

/** Doubles from `firstMs` with each failure after the first. */
export function backOff(failures: number, firstMs: number, maxMs: number): number {
  return Math.min(maxMs, firstMs * 2 ** Math.max(0, failures - 1));
}

function intervalMs(demand: Demand, state: PollState, intervals: Intervals, share: number): number {
  const askedMs = Math.min(MAX_STRETCH_MS, Math.max((state.ttlMinutes ?? 0) * MINUTE_MS, state.freshForMs ?? 0));
  const defaultMs = Math.max(intervals.pollIntervalMs * share, askedMs);
  const ownMs = demand.everyMs === null ? defaultMs : demand.everyMs * share;
  return Math.round(Math.max(intervals.minPollIntervalMs, demand.byDefault ? Math.min(defaultMs, ownMs) : ownMs));
}

function outsideSkipped(time: number, hints: PollHints, chance: number): number {
  const hours = new Set(hints.skipHours);
  const days = new Set(hints.skipDays);
  const isSkipped = (date: Date): boolean =>
    (hours.size < 24 && hours.has(date.getUTCHours())) || (days.size < 7 && days.has(date.getUTCDay()));
  let allowed = time;
  while (isSkipped(new Date(allowed))) allowed = (Math.floor(allowed / HOUR_MS) + 1) * HOUR_MS;
  return allowed === time ? time : allowed + Math.floor(chance * MINUTE_MS);
}

/** When to poll a healthy feed that was read at `readAt`. `chance` is a random number from 0 up to 1. */
export function nextPollAfter(
  { readAt, demand, state }: Pick<Feed, 'readAt' | 'demand' | 'state'>,
  intervals: Intervals,
  chance: number,
  jitter = JITTER,
): number {
  return outsideSkipped(readAt + intervalMs(demand, state, intervals, 1 - jitter * chance), state, chance);
}

function retryAt(feed: Feed, failure: FeedFailure, intervals: Intervals, chance: number): number {
  const soonest = failure.lastAt + intervals.minPollIntervalMs;
  if (failure.problem.code === 'rate-limited') return Math.max(failure.problem.until, soonest);
  const usualMs = intervalMs(feed.demand, feed.state, intervals, 1 - JITTER * chance);
  const due = failure.lastAt + Math.max(usualMs, backOff(failure.count + 1, usualMs, MAX_BACKOFF_MS));
  return failure.announced ? due : Math.max(soonest, Math.min(due, failure.since + ANNOUNCE_AFTER_MS));
}

/** The poll state that a successful answer leaves. A 304 keeps what the publisher said before. */
export function stateAfter(result: Exclude<FetchResult, { kind: 'failed' }>, before?: PollState): PollState {
  const { ttlMinutes, skipHours, skipDays }: PollHints = result.kind === 'document' ? result.feed : (before ?? {});
  const freshForMs = result.freshForMs ?? (result.kind === 'unchanged' ? before?.freshForMs : undefined);
  return { validators: result.validators, freshForMs, ttlMinutes, skipHours, skipDays };
}

export function planPoll(feed: Feed, result: FetchResult, intervals: Intervals, now: number, chance: number): PollPlan {
  const before = feed.state.failure;
  if (result.kind !== 'failed') {
    const state = stateAfter(result, feed.state);
    const nextPollAt = nextPollAfter({ readAt: now, demand: feed.demand, state }, intervals, chance);
    return { state, readAt: now, nextPollAt, notice: before?.announced ? 'recovered' : undefined };
  }
  const { problem } = result;
  const since = before?.since ?? now;
  const isGone = problem.code === 'gone';
  const failure: FeedFailure = {
    problem,
    count: (before?.count ?? 0) + (problem.code === 'rate-limited' ? 0 : 1),
    since,
    lastAt: now,
    announced: isGone || now - since >= ANNOUNCE_AFTER_MS,
  };
  const plan = { state: { ...feed.state, failure }, readAt: feed.readAt };
  if (isGone) return { ...plan, nextPollAt: null, notice: 'gone' };
  return {
    ...plan,
    nextPollAt: outsideSkipped(retryAt(feed, failure, intervals, chance), feed.state, chance),
    notice: failure.announced && !before?.announced ? 'failing' : undefined,
  };
}
