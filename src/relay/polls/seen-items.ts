import { wordsOf } from '../../core/identity/fingerprint.js';
import { hasContent, listingsOf, type Listing } from '../../core/identity/items.js';
import { FORGET_AFTER_MS, reconcile } from '../../core/identity/reconcile.js';
import { steadyLinks, targetDigest } from '../../core/identity/steady-links.js';
import { unwrapLink } from '../../core/identity/wrapped-links.js';
import { comparable } from '../../core/query/comparable.js';
import { inBatches } from '../../core/runtime/batches.js';
import { withoutSecrets } from '../../core/secrets/filter.js';
import type { FeedItem } from '../../core/sources/feed.js';
import type { FeedDocument } from '../../core/sources/fetch.js';
import type { Feed } from '../../core/sources/source.js';
import { withUpdates, type Incident } from '../../core/stories/incidents.js';
import { cut, ELLIPSIS, oneLine, printable } from '../../core/text/text.js';
import { shownText } from '../../feeds/html/index.js';
import type { Queries } from '../../store/index.js';
import { PAGE_SIZE, type ItemLabel, type StoredItem } from '../../store/queries/items.js';

const MAX_LABEL_LENGTH = 200;
/** Enough HTML to give an item without a title its label. */
const LABEL_SOURCE_LENGTH = 2000;
/** So much of an item's HTML can be searched for words. */
export const SEARCHED_SOURCE_LENGTH = 50_000;
/** The tags that part two words, even with no space between them. */
const WORD_BREAK = /<\/?(?:p|br|hr|div|li|d[dt]|t[dh]|h\d|pre|blockquote|figcaption|summary|section|img)\b/gi;

/** An item of the document, under the number by which it is remembered. */
export interface Arrival {
  item: FeedItem;
  number: number;
  /** Null when the item has no link, or one that other items of its feed share. */
  linkDigest: string | null;
  /** It is updated only by a change that the whole feed went through, such as a new footer. */
  isFeedWide: boolean;
  /** Those of its feed. */
  secrets: string[];
}

/** An item that an earlier document had too, whether or not it has changed. */
export type Relisted = Pick<Arrival, 'item' | 'number' | 'secrets'>;

export interface News {
  added: Arrival[];
  updated: Arrival[];
  forgotten: number[];
  /** The feed had no history to compare the document with. */
  isFirst: boolean;
}

/** Where there are secrets, the cut gets the ellipsis by which half of one is found. */
export function startOf(html: string, length: number, secrets: string[]): string {
  return html.slice(0, length) + (secrets.length > 0 && html.length > length ? ELLIPSIS : '');
}

/** What stands in for a title. Of a text that its post covers, that is only the warning. */
function standIn({ isSensitive, contentWarning, summaryHtml = '' }: FeedItem, secrets: string[]): string {
  if (isSensitive) return contentWarning ? `⚠️ ${contentWarning}` : '';
  return oneLine(shownText(startOf(summaryHtml, LABEL_SOURCE_LENGTH, secrets)));
}

export function labelOf(item: FeedItem, secrets: string[]): Pick<ItemLabel, 'title' | 'link'> {
  const words = item.title ?? standIn(item, secrets);
  const address = unwrapLink(item.link) ?? item.enclosure?.url;
  const { title, link = null } = withoutSecrets({ title: words, link: address }, secrets);
  return { title: printable(cut(title, MAX_LABEL_LENGTH)), link };
}

/** Keeps the words of items that reach the channels, in comparable form, for `/feeds why` and `/news search`. */
export function saveTexts(
  { items }: Queries,
  feedId: number,
  arrivals: (Relisted & { incident?: Incident })[],
  now: number,
): Promise<void> {
  const texts = arrivals.flatMap(({ number, item: { summaryHtml = '', contentHtml = '' }, secrets, incident }) => {
    const html = `${startOf(summaryHtml, SEARCHED_SOURCE_LENGTH, secrets)} ${startOf(contentHtml, SEARCHED_SOURCE_LENGTH, secrets)}`;
    const text = printable(withUpdates(wordsOf(html.replace(WORD_BREAK, ' $&')), incident));
    return text === '' ? [] : { number, text: comparable(withoutSecrets({ text }, secrets).text).trim() };
  });
  return items.saveTexts(feedId, texts, now);
}

/** What a document has changed in its feed's memory. */
export interface Seen {
  news?: News;
  relisted: Relisted[];
  /** For a status feed, all the document's items by position. One that it lists twice is there once. */
  listed?: (Relisted | undefined)[];
}

/** Brings the feed's memory of its items up to date. There is no `news` when no item came, changed or was forgotten. */
export async function saveSeenItems(
  queries: Queries,
  { id: feedId, secrets }: Pick<Feed, 'id' | 'secrets'>,
  document: FeedDocument,
  now: number,
  isFirstRead = false,
): Promise<Seen> {
  const known = isFirstRead ? [] : await queries.items.relevantTo(feedId, document.prints, now - FORGET_AFTER_MS);
  const latestLabels = (): Promise<StoredItem[]> => queries.items.page(feedId, (known[0]?.number ?? 0) - PAGE_SIZE);
  const listings = await steadyLinks(listingsOf(document), known, latestLabels);
  const { added, updated, changed, forgotten, sharedLinks } = await reconcile(known, listings, now);
  const arrival = (listing: Listing, number: number, isFeedWide: boolean): Arrival => {
    const { item, print } = listing;
    const linkDigest = item.link === undefined || sharedLinks.has(print.link) ? null : targetDigest(listing);
    return { item, number, linkDigest, isFeedWide, secrets };
  };

  let lastNumber = known[0]?.number ?? 0;
  const numbers = document.feed.status && new Map(added.map(({ listing }, index) => [listing, lastNumber + index + 1]));
  const fresh: Arrival[] = [];
  await inBatches(added, (batch) => {
    const rows = batch.map(({ listing, rule, isNews }) => {
      const [number, old] = [++lastNumber, rule === 'resurfaced'];
      if (isNews && hasContent(listing.item)) fresh.push(arrival(listing, number, false));
      const { title, link } = labelOf(listing.item, secrets);
      return { number, print: listing.print, earlier: [], title, link, old, seenAt: now, rule };
    });
    return queries.items.add(feedId, rows);
  });

  await inBatches(changed, (batch) => {
    const rows = batch.map(({ item, ...revision }) => ({ ...revision, ...(item && labelOf(item, secrets)) }));
    return queries.items.change(feedId, rows);
  });
  await queries.items.forget(feedId, forgotten);
  const revised = updated.map(({ listing, number, isFeedWide }) => arrival(listing, number, isFeedWide));
  const relisted = listings.flatMap(({ item, match }) => (match ? { item, number: match.number, secrets } : []));
  const listed =
    numbers &&
    listings.map((listing) => {
      const number = listing.match?.number ?? numbers.get(listing);
      return number === undefined ? undefined : { item: listing.item, number, secrets };
    });
  if (fresh.length + revised.length + forgotten.length === 0) return { relisted, listed };
  return { news: { added: fresh, updated: revised, forgotten, isFirst: known.length === 0 }, relisted, listed };
}
