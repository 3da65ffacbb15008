import { DAY_MS } from '../time.js';
import { printedDate } from './fingerprint.js';
import type { Entry, KnownItem } from './items.js';

const OLD_AFTER_MS = 30 * DAY_MS;
/** Earlier dates are what a missing date turns into: year 1, 1900 or 1970. */
const EARLIEST_DATE = Date.UTC(1971, 0);
/** A wrong time zone puts a date less than this far ahead, and leaves the order right. */
const MAX_AHEAD_MS = DAY_MS;
/** So many old items make an archive: where no known item is left, and between known items. */
const MIN_ARCHIVE_ALONE = 3;
const MIN_ARCHIVE_BETWEEN = 11;

function usable(date: number | undefined, now: number): number | undefined {
  return date !== undefined && date >= EARLIEST_DATE && date <= now + MAX_AHEAD_MS ? date : undefined;
}

function usableDates(entries: Entry[], now: number): number[] {
  return entries.map((entry) => usable(entry.published, now)).filter((date) => date !== undefined);
}

/** How many more steps go up than down. */
function rise(values: number[]): number {
  return values.reduce((sum, value, index) => sum + Math.sign(value - (values[index - 1] ?? value)), 0);
}

function listsOldestFirst(entries: Entry[], now: number): boolean {
  const matched = entries.filter((entry) => entry.match);
  const matchedRise = rise(usableDates(matched, now));
  if (matchedRise !== 0) return matchedRise > 0;
  const wholeRise = rise(usableDates(entries, now));
  // One step up may be one wrong date.
  if (wholeRise < 0 || wholeRise > 1) return wholeRise > 0;
  const grewAtTheEnd = entries[0]?.match !== undefined && entries.at(-1)?.match === undefined;
  return grewAtTheEnd;
}

/** The entries from the document's old end to its new end. */
export function fromOldEnd(entries: Entry[], now: number): Entry[] {
  return listsOldestFirst(entries, now) ? entries : entries.toReversed();
}

/** Sorts the entries with usable dates among themselves. The others keep their places. */
export function byDate(entries: Entry[], now: number): Entry[] {
  const isDated = (entry: Entry): boolean => usable(entry.published, now) !== undefined;
  const dated = entries.filter(isDated).sort((one, other) => (one.published ?? 0) - (other.published ?? 0));
  let next = 0;
  return entries.map((entry) => (isDated(entry) ? (dated[next++] ?? entry) : entry));
}

/** The unmatched entries that came up from the feed's past. `entries` start at the old end. */
export function findResurfaced(entries: Entry[], known: KnownItem[], now: number): Set<Entry> {
  const aged = (entry: Entry, limit: number): boolean => !entry.match && (usable(entry.published, now) ?? now) < limit;
  if (!entries.some((entry) => aged(entry, now - OLD_AFTER_MS))) return new Set();

  const knownDates = known.map((item) => usable(printedDate(item.print), now)).filter((date) => date !== undefined);
  const first = entries.findIndex((entry) => entry.match);
  if (first < 0) {
    const limit = knownDates.reduce((oldest, date) => Math.min(oldest, date), now - OLD_AFTER_MS);
    const archive = entries.filter((entry) => aged(entry, limit));
    return new Set(new Set(usableDates(archive, now)).size >= MIN_ARCHIVE_ALONE ? archive : []);
  }

  // Whatever is as late as the latest known item is news, even in a feed whose clock runs years behind.
  const latest = knownDates.reduce((newest, date) => Math.max(newest, date), knownDates[0] ?? now);
  const limit = Math.min(latest, now - OLD_AFTER_MS);
  const last = entries.findLastIndex((entry) => entry.match);
  const beyond = entries.slice(0, first).filter((entry) => aged(entry, limit));
  const between = entries.slice(first, last).filter((entry) => aged(entry, limit));
  return new Set(between.length >= MIN_ARCHIVE_BETWEEN ? beyond.concat(between) : beyond);
}
