import { createLocalLimits } from '../../jobs/engines/local-limits.js';
import type { Config } from '../config.js';
import type { HostGate } from '../core/fetch.js';
import { createFetcher, type Fetcher } from '../feeds/fetcher.js';
import { parseFeed } from '../feeds/parse/index.js';

/** A fetcher that keeps its manners in memory, for a command that opens no database. */
export function loneFetcher({ allowList, proxy }: Config): Fetcher {
  const limits = createLocalLimits();
  const rests = new Map<string, number>();
  const gate: HostGate = {
    run: (host, request) => limits.atHost(host, request),
    restingUntil: (host) => Promise.resolve((rests.get(host) ?? 0) > Date.now() ? rests.get(host) : undefined),
    rest: (host, until) => Promise.resolve(void rests.set(host, until)),
  };
  return createFetcher({ allowList, proxy, gate, parse: parseFeed });
}
