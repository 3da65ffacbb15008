import { HOUR_MS } from '../time.js';
import { countContent, isEqual, type Candidate } from './candidates.js';
import { dateGapMs, sameHost, sameOpening, sameSlug } from './fingerprint.js';
import type { Entry } from './items.js';

/** Whether a field mostly stayed or mostly changed on the items that are plainly the same as before. */
export type Habit = 'steady' | 'churning' | 'untested';

/** What the document as a whole says about how far each field can be trusted. */
export interface Habits {
  id: Habit;
  link: Habit;
  text: Habit;
  date: Habit;
  /** The document has one item, so nothing shows which of its values are boilerplate. */
  lone: boolean;
  /** None of its three or more items is plainly a known one. */
  rotated: boolean;
  /** The number of the oldest known item that is still in the document. */
  oldestKept: number;
}

/** A date that moves by less than this suggests a correction; by more, the next edition. */
export const CORRECTION_WINDOW_MS = 12 * HOUR_MS;
/** So many items make a pattern where each changed slightly, and where they may be recurring notices. */
const MIN_SLIGHT_CHANGES = 2;
const MIN_CHANGES = 3;

export function hasOwnWords({ title, text }: Candidate): boolean {
  return title === 'own' || (text === 'own' && title !== 'differs');
}

function keepsSlug({ link, entry, version }: Candidate): boolean {
  return link !== 'differs' || sameSlug(entry.print, version);
}

function keepsOpening({ text, entry, version }: Candidate): boolean {
  return text !== 'differs' || sameOpening(entry.print, version);
}

/** It bears the name of an item of the previous document, and something suggests that it is no next edition. */
export function isNamesake(pair: Candidate): boolean {
  const { link, title, text, date, entry, version } = pair;
  const named = title === 'own' || (link === 'own' && title !== 'differs' && keepsOpening(pair));
  if (!named || pair.known.absentSince !== undefined) return false;
  if (date === 'own') return true;
  const similarLink = link === 'own' || pair.takesLink || (link === 'differs' && keepsSlug(pair));
  const similarText = text === 'own' || (text === 'differs' && keepsOpening(pair));
  const moved = link === 'differs' && !sameHost(entry.print, version);
  const muchLater = dateGapMs(entry.print, version) >= CORRECTION_WINDOW_MS;
  return (similarLink || similarText || moved) && (!muchLater || (keepsSlug(pair) && keepsOpening(pair)));
}

function isPlainlySame(pair: Candidate): boolean {
  if (pair.title === 'differs' || pair.text === 'differs') return pair.id === 'own' && pair.link === 'own';
  if (pair.link === 'differs') return countContent(pair, 'own') === 2 || (pair.date === 'own' && isEqual(pair.title));
  return pair.ownContent || pair.date === 'own' || countContent(pair, 'own') > 0;
}

/** Its id is all that ties it to a known item, as when ids count positions and the whole window has moved on. */
function onlyKeepsId(pair: Candidate): boolean {
  const hasOwn = pair.date === 'own' || countContent(pair, 'own') > 0;
  return pair.id === 'own' && !hasOwn && countContent(pair, 'differs') > 0;
}

function countEntries(pairs: Candidate[]): number {
  return new Set(pairs.map(({ entry }) => entry)).size;
}

/** One namesake may be chance. Several at once are the same items, rebuilt. */
function findRebuilt(candidates: Candidate[]): Candidate[] {
  const namesakes = candidates.filter(isNamesake);
  if (countEntries(namesakes) >= MIN_CHANGES) return namesakes;
  const slight = namesakes.filter((pair) => keepsSlug(pair) && (pair.date !== 'differs' || keepsOpening(pair)));
  return countEntries(slight) >= MIN_SLIGHT_CHANGES ? slight : [];
}

export function observeHabits(entries: Entry[], candidates: Candidate[]): Habits {
  // Where links pass from item to item, as when they count positions, only words show which item is which.
  const linksShift = candidates.some((pair) => pair.takesLink && hasOwnWords(pair));
  const credible = linksShift ? candidates.filter(hasOwnWords) : candidates;
  const witnesses = new Map<Entry, Candidate>();
  for (const pair of [...credible.filter(isPlainlySame), ...findRebuilt(credible)]) {
    if (!witnesses.has(pair.entry)) witnesses.set(pair.entry, pair);
  }

  const kept = { id: 0, link: 0, text: 0, date: 0 };
  const changed = { ...kept };
  const fields = ['id', 'link', 'text', 'date'] as const;
  let oldestKept = Infinity;
  for (const entry of entries) {
    const known = entry.match ?? witnesses.get(entry)?.known;
    if (!known) continue;
    oldestKept = Math.min(oldestKept, known.number);
    for (const field of fields) {
      if (entry.print[field] === '' || known.print[field] === '') continue;
      (entry.print[field] === known.print[field] ? kept : changed)[field]++;
    }
  }
  if (kept.id === 0) changed.id += countEntries(candidates.filter(onlyKeepsId));

  const habit = (field: (typeof fields)[number], minChanges = MIN_SLIGHT_CHANGES): Habit => {
    if (changed[field] > kept[field] && changed[field] >= minChanges) return 'churning';
    return kept[field] > 0 ? 'steady' : 'untested';
  };
  const linksChangeSlightly = entries.length > 2 && [...witnesses.values()].every(keepsSlug);
  return {
    id: habit('id'),
    link: habit('link', linksShift ? 1 : linksChangeSlightly ? MIN_SLIGHT_CHANGES : MIN_CHANGES),
    text: habit('text'),
    date: habit('date'),
    lone: entries.length === 1,
    rotated: entries.length > 2 && oldestKept === Infinity,
    oldestKept,
  };
}
