import { afterEach } from '@jest/globals';
import type { HostGate } from '../../src/core/fetch.js';
import { createFetcher, type FetcherOptions } from '../../src/feeds/fetcher.js';
import { parseAllowList } from '../../src/feeds/guard.js';
import { parseFeed, type FeedSource } from '../../src/feeds/parse/index.js';
import { rss, startSite, type Handler } from '../support/site.js';

export const FEED = rss([{ guid: '1', title: 'One' }]);

const cleanups: (() => unknown)[] = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

export function afterTest(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

export function reply(status: number, headers = {}, body: string | Buffer = ''): Handler {
  return (_request, response) => response.writeHead(status, headers).end(body);
}

export function failed(problem: object) {
  return { kind: 'failed', problem };
}

/** A site with a feed at /feed. */
export async function feedSite() {
  const site = await startSite();
  afterTest(site.stop);
  site.serve('/feed', FEED);
  return site;
}

/** One place for all hosts together, so that a fetch that held a place while asking for another would hang. */
function narrowGate(rests: Map<string, number>): HostGate {
  let last: Promise<unknown> = Promise.resolve();
  return {
    run: (_host, request) => (last = last.then(request)) as Promise<any>,
    restingUntil: async (host) => rests.get(host),
    rest: async (host, until) => void rests.set(host, until),
  };
}

/** Names under .test resolve to 127.0.0.1, and no other name resolves. */
export async function setUp(options: Partial<FetcherOptions> = {}) {
  const rests = new Map<string, number>();
  const parsed: FeedSource[] = [];
  const gate = narrowGate(rests);
  const fetcher = createFetcher({
    allowList: parseAllowList('127.0.0.1'),
    gate,
    parse: (source) => (parsed.push(source), parseFeed(source)),
    resolver: {
      resolve: async (host) => (host.endsWith('.test') ? ['127.0.0.1'] : /^[\d.]+$|:/.test(host) ? [host] : []),
      close() {},
    },
    ...options,
  });
  afterTest(fetcher.close);
  return { fetcher, site: await feedSite(), gate, rests, parsed };
}
