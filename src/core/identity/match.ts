import { findCandidates } from './candidates.js';
import { samePrint, wholeKey, type Fingerprint } from './fingerprint.js';
import { observeHabits } from './habits.js';
import type { Entry, KnownItem, SeenItem, Steps } from './items.js';
import { findSecondListings } from './listings.js';
import { sureness } from './verdict.js';

function leadingKey({ id, link, title, text }: Fingerprint): string {
  return id || link || title || text;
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

  const repeats = findSecondListings(distinct);
  for (const { match } of repeats) if (match) missing.add(match);
  const entries = repeats.size === 0 ? distinct : distinct.filter((entry) => !repeats.has(entry));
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
