import { HOUR_MS } from '../time.js';
import { isEqual, type Agreement, type Candidate } from './candidates.js';
import { printedDate } from './fingerprint.js';
import { countContent, type Habits } from './habits.js';

/** A date that moves by less than this suggests a correction; by more, the next edition. */
const CORRECTION_WINDOW_MS = 12 * HOUR_MS;

interface Evidence extends Pick<Candidate, 'id' | 'link' | 'text' | 'date' | 'ownContent' | 'ownDatedContent'> {
  /** How many of link, title and text are the pair's own, are common and differ. */
  own: number;
  common: number;
  differing: number;
  /** The known item was in the previous document. */
  present: boolean;
  /** It also left while older items stayed, so it did not just slide out of the window. */
  replaced: boolean;
  /** Its date moved only a little. In a feed of one item, nothing came in between either. */
  justRedated: boolean;
}

/** Sets aside the changes that the whole document went through. */
function discountChurn(pair: Candidate, habits: Habits): Candidate {
  const discount = (field: 'link' | 'date'): Agreement =>
    habits[field] === 'churning' && pair[field] === 'differs' ? 'unknown' : pair[field];
  const isFormerId = pair.id === 'own' && pair.version.id !== pair.known.print.id;
  const idCounts =
    (pair.id === 'own' && pair.link === 'own') || (habits.id !== 'churning' && (!isFormerId || pair.ownContent));
  const sameWords = pair.title === 'own' && pair.text === 'own';
  return {
    ...pair,
    id: idCounts ? pair.id : 'unknown',
    link: sameWords ? discount('link') : pair.link,
    date: discount('date'),
  };
}

function weigh(pair: Candidate, habits: Habits): Evidence {
  const { id, link, text, date, ownContent, ownDatedContent, known } = pair;
  const present = known.absentSince === undefined;
  return {
    id,
    link,
    text,
    date,
    ownContent,
    ownDatedContent,
    own: countContent(pair, 'own'),
    common: countContent(pair, 'common'),
    differing: countContent(pair, 'differs'),
    present,
    replaced: present && known.number > habits.oldestKept,
    justRedated:
      (present || !habits.lone) &&
      Math.abs(printedDate(pair.entry.print) - printedDate(pair.version)) < CORRECTION_WINDOW_MS,
  };
}

/** Ids get reused, so something else must bear one out. */
function isSameUnderId(evidence: Evidence, habits: Habits): boolean {
  const { link, date, own, common, differing, present, replaced } = evidence;
  if (link === 'own' || differing === 0) return true;
  if (own > 0) return differing === 1 || date === 'own' || (present && !habits.lone);
  if (date === 'own') return differing === 1 || link === 'common' || habits.id === 'steady';
  if (common === 0 || (habits.rotated && differing > 1)) return false;
  return link === 'differs' ? replaced && date !== 'differs' : present;
}

/** Link, title and text are as before: the same item, unless the same thing has happened again. */
function isSameUnedited(evidence: Evidence, habits: Habits): boolean {
  const { id, link, date, present, replaced, justRedated } = evidence;
  if (isEqual(date) && (date === 'own' || evidence.ownDatedContent)) return true;
  if (evidence.own === 0 && !evidence.ownContent) return false;
  if (id !== 'differs') {
    return date !== 'differs' || link === 'own' || replaced || (justRedated && habits.date !== 'steady');
  }
  const idsMayChange = habits.id !== 'steady' && (present || !habits.lone);
  if (date === 'differs') return idsMayChange && (link === 'own' || justRedated);
  return idsMayChange || link === 'own' || present;
}

/** An edit where no id vouches for it. */
function isSameEdited(evidence: Evidence, habits: Habits): boolean {
  const { id, link, text, date, own, common, differing, present, replaced, justRedated } = evidence;
  const amongOthers = present && !habits.lone;
  if (date === 'own') {
    if (differing === 1) return own + common > 0;
    return own > 0 && (amongOthers || (link === 'own' && id !== 'differs'));
  }
  if (date === 'differs') return link === 'own' && id !== 'differs' && (replaced || (justRedated && differing === 1));
  if (link === 'differs') return own === 2 && amongOthers;
  if (id === 'differs') {
    const idsMayChange = habits.id === 'untested' && habits.oldestKept < Infinity;
    return link === 'own' && differing === 1 && (replaced || (amongOthers && (text === 'own' || idsMayChange)));
  }
  if (link === 'own') return own === 2 || amongOthers;
  return own > 0 && replaced;
}

const WEIGHTS: Record<Agreement, number> = { own: 3, common: 1, unknown: 0, differs: -1 };

/** How sure it is that the pair is one item: higher is surer. Undefined where they count as two. */
export function sureness(candidate: Candidate, habits: Habits): number | undefined {
  const pair = discountChurn(candidate, habits);
  const evidence = weigh(pair, habits);
  if (evidence.own + evidence.common === 0 && pair.id !== 'own') return undefined;
  const isSame = pair.id === 'own' ? isSameUnderId : evidence.differing === 0 ? isSameUnedited : isSameEdited;
  if (!isSame(evidence, habits)) return undefined;
  return WEIGHTS[pair.id] + 2 * WEIGHTS[pair.link] + WEIGHTS[pair.title] + WEIGHTS[pair.text] + WEIGHTS[pair.date];
}
