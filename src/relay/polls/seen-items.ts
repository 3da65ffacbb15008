import { setImmediate as nextTurn } from 'node:timers/promises';
import { inBatches } from '../../core/batches.js';
import type { FeedItem } from '../../core/feed.js';
import type { FeedDocument } from '../../core/fetch.js';
import {
  reconcile,
  reconciling,
  type KnownItem,
  type Reconciliation,
  type SeenItem,
} from '../../core/identity/reconcile.js';
import { cut, oneLine, printable } from '../../core/text.js';
import { htmlToText } from '../../feeds/html/index.js';
import type { Queries } from '../../store/index.js';
import type { ItemLabel } from '../../store/queries/items.js';

const MAX_LABEL_LENGTH = 200;
/** Enough HTML to give an item without a title its label. */
const LABEL_SOURCE_LENGTH = 2000;
const MAX_ITEMS_IN_ONE_TURN = 2000;
const TURN_MS = 10;

/** An item of the document, under the number by which it is remembered. */
export interface Arrival {
  item: FeedItem;
  number: number;
  /** Null when the item has no link, or one that other items of its feed share. */
  linkDigest: string | null;
}

export interface News {
  added: Arrival[];
  updated: Arrival[];
  forgotten: number[];
}

function hasContent({ title, link, summaryHtml, enclosure, image }: FeedItem): boolean {
  return Boolean(title || link || summaryHtml || enclosure || image);
}

export function labelOf(item: FeedItem): Pick<ItemLabel, 'title' | 'link'> {
  const title = item.title ?? oneLine(htmlToText(item.summaryHtml?.slice(0, LABEL_SOURCE_LENGTH) ?? ''));
  return { title: printable(cut(title, MAX_LABEL_LENGTH)), link: item.link ?? item.enclosure?.url ?? null };
}

/** Gives the event loop its turns, so that a huge feed does not hold up commands. */
async function reconcileInTurns(known: KnownItem[], seen: SeenItem[], now: number): Promise<Reconciliation> {
  if (known.length + seen.length <= MAX_ITEMS_IN_ONE_TURN) return reconcile(known, seen, now);
  const steps = reconciling(known, seen, now);
  for (let pauseAt = 0; ;) {
    if (performance.now() > pauseAt) {
      await nextTurn();
      pauseAt = performance.now() + TURN_MS;
    }
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Brings the feed's memory of its items up to date. Undefined when nothing of it concerns the channels. */
export async function saveSeenItems(
  queries: Queries,
  feedId: number,
  { feed, prints }: FeedDocument,
  now: number,
  isFirstRead = false,
): Promise<News | undefined> {
  const known = isFirstRead ? [] : await queries.items.known(feedId);
  const seen = prints.map((print, index) => ({ print, published: feed.items[index]?.published }));
  const { added, updated, changed, forgotten, sharedLinks } = await reconcileInTurns(known, seen, now);
  const arrival = (index: number, number: number): Arrival & SeenItem => {
    const [item, sighting] = [feed.items[index], seen[index]];
    if (!item || !sighting) throw new RangeError(`The document has no item ${index}`);
    const linkDigest = item.link === undefined || sharedLinks.has(index) ? null : sighting.print.link;
    return { item, number, linkDigest, print: sighting.print };
  };

  let lastNumber = known.at(-1)?.number ?? 0;
  const fresh: Arrival[] = [];
  await inBatches(added, (batch) => {
    const rows = batch.map(({ index, old }) => {
      const one = arrival(index, ++lastNumber);
      if (!old && hasContent(one.item)) fresh.push(one);
      const { title, link } = labelOf(one.item);
      return { number: one.number, print: one.print, earlier: [], title, link, old, seenAt: now };
    });
    return queries.items.add(feedId, rows);
  });

  const revised = updated.map(({ index, number }) => arrival(index, number));
  const labels = new Map(revised.map(({ number, item }) => [number, labelOf(item)]));
  await queries.items.change(
    feedId,
    changed.map((item) => ({ ...item, ...labels.get(item.number) })),
  );
  await queries.items.forget(feedId, forgotten);
  return fresh.length + revised.length + forgotten.length > 0
    ? { added: fresh, updated: revised, forgotten }
    : undefined;
}
