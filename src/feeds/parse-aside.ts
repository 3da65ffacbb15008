import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FeedItem } from '../core/feed.js';
import { fingerprint, type Fingerprint } from '../core/identity/fingerprint.js';
import { TOO_LARGE } from './limits.js';
import type { FeedSource, ParseResult } from './parse/index.js';
import type { default as parseTask, PackedFeed, Parcel } from './parse-task.js';
import { inThread, LARGE_BYTES } from './threads.js';

const TASK = new URL('./parse-task.js', import.meta.url);

const printsFromThread = new WeakMap<FeedItem[], Fingerprint[]>();
let parser: Promise<typeof import('./parse/index.js')> | undefined;

/** The fingerprints of a document's items. A thread that parsed the document has taken them already. */
export function printsOf(items: FeedItem[]): Fingerprint[] {
  return printsFromThread.get(items) ?? items.map(fingerprint);
}

async function unpack({ channel, parcels }: PackedFeed): Promise<ParseResult> {
  const [items, prints]: [FeedItem[], Fingerprint[]] = [[], []];
  for (const parcel of parcels) {
    if (items.length > 0) await nextTurn();
    for (const [item, print] of JSON.parse(parcel) as Parcel) {
      items.push(item);
      prints.push(print);
    }
  }
  printsFromThread.set(items, prints);
  return { kind: 'feed', feed: { ...channel, items } };
}

/** Parses in a worker thread, unless the document is small and this thread has time: a worker takes memory. */
export async function parseAside(source: FeedSource, isBusy: boolean): Promise<ParseResult> {
  const isLarge = source.body.length > LARGE_BYTES;
  if (!isLarge && !isBusy) return (await (parser ??= import('./parse/index.js'))).parseFeed(source);
  try {
    const result = await inThread<typeof parseTask>(isLarge ? 'large' : 'small', TASK, source);
    return result.kind === 'failed' ? result : await unpack(result);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    return { kind: 'failed', problem: TOO_LARGE };
  }
}
