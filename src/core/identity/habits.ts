import { isEqual, type Agreement, type Candidate } from './candidates.js';
import type { Entry } from './items.js';

/** Whether a field mostly stayed or mostly changed on the items that are plainly the same as before. */
export type Habit = 'steady' | 'churning' | 'untested';

/** What the document as a whole says about how far each field can be trusted. */
export interface Habits {
  id: Habit;
  link: Habit;
  date: Habit;
  /** The document has one item, so nothing shows which of its values are boilerplate. */
  lone: boolean;
  /** None of its three or more items is plainly a known one. */
  rotated: boolean;
  /** The number of the oldest known item that is still in the document. */
  oldestKept: number;
}

/** How many items must change a field at once to make it a habit. Two recurring notices may well get new links. */
const MIN_CHANGES = { id: 2, date: 2, link: 3 };

export function countContent({ link, title, text }: Candidate, agreement: Agreement): number {
  return Number(link === agreement) + Number(title === agreement) + Number(text === agreement);
}

function isPlainlySame(pair: Candidate): boolean {
  if (pair.title === 'differs' || pair.text === 'differs') return pair.id === 'own' && pair.link === 'own';
  if (pair.link === 'differs') return countContent(pair, 'own') === 2 || (pair.date === 'own' && isEqual(pair.title));
  return pair.ownContent || pair.date === 'own' || countContent(pair, 'own') > 0;
}

/** Its id is all that ties it to a known item, as when ids count positions and the whole window has moved on. */
function onlyKeepsId(pair: Candidate): boolean {
  return pair.id === 'own' && pair.date !== 'own' && countContent(pair, 'own') === 0 && !pair.ownContent;
}

export function observeHabits(entries: Entry[], candidates: Candidate[]): Habits {
  const kept = { id: 0, link: 0, date: 0 };
  const changed = { id: 0, link: 0, date: 0 };
  let oldestKept = Infinity;
  const witnesses = new Map<Entry, Candidate>();
  const reusingIds = new Set<Entry>();
  for (const pair of candidates) {
    if (!witnesses.has(pair.entry) && isPlainlySame(pair)) witnesses.set(pair.entry, pair);
    if (onlyKeepsId(pair) && countContent(pair, 'differs') > 0) reusingIds.add(pair.entry);
  }
  const fields = ['id', 'link', 'date'] as const;
  for (const entry of entries) {
    const known = entry.match ?? witnesses.get(entry)?.known;
    if (!known) continue;
    oldestKept = Math.min(oldestKept, known.number);
    for (const field of fields) {
      if (entry.print[field] === '' || known.print[field] === '') continue;
      (entry.print[field] === known.print[field] ? kept : changed)[field]++;
    }
  }
  if (kept.id === 0) changed.id += reusingIds.size;
  const habit = (field: (typeof fields)[number]): Habit => {
    if (changed[field] > kept[field] && changed[field] >= MIN_CHANGES[field]) return 'churning';
    return kept[field] > 0 ? 'steady' : 'untested';
  };
  return {
    id: habit('id'),
    link: habit('link'),
    date: habit('date'),
    lone: entries.length === 1,
    rotated: entries.length > 2 && oldestKept === Infinity,
    oldestKept,
  };
}
