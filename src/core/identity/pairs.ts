import { isHomePage, pathDigest, sameIdButForRevision, type Fingerprint } from './fingerprint.js';
import { forEachInBatches, isPresent, type KnownItem, type Listing } from './items.js';

/**
 * How one field of two items compares. An equal value is `unique` if no other item of the feed has it, and else
 * `shared`, as a home page always is. It is `missing` where either item lacks the field.
 */
export type Agreement = 'unique' | 'shared' | 'differs' | 'missing';

const VALUE_OF = {
  id: (print) => print.id,
  // Without the host, so that a site may move.
  link: pathDigest,
  title: (print) => print.title,
  text: (print) => print.text,
  date: (print) => print.date,
  content: (print) => `${print.link},${print.title},${print.text}`,
} satisfies Record<string, (print: Fingerprint) => string>;

type Field = keyof typeof VALUE_OF;
const FIELDS = Object.keys(VALUE_OF) as Field[];

/** An unmatched listing beside an unmatched known item with which it has a unique value in common. */
export interface Pair extends Record<Field, Agreement> {
  listing: Listing;
  known: KnownItem;
}

/** Who has one value. */
interface Holders {
  listings: number;
  known: KnownItem | undefined;
  hasSeveralKnown: boolean;
}

type Index = Record<Field, Map<string, Holders>>;

function addHolder(holders: Holders | undefined, item: KnownItem, field: Field): void {
  if (!holders || holders.known === item) return;
  // An id may be reused and a notice may recur, so for these two the item of the previous document comes first.
  const byPresence = field === 'id' || field === 'content';
  if (!holders.known) holders.known = item;
  else if (!byPresence || isPresent(holders.known) === isPresent(item)) holders.hasSeveralKnown = true;
  else if (isPresent(item)) Object.assign(holders, { known: item, hasSeveralKnown: false });
}

/** Finds the holders of each value that an unmatched listing has. */
async function indexValues(unmatched: Listing[], listings: Listing[], known: KnownItem[]): Promise<Index> {
  const index = Object.fromEntries(FIELDS.map((field) => [field, new Map()])) as Index;
  for (const field of FIELDS) {
    const [byValue, valueOf] = [index[field], VALUE_OF[field]];
    await forEachInBatches(unmatched, ({ print }) => {
      byValue.set(valueOf(print), { listings: 0, known: undefined, hasSeveralKnown: false });
    });
    byValue.delete('');
    await forEachInBatches(listings, ({ print }) => {
      const holders = byValue.get(valueOf(print));
      if (holders) holders.listings++;
    });
    await forEachInBatches(known, (item) => {
      addHolder(byValue.get(valueOf(item.print)), item, field);
      if (item.mended) addHolder(byValue.get(valueOf(item.mended)), item, field);
      for (const version of item.earlier) addHolder(byValue.get(valueOf(version)), item, field);
    });
  }
  return index;
}

function soleHolder(holders: Holders | undefined): KnownItem | undefined {
  return holders?.listings === 1 && !holders.hasSeveralKnown ? holders.known : undefined;
}

function compare(listing: Listing, known: KnownItem, holdersOf: (field: Field) => Holders | undefined): Pair {
  const [now, before] = [listing.print, known.print];
  const agreement = (field: Field): Agreement => {
    const [value, other] = [VALUE_OF[field](now), VALUE_OF[field](before)];
    if (value === '' || other === '') return 'missing';
    if (value !== other) return 'differs';
    return soleHolder(holdersOf(field)) === known ? 'unique' : 'shared';
  };
  const [id, path, title] = [agreement('id'), agreement('link'), agreement('title')];
  const namesPage = path === 'missing' || (path === 'unique' && !isHomePage(now.link));
  return {
    listing,
    known,
    id: id === 'differs' && title === 'unique' && sameIdButForRevision(now, before) ? 'unique' : id,
    link: namesPage ? path : now.link === before.link ? 'shared' : 'differs',
    title,
    text: agreement('text'),
    date: agreement('date'),
    content: agreement('content'),
  };
}

/** Pairs each unmatched listing with the few `free` items that it might be: at most one for each field. */
export async function findPairs(listings: Listing[], known: KnownItem[], free: Set<KnownItem>): Promise<Pair[]> {
  const unmatched = listings.filter(({ match }) => !match);
  if (unmatched.length === 0 || free.size === 0) return [];
  const index = await indexValues(unmatched, listings, known);
  const pairs: Pair[] = [];
  await forEachInBatches(unmatched, (listing) => {
    const holdersOf = (field: Field): Holders | undefined => index[field].get(VALUE_OF[field](listing.print));
    for (const item of new Set(FIELDS.map((field) => soleHolder(holdersOf(field))))) {
      if (item && free.has(item)) pairs.push(compare(listing, item, holdersOf));
    }
  });
  return pairs;
}
