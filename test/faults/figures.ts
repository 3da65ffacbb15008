import { contentsOf } from './audit.js';
import type { Chats } from './chats.js';
import type { Shape } from './havoc.js';
import { nameOf } from './items.js';
import type { Newsroom } from './newsroom.js';

export function tally(names: string[]) {
  const counts: Record<string, number> = {};
  for (const name of names.toSorted()) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

function spread(durationsMs: number[], targetMs: number) {
  const sorted = durationsMs.toSorted((left, right) => left - right);
  const over = sorted.filter((durationMs) => durationMs > targetMs).length;
  return { samples: sorted.length, medianMs: sorted[sorted.length >> 1], maxMs: sorted.at(-1), targetMs, over };
}

/** From each start of the process, or return of a server, to the next message that a platform stored. */
export function timeToPost({ channels }: Chats, { recoveredAt }: Shape, since: number) {
  const times = channels.flatMap(({ stored }) => stored.map(({ storedAt }) => storedAt)).sort((a, b) => a - b);
  const waits = recoveredAt.filter((at) => at > since).map((at) => (times.find((time) => time > at) ?? NaN) - at);
  return spread(waits.filter(Number.isFinite), 5000);
}

/**
 * A platform cannot see an outcome being settled, only the channel's next message, so this is an upper bound. It
 * runs from the fault or the last recovery since, and counts where that message was already waiting by then.
 */
export function timeToSettle({ channels }: Chats, { feeds }: Newsroom, { recoveredAt }: Shape, faults: string[]) {
  const servedAt = new Map(feeds.flatMap(({ items }) => items.map((item) => [nameOf(item), item.servedAt])));
  const waits = channels.flatMap(({ attempts }) =>
    attempts.flatMap(({ message, fault = '' }, index) => {
      const next = attempts[index + 1]?.message;
      if (!next || !faults.includes(fault)) return [];
      const from = Math.max(message.storedAt, ...recoveredAt.filter((at) => at < next.storedAt));
      return (servedAt.get(contentsOf(next)[0]!) ?? Infinity) <= from ? [next.storedAt - from] : [];
    }),
  );
  return spread(waits, 10_000);
}

/** The most of `times`, which rise, that fall within any `windowMs`. */
export function peak(times: number[], windowMs: number) {
  let start = 0;
  return times.reduce((most, time, index) => {
    while (times[start]! <= time - windowMs) start++;
    return Math.max(most, index - start + 1);
  }, 0);
}
