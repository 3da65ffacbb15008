import type { HostGate } from '../core/fetch.js';
import type { Store } from '../store/index.js';
import type { Limits } from './engine.js';

/** How soon this process learns of a rest that another one was asked for. */
const REFRESH_MS = 100;

export function createHostGate(store: Store, limits: Limits, clock: () => number): HostGate {
  let cache: { rests: Promise<Map<string, number>>; loadedAt: number } | undefined;
  return {
    run: (host, request) => limits.atHost(host, request),
    async restingUntil(host) {
      const now = clock();
      if (!cache || now - cache.loadedAt > REFRESH_MS) cache = { rests: store.hosts.resting(now), loadedAt: now };
      const until = (await cache.rests).get(host);
      return until !== undefined && until > now ? until : undefined;
    },
    async rest(host, until) {
      const saving = store.transaction(({ hosts }) => hosts.rest(host, until));
      cache = { rests: saving.then(() => store.hosts.resting(clock())), loadedAt: clock() };
      await cache.rests;
    },
  };
}
