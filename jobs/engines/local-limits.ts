import { REQUESTS_PER_HOST, type Limits } from '../../src/relay/engine.js';

/** Counts by the monotonic clock, so that setting the time changes no wait. */
export function createLocalLimits(): Limits {
  const windows = new Map<string, { slots: number[]; expiresAt: number }>();
  const pauses = new Map<string, number>();
  const hosts = new Map<string, { running: number; waiting: (() => void)[] }>();

  return {
    reserve(scope, { name, count, windowMs }, maxWaitMs) {
      const now = performance.now();
      for (const [key, { expiresAt }] of windows) if (expiresAt <= now) windows.delete(key);
      const key = `${scope}:${name}`;
      const slots = windows.get(key)?.slots ?? [];
      const slot = Math.max(now, pauses.get(scope) ?? 0, (slots.at(-count) ?? -Infinity) + windowMs);
      const granted = slot - now <= maxWaitMs;
      if (granted) windows.set(key, { slots: [...slots, slot].slice(-count), expiresAt: slot + windowMs });
      return Promise.resolve({ granted, waitMs: slot - now });
    },
    pause(scope, durationMs) {
      pauses.set(scope, Math.max(pauses.get(scope) ?? 0, performance.now() + durationMs));
      return Promise.resolve();
    },
    // Every poll comes this way, so it is spared the cost of a general queue.
    async atHost(host, request) {
      const line = hosts.get(host) ?? { running: 0, waiting: [] };
      hosts.set(host, line);
      if (line.running < REQUESTS_PER_HOST) line.running++;
      else await new Promise<void>((resolve) => line.waiting.push(resolve));
      try {
        return await request();
      } finally {
        const next = line.waiting.shift();
        if (next) next();
        else if (--line.running === 0) hosts.delete(host);
      }
    },
  };
}
