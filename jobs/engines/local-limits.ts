import PQueue from 'p-queue';
import { PLACES_PER_HOST, type Limits } from './engine.js';

export function createLocalLimits(): Limits {
  const windows = new Map<string, { slots: number[]; expiresAt: number }>();
  const pauses = new Map<string, number>();
  const hosts = new Map<string, PQueue>();

  return {
    reserve(scope, { name, count, windowMs }, maxWaitMs) {
      const now = Date.now();
      for (const [key, { expiresAt }] of windows) if (expiresAt <= now) windows.delete(key);
      const key = `${scope}:${name}`;
      const slots = windows.get(key)?.slots ?? [];
      const slot = Math.max(now, pauses.get(scope) ?? 0, (slots.at(-count) ?? -Infinity) + windowMs);
      const granted = slot - now <= maxWaitMs;
      if (granted) windows.set(key, { slots: [...slots, slot].slice(-count), expiresAt: slot + windowMs });
      return Promise.resolve({ granted, waitMs: slot - now });
    },
    pause(scope, durationMs) {
      pauses.set(scope, Math.max(pauses.get(scope) ?? 0, Date.now() + durationMs));
      return Promise.resolve();
    },
    atHost(host, request) {
      let places = hosts.get(host);
      if (!places) {
        places = new PQueue({ concurrency: PLACES_PER_HOST }).on('idle', () => hosts.delete(host));
        hosts.set(host, places);
      }
      return places.add(request);
    },
  };
}
