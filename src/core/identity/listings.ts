import { dateGapMs, sameContent } from './fingerprint.js';
import { EDIT_WINDOW_MS, type Entry } from './items.js';

/** The entries that share a value of `field`, where one of them is unmatched. */
function groupsBy(field: 'id' | 'link', entries: Entry[]): Entry[][] {
  const holders = new Map<string, Entry[]>();
  for (const { print, match } of entries) if (!match && print[field] !== '') holders.set(print[field], []);
  if (holders.size === 0) return [];
  for (const entry of entries) holders.get(entry.print[field])?.push(entry);
  // A value that the whole document has is boilerplate.
  return [...holders.values()].filter(({ length }) => length > 1 && length < entries.length);
}

/** The latest listing, or the known one where that reads the same. */
function chooseListing(group: Entry[]): Entry {
  const latest = group.reduce((best, entry) => ((entry.published ?? 0) > (best.published ?? 0) ? entry : best));
  return group.find(({ match, print }) => match && sameContent(print, latest.print)) ?? latest;
}

function listsOneItem(group: Entry[], { print: chosen }: Entry): boolean {
  // Two known items stay two.
  if (group.filter(({ match }) => match).length > 1) return false;
  return group.every(({ print }) => {
    const sameId = print.id !== '' && print.id === chosen.id;
    const sameDate = print.date !== '' && print.date === chosen.date;
    if (group.length === 2 && sameContent(print, chosen)) return print === chosen || sameId || sameDate;
    const sameName = print.link === chosen.link && print.title === chosen.title && print.link + print.title !== '';
    return sameId && sameName && !(dateGapMs(print, chosen) >= EDIT_WINDOW_MS);
  });
}

/** The entries that list an item of the document again: under another id, another date or with other words. */
export function findSecondListings(entries: Entry[]): Set<Entry> {
  const repeats = new Set<Entry>();
  for (const group of [...groupsBy('id', entries), ...groupsBy('link', entries)]) {
    const chosen = chooseListing(group);
    if (!listsOneItem(group, chosen)) continue;
    for (const entry of group) if (entry !== chosen) repeats.add(entry);
  }
  return repeats;
}
