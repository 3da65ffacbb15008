import { countContent, isEqual, type Agreement, type Candidate } from './candidates.js';
import { dateGapMs, sameHost, sameSlug } from './fingerprint.js';
import { CORRECTION_WINDOW_MS, hasOwnWords, isNamesake, type Habits } from './habits.js';
import { EDIT_WINDOW_MS } from './items.js';

interface Evidence {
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
  const discount = (field: 'link' | 'text' | 'date'): Agreement =>
    habits[field] === 'churning' && pair[field] === 'differs' ? 'unknown' : pair[field];
  const isFormerId = pair.id === 'own' && pair.version.id !== pair.known.print.id;
  const idCounts =
    (pair.id === 'own' && pair.link === 'own') || (habits.id !== 'churning' && (!isFormerId || pair.ownContent));
  const namesake = isNamesake(pair);
  const sameWords = pair.title === 'own' && pair.text === 'own';
  return {
    ...pair,
    id: idCounts ? pair.id : 'unknown',
    link: namesake || sameWords ? discount('link') : pair.link,
    text: namesake ? discount('text') : pair.text,
    date: discount('date'),
  };
}

/** Links pass from item to item, and this pair has little else in common. */
function onlyKeepsPlace(pair: Candidate, habits: Habits): boolean {
  const sameLink = isEqual(pair.link) && pair.entry.print.link === pair.version.link;
  return habits.link === 'churning' && sameLink && countContent(pair, 'differs') > 0 && !hasOwnWords(pair);
}

function weigh(pair: Candidate, habits: Habits): Evidence {
  const present = pair.known.absentSince === undefined;
  return {
    own: countContent(pair, 'own'),
    common: countContent(pair, 'common'),
    differing: countContent(pair, 'differs'),
    present,
    replaced: present && pair.known.number > habits.oldestKept,
    justRedated: (present || !habits.lone) && dateGapMs(pair.entry.print, pair.version) < CORRECTION_WINDOW_MS,
  };
}

/** Ids get reused, so something else must bear one out. */
function isSameUnderId({ link, text, date }: Candidate, evidence: Evidence, habits: Habits): boolean {
  const { own, common, differing, present, replaced, justRedated } = evidence;
  if (link === 'own' || differing === 0) return true;
  // A title alone is weak evidence, since titles recur.
  const mayBeEdit = text === 'own' || date !== 'differs' || justRedated;
  if (own > 0) return differing === 1 || date === 'own' || (mayBeEdit && present && !habits.lone);
  if (date === 'own') return differing === 1 || common > 0 || habits.id === 'steady';
  const isNextEdition = habits.rotated || (habits.lone && date === 'differs' && !justRedated);
  if (common === 0 || (isNextEdition && differing > 1)) return false;
  return link === 'differs' ? replaced && date !== 'differs' : present;
}

/** Link, title and text are as before: the same item, unless the same thing has happened again. */
function isSameUnedited(pair: Candidate, evidence: Evidence, habits: Habits): boolean {
  const { id, link, date } = pair;
  const { own, present, replaced, justRedated } = evidence;
  if (isEqual(date) && (date === 'own' || pair.ownDatedContent)) return true;
  if (own === 0 && !pair.ownContent) return false;
  if (id !== 'differs') {
    return date !== 'differs' || link === 'own' || replaced || (justRedated && habits.date !== 'steady');
  }
  const idsMayChange = habits.id !== 'steady' && (present || !habits.lone);
  if (date === 'differs') return idsMayChange && (link === 'own' || justRedated);
  return idsMayChange || link === 'own' || present;
}

/** A new link that no id vouches for: the item moved, or a look-alike took its place. */
function isSameRelinked(pair: Candidate, evidence: Evidence, habits: Habits): boolean {
  const { id, text, date, entry, version } = pair;
  const { own, common, differing, present, replaced } = evidence;
  if (date === 'own') return differing === 1 ? own + common > 0 : text === 'own' && replaced;
  if (date === 'differs' || own < 2 || !present) return false;
  if (id !== 'differs') return !habits.lone || sameSlug(entry.print, version);
  const idIsLink = entry.print.id === entry.print.link;
  return idIsLink ? replaced || sameSlug(entry.print, version) : habits.id === 'untested' && !habits.lone;
}

/** Other words that no id vouches for. */
function isSameEdited(pair: Candidate, evidence: Evidence, habits: Habits): boolean {
  const { id, link, title, text, date } = pair;
  const { own, common, differing, present, replaced } = evidence;
  const amongOthers = present && !habits.lone;
  const othersStay = amongOthers && habits.oldestKept < Infinity;
  if (date === 'own') return differing === 1 ? own + common > 0 : own > 0 && amongOthers;
  if (date === 'differs') {
    const keepsName = link === 'own' && id !== 'differs' && (title === 'own' || (title !== 'differs' && replaced));
    return keepsName && othersStay && dateGapMs(pair.entry.print, pair.version) < EDIT_WINDOW_MS;
  }
  if (id === 'differs') {
    const idsMayChange = habits.id === 'untested' && othersStay;
    return link === 'own' && differing === 1 && (replaced || idsMayChange || (amongOthers && text === 'own'));
  }
  if (link === 'own') return own === 2 || amongOthers;
  return own > 0 && replaced;
}

function isSame(pair: Candidate, habits: Habits): boolean {
  const evidence = weigh(pair, habits);
  if (onlyKeepsPlace(pair, habits)) return false;
  if (pair.id === 'own') return isSameUnderId(pair, evidence, habits);
  if (evidence.own + evidence.common === 0) return false;
  if (evidence.differing === 0) return isSameUnedited(pair, evidence, habits);
  return (pair.link === 'differs' ? isSameRelinked : isSameEdited)(pair, evidence, habits);
}

/** A notice that recurs, such as "The API is down", has the words of an earlier one but an id of its own. */
function isRecurrence(pair: Candidate, habits: Habits): boolean {
  const { id, link, date, entry, version } = pair;
  const isMoved =
    link === 'differs' && (pair.takesLink || sameSlug(entry.print, version) || !sameHost(entry.print, version));
  if (id !== 'differs' || link === 'own' || date === 'own' || isMoved) return false;
  if (link === 'differs' && date === 'differs') return true;
  const isMuchLater = dateGapMs(entry.print, version) >= CORRECTION_WINDOW_MS;
  return countContent(pair, 'own') < 2 && (habits.id === 'steady' || isMuchLater);
}

const WEIGHTS: Record<Agreement, number> = { own: 3, common: 1, unknown: 0, differs: -1 };

/** How sure it is that the pair is one item: higher is surer. Undefined where they count as two. */
export function sureness(candidate: Candidate, habits: Habits): number | undefined {
  const pair = discountChurn(candidate, habits);
  if (isRecurrence(candidate, habits) || !isSame(pair, habits)) return undefined;
  return WEIGHTS[pair.id] + 2 * WEIGHTS[pair.link] + WEIGHTS[pair.title] + WEIGHTS[pair.text] + WEIGHTS[pair.date];
}
