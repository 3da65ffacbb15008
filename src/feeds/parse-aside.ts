import type { Piscina } from 'piscina';
import { MAX_BODY_MEGABYTES } from './limits.js';
import type { FeedSource, ParseResult } from './parse/index.js';

/** A larger document would hold the event loop for more than a few milliseconds. */
const MAX_INLINE_BYTES = 256 * 1024;
const WORKER_IDLE_MS = 30_000;
/** Ample for any real feed within the size limit, but not for one made of millions of empty elements. */
const WORKER_HEAP_MB = 512;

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
        resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
      }),
  );
  return (await pool).run(source).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    return { kind: 'failed', problem: { code: 'too-large', megabytes: MAX_BODY_MEGABYTES } } as const;
  });
}
