import { createLocalLimits } from '../../jobs/engines/local-limits.js';
import type { Config } from '../config.js';
import { createFetcher, type Fetcher } from '../feeds/fetcher.js';
import { parseFeed } from '../feeds/parse/index.js';
import { gateOver, recordsInMemory } from '../relay/hosts.js';

/** A fetcher that keeps the hosts' limits in memory, for a command that opens no database. */
export function loneFetcher({ allowList, proxy, extraCa }: Config): Fetcher {
  const gate = gateOver(recordsInMemory(), createLocalLimits(), Date.now);
  return createFetcher({ allowList, proxy, extraCa, gate, parse: parseFeed });
}
