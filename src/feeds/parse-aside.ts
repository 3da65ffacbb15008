import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FeedItem } from '../core/feed.js';
import type { Failure } from '../core/fetch.js';
import type { Fingerprint } from '../core/identity/fingerprint.js';
import { TOO_LARGE } from './limits.js';
import type { PageSource } from './page/index.js';
import type { default as pageTask, PrintedPage } from './page/task.js';
import type { FeedSource, ParseResult } from './parse/index.js';
import type { default as parseTask, PackedFeed, Parcel } from './parse-task.js';
import { inThread, LARGE_BYTES } from './threads.js';

const TASK = 'feeds/parse-task.js';
const PAGE_TASK = 'feeds/page/task.js';

/** Each thread loads and compiles the parser anew, which fewer documents than this do not repay. */
const DOCUMENTS_FOR_ONE_THREAD = 1000;

let smallDocuments = 0;
let parser: Promise<typeof import('./parse/index.js')> | undefined;

/** A thread that parses a document takes its items' fingerprints too. */
export type Parsed = ParseResult & { prints?: Fingerprint[] };

async function unpack({ channel, parcels }: PackedFeed): Promise<Parsed> {
  const [items, prints]: [FeedItem[], Fingerprint[]] = [[], []];
  for (const parcel of parcels) {
    if (items.length > 0) await nextTurn();
    for (const [item, print] of JSON.parse(parcel) as Parcel) {
      items.push(item);
      prints.push(print);
    }
  }
  return { kind: 'feed', feed: { ...channel, items }, prints };
}

function tooLarge(error: unknown): Failure {
  if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
  return { kind: 'failed', problem: TOO_LARGE };
}

function nextSmallLane(): 'small' | 'spare' {
  return ++smallDocuments > DOCUMENTS_FOR_ONE_THREAD && smallDocuments % 2 === 0 ? 'spare' : 'small';
}

/** Parses in a worker thread, unless the document is small and this thread has time: a worker takes memory. */
export async function parseAside(source: FeedSource, isBusy: boolean): Promise<Parsed> {
  const isLarge = source.body.length > LARGE_BYTES;
  if (!isLarge && !isBusy) return (await (parser ??= import('./parse/index.js'))).parseFeed(source);
  const result = await inThread<typeof parseTask>(isLarge ? 'large' : nextSmallLane(), TASK, source).catch(tooLarge);
  return result.kind === 'failed' ? result : unpack(result);
}

export function readPageAside(source: PageSource): Promise<PrintedPage | Failure> {
  return inThread<typeof pageTask>('large', PAGE_TASK, source).catch(tooLarge);
}
