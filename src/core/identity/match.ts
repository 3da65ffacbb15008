import { findCandidates } from './candidates.js';
import { sameContent, type Fingerprint } from './fingerprint.js';
import { observeHabits } from './habits.js';
import type { Entry, KnownItem, SeenItem } from './items.js';
import { sureness } from './verdict.js';

function wholeKey({ id, link, title, text, date }: Fingerprint): string {
  return [id, link, title, text, date].join();
}

/** The later of each two entries that alone have some value of `field`, where `alike` holds for them. */
function secondListings(
  entries: Entry[],
  field: 'id' | 'link',
  alike: (one: Fingerprint, other: Fingerprint) => boolean,
): Entry[] {
  const firsts = new Map<string, Entry>();
  const seconds = new Map<string, Entry | undefined>();
  for (const entry of entries) {
    const value = entry.print[field];
    if (value === '') continue;
    const first = firsts.get(value);
    if (!first) firsts.set(value, entry);
    else seconds.set(value, !seconds.has(value) && alike(first.print, entry.print) ? entry : undefined);
  }
  // A value that the whole document has is boilerplate.
  return firsts.size > 1 ? [...seconds.values()].filter((entry) => entry !== undefined) : [];
}

/** Drops what is listed again under another date or another id. */
function withoutSecondListings(entries: Entry[]): Entry[] {
  const repeats = new Set([
    ...secondListings(entries, 'id', sameContent),
    ...secondListings(
      entries,
      'link',
      (one, other) => sameContent(one, other) && !!one.date && one.date === other.date,
    ),
  ]);
  return repeats.size === 0 ? entries : entries.filter((entry) => !repeats.has(entry));
}

/** Matches each distinct item of the document to at most one known item, surest first. `missing` is the rest of those. */
export function matchItems(known: KnownItem[], seen: SeenItem[]): { entries: Entry[]; missing: Set<KnownItem> } {
  const byPrint = new Map<string, Entry>();
  for (const [index, { print, published }] of seen.entries()) {
    const key = wholeKey(print);
    if (!byPrint.has(key)) byPrint.set(key, { index, print, published, match: undefined });
  }
  const entries = withoutSecondListings([...byPrint.values()]);
  if (entries.length < byPrint.size) {
    byPrint.clear();
    for (const entry of entries) byPrint.set(wholeKey(entry.print), entry);
  }

  const missing = new Set<KnownItem>();
  for (const item of known) {
    const entry = byPrint.get(wholeKey(item.print));
    if (entry && !entry.match) entry.match = item;
    else missing.add(item);
  }

  const candidates = findCandidates(entries, known, missing);
  if (candidates.length === 0) return { entries, missing };
  const habits = observeHabits(entries, candidates);
  const likely = candidates.flatMap((pair) => {
    const rank = sureness(pair, habits);
    return rank === undefined ? [] : [{ pair, rank }];
  });
  for (const { pair } of likely.sort((one, other) => other.rank - one.rank)) {
    if (!pair.entry.match && missing.delete(pair.known)) pair.entry.match = pair.known;
  }
  return { entries, missing };
}
