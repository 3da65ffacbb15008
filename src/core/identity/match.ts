import { findCandidates } from './candidates.js';
import { sameContent, samePrint, type Fingerprint } from './fingerprint.js';
import { observeHabits } from './habits.js';
import type { Entry, KnownItem, SeenItem, Steps } from './items.js';
import { sureness } from './verdict.js';

function leadingKey({ id, link, title, text }: Fingerprint): string {
  return id || link || title || text;
}

function wholeKey({ id, link, title, text, date }: Fingerprint): string {
  return [id, link, title, text, date].join();
}

/** Entries by their whole print. Joining the fields is slow, so it is kept for those that share their leading one. */
class EntriesByPrint {
  readonly #firsts = new Map<string, Entry>();
  readonly #others = new Map<string, Entry>();

  get(print: Fingerprint): Entry | undefined {
    const first = this.#firsts.get(leadingKey(print));
    return !first || samePrint(first.print, print) ? first : this.#others.get(wholeKey(print));
  }

  add(entry: Entry): void {
    const key = leadingKey(entry.print);
    if (this.#firsts.has(key)) this.#others.set(wholeKey(entry.print), entry);
    else this.#firsts.set(key, entry);
  }
}

function sameDate(one: Fingerprint, other: Fingerprint): boolean {
  return one.date !== '' && one.date === other.date;
}

/** An unmatched one of each two entries that are `alike` and alone have some value of `field`. */
function secondListings(
  entries: Entry[],
  unmatched: Entry[],
  field: 'id' | 'link',
  alike: (one: Fingerprint, other: Fingerprint) => boolean,
): Entry[] {
  // In a document of two, a value that both have may be boilerplate.
  if (entries.length <= 2 || unmatched.length === 0) return [];
  const holders = new Map<string, Entry[]>();
  for (const { print } of unmatched) if (print[field] !== '') holders.set(print[field], []);
  for (const entry of entries) holders.get(entry.print[field])?.push(entry);
  const repeats: Entry[] = [];
  for (const [first, second, third] of holders.values()) {
    if (first && second && !third && alike(first.print, second.print)) repeats.push(second.match ? first : second);
  }
  return repeats;
}

/** Drops what is listed again under another date or another id. Two known items stay two. */
function withoutSecondListings(entries: Entry[]): Entry[] {
  const unmatched = entries.filter((entry) => !entry.match);
  const repeats = new Set([
    ...secondListings(entries, unmatched, 'id', sameContent),
    ...secondListings(entries, unmatched, 'link', (one, other) => sameContent(one, other) && sameDate(one, other)),
  ]);
  return repeats.size === 0 ? entries : entries.filter((entry) => !repeats.has(entry));
}

/** Matches each distinct item of the document to at most one known item, surest first. `missing` is the other known. */
export function* matchItems(
  known: KnownItem[],
  seen: SeenItem[],
): Steps<{ entries: Entry[]; missing: Set<KnownItem> }> {
  const byPrint = new EntriesByPrint();
  const distinct: Entry[] = [];
  for (const [index, { print, published }] of seen.entries()) {
    if (byPrint.get(print)) continue;
    const entry = { index, print, published, match: undefined };
    byPrint.add(entry);
    distinct.push(entry);
  }
  yield;

  const missing = new Set<KnownItem>();
  for (const item of known) {
    const entry = byPrint.get(item.print);
    if (entry && !entry.match) entry.match = item;
    else missing.add(item);
  }
  yield;

  const entries = withoutSecondListings(distinct);
  yield;
  const candidates = yield* findCandidates(entries, known, missing);
  if (candidates.length === 0) return { entries, missing };
  const habits = observeHabits(entries, candidates);
  yield;
  const likely = candidates.flatMap((pair) => {
    const rank = sureness(pair, habits);
    return rank === undefined ? [] : [{ pair, rank }];
  });
  yield;
  for (const { pair } of likely.sort((one, other) => other.rank - one.rank)) {
    if (!pair.entry.match && missing.delete(pair.known)) pair.entry.match = pair.known;
  }
  return { entries, missing };
}
