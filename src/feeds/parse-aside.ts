import type { Piscina } from 'piscina';
import type { FeedSource, ParseResult } from './parse/index.js';

/** A larger document would hold the event loop for more than a few milliseconds. */
const MAX_INLINE_BYTES = 256 * 1024;
const WORKER_IDLE_MS = 30_000;

let pool: Promise<Piscina<FeedSource, ParseResult>> | undefined;

/** Parses a small document here and a large one in a worker thread. Neither parser is loaded before it is needed. */
export async function parseAside(source: FeedSource): Promise<ParseResult> {
  if (source.body.length <= MAX_INLINE_BYTES) return (await import('./parse/index.js')).parseFeed(source);
  pool ??= import('piscina').then(
    ({ Piscina }) =>
      new Piscina({
        filename: new URL('./parse/index.js', import.meta.url).href,
        name: 'parseFeed',
        minThreads: 0,
        maxThreads: 2,
        idleTimeout: WORKER_IDLE_MS,
      }),
  );
  return (await pool).run(source);
}
