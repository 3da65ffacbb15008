import { DAY_MS } from '../time.js';
import { dateGapMs, sameSlug } from './fingerprint.js';
import { isPresent } from './items.js';
import type { Agreement, Pair } from './pairs.js';
import { CHANGEABLE, CORRECTION_MS, hasChanged, hasOwnWords, resembles, type Trends } from './trends.js';
import { isReparsed } from './upgrade.js';

/** Other text under a known link and title is an edit if dated within this time, and else the next edition. */
const EDIT_MS = 3 * DAY_MS;

interface Rule {
  name: string;
  reason: string;
  /** Whether the listing is a known item. */
  verdict: 'same' | 'new';
  /** Absent where the rule needs no pair: match.ts applies the first two, and reconcile.ts the last two. */
  applies?: (pair: Pair, trends: Trends) => boolean;
}

function count({ link, title, text }: Pair, agreement: Agreement): number {
  return Number(link === agreement) + Number(title === agreement) + Number(text === agreement);
}

/** The known item has just left, while other items stay as they were. */
function leftAlone({ known }: Pair, { oldestUnchanged }: Trends): boolean {
  return isPresent(known) && oldestUnchanged < Infinity;
}

/** The known item has just left while an older one stays, so it did not slide out of the feed's window. */
function leftEarly({ known }: Pair, { oldestUnchanged }: Trends): boolean {
  return isPresent(known) && oldestUnchanged < known.number;
}

/** Surest first. The first rule that applies to a pair decides about it. docs/identity.md has a row for each. */
export const RULES = [
  { name: 'unchanged', verdict: 'same', reason: 'Nothing differs from a version seen before.' },
  { name: 'listed-twice', verdict: 'same', reason: 'The feed lists the same page twice, in the same words.' },
  {
    name: 'reparsed',
    verdict: 'same',
    reason: 'It differs only in what an earlier release of Feedhorn misread.',
    applies: ({ listing, known }) => isReparsed(listing, known),
  },
  {
    name: 'position',
    verdict: 'new',
    reason: 'Its id or link only marks a place in the feed, where another item stood before.',
    applies: (pair, { shifted, isRewritten }) => {
      if (isRewritten) return true;
      const keepsPlace = (shifted.id && pair.id === 'unique') || (shifted.link && pair.link === 'unique');
      return keepsPlace && !hasOwnWords(pair);
    },
  },
  {
    name: 'same-id',
    verdict: 'same',
    reason: 'It kept its id, and something else agrees too.',
    applies: (pair, trends) => {
      const { id, link, title, text, date } = pair;
      if (id !== 'unique') return false;
      if (link === 'unique' || text === 'unique') return true;
      if (title === 'unique') return link !== 'differs' || date !== 'differs';
      return (link === 'shared' || date === 'unique') && leftEarly(pair, trends);
    },
  },
  {
    name: 'same-date',
    verdict: 'same',
    reason: 'It kept its date, and either its text or most of the rest.',
    applies: (pair) =>
      pair.date === 'unique' &&
      (pair.text === 'unique' || count(pair, 'differs') <= Math.min(1, count(pair, 'unique'))),
  },
  {
    name: 'changed-together',
    verdict: 'same',
    reason: 'Several items changed in the same way at once, as when a site is rebuilt or moves.',
    applies: (pair, { changed, shifted }) => {
      const changes = CHANGEABLE.filter((field) => hasChanged(pair, field));
      // An item with a page of its own may be edited at the same time.
      const isExplained = changes.every((field) => changed.has(field) || (field === 'text' && pair.link === 'unique'));
      return isExplained && changes.some((field) => changed.has(field)) && resembles(pair, shifted.link);
    },
  },
  {
    name: 'new-id-and-date',
    verdict: 'new',
    reason: 'It resembles an earlier item, but has a new id and a new date.',
    applies: ({ id, date }) => id === 'differs' && date === 'differs',
  },
  {
    name: 'same-content',
    verdict: 'same',
    reason: 'Its link, title and text are as before, and only its id or only its date changed.',
    applies: (pair, trends) => {
      const { id, link, date, content, listing, known } = pair;
      if (count(pair, 'differs') > 0 || (content !== 'unique' && link !== 'unique')) return false;
      if (id === 'differs') return isPresent(known) && (link === 'unique' || count(pair, 'unique') > 1);
      if (date !== 'differs' || (link === 'unique' && leftAlone(pair, trends))) return true;
      return isPresent(known) && dateGapMs(listing.print, known.print) < CORRECTION_MS;
    },
  },
  {
    name: 'edited',
    verdict: 'same',
    reason: 'It stands in for an item with the same link or the same words.',
    applies: (pair, trends) => {
      const { id, link, title, text, date, listing, known } = pair;
      if (date === 'differs') {
        const isSoon = dateGapMs(listing.print, known.print) < EDIT_MS;
        return isSoon && link === 'unique' && title === 'unique' && leftAlone(pair, trends);
      }
      if (id === 'differs') return link === 'unique' && text === 'unique' && leftAlone(pair, trends);
      if (link === 'unique') return count(pair, 'differs') < 2 || leftAlone(pair, trends);
      if (link !== 'differs') return (title === 'unique' || text === 'unique') && leftEarly(pair, trends);
      return count(pair, 'unique') === 2 && (leftEarly(pair, trends) || sameSlug(listing.print, known.print));
    },
  },
  { name: 'resurfaced', verdict: 'new', reason: 'It turned up at the far end of the feed, over 30 days old.' },
  { name: 'unseen', verdict: 'new', reason: 'It matches no item seen before.' },
] as const satisfies Rule[];

export type RuleName = (typeof RULES)[number]['name'];

/** The first rule that applies to the pair, if any does. */
export function ruleFor(pair: Pair, trends: Trends): (typeof RULES)[number] | undefined {
  return RULES.find((rule: Rule) => rule.applies?.(pair, trends));
}
