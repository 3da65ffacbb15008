import { ARTICLES, CONJUNCTIONS, CONTRASTS, NAME_SUFFIXES, PLACE_PREFIXES, TURNS } from './headline-vocabulary.js';
import { isContent, isName, numbersOf, stemOf, stemsOf, type Word } from './headline-words.js';

/** One headline of two, with the words that the other has too, and those that are its own. Fillers are neither. */
interface Side {
  words: Word[];
  shared: Word[];
  own: Word[];
}

interface Rule {
  name: string;
  /** It is asked both ways round. */
  separates: (one: Side, other: Side) => boolean;
}

const MIN_SHARED_WORDS = 3;
const MIN_SHARE = 0.4;
/** Where each headline has words of its own, they may contradict each other. */
const MIN_SHARE_IF_REWORDED = 0.5;
const NEGATING_PREFIX = /^(?:un|in|im|il|ir|dis|de)/;
const TURN_STEMS = new Set(TURNS.map(stemOf));
const PREFIX_STEMS = new Set(PLACE_PREFIXES.map(stemOf));
const SUFFIX_STEMS = new Set(NAME_SUFFIXES.map(stemOf));
const CONTRAST_STEMS = CONTRASTS.map((poles) => poles.map((words) => new Set([...words, ...words.map(stemOf)])));

/** Jaccard's index, in which a name that only one headline has counts twice, unless its capital only opens the headline. */
function sharesLittle(one: Side, other: Side): boolean {
  const own = [...one.own, ...other.own];
  const names = own.filter((word) => isName(word) && word !== one.words[0] && word !== other.words[0]);
  const share = one.shared.length / (one.shared.length + own.length + names.length);
  const isReworded = one.own.length > 0 && other.own.length > 0;
  return one.shared.length < MIN_SHARED_WORDS || share < (isReworded ? MIN_SHARE_IF_REWORDED : MIN_SHARE);
}

/** "South Sudan" against "Sudan", "Sachsen-Anhalt" against "Sachsen", or "Kent and Essex" against "Kent". */
function extendsName({ words, shared, own }: Side): boolean {
  const isNameIn = (group: Word[], word?: Word): boolean => word?.kind === 'name' && group.includes(word);
  return words.some((word, at) => {
    if (CONJUNCTIONS.has(word.stem)) return isNameIn(shared, words[at - 1]) && isNameIn(own, words[at + 1]);
    const [previous, next] = [words.slice(0, at).findLast(isContent), words.slice(at + 1).find(isContent)];
    const leads = PREFIX_STEMS.has(word.stem) || words[at + 1]?.isJoined === true;
    const follows = SUFFIX_STEMS.has(word.stem) || word.isJoined === true;
    return isNameIn(own, word) && ((follows && isNameIn(shared, previous)) || (leads && isNameIn(shared, next)));
  });
}

/** "Twelve men" against "A man". */
function countsMore(one: Side, other: Side): boolean {
  const single = stemsOf(other.words.filter((_word, at) => ARTICLES.has(other.words[at - 1]?.stem ?? '')));
  return one.words.some(
    (word, at) => word.kind === 'number' && word.stem !== '1' && single.includes(one.words[at + 1]?.stem ?? ''),
  );
}

function stemsOnlyIn(one: Side, other: Side): string[] {
  const others = stemsOf(other.words);
  return [...stemsOf(one.own), ...stemsOf(one.words).filter((stem) => !others.includes(stem))];
}

function hasOpposite(one: Side, other: Side): boolean {
  const [ones, others] = [stemsOnlyIn(one, other), stemsOnlyIn(other, one)];
  const isAtOdds = (poles: Set<string>[]): boolean => {
    const taken = poles.find((pole) => ones.some((stem) => pole.has(stem)));
    return taken !== undefined && poles.some((pole) => pole !== taken && others.some((stem) => pole.has(stem)));
  };
  const isNegated = (stem: string): boolean =>
    NEGATING_PREFIX.test(stem) && others.includes(stem.replace(NEGATING_PREFIX, ''));
  return CONTRAST_STEMS.some(isAtOdds) || ones.some(isNegated);
}

/** Whether two names have changed places around a third word, as in "Spain beats Italy" and "Italy beats Spain". */
function hasSwap(one: Side, other: Side): boolean {
  const [ones, others] = [stemsOf(one.words), stemsOf(other.words)];
  const isOnceIn = (stems: string[], stem: string): boolean => stems.filter((each) => each === stem).length === 1;
  const places = one.words
    .filter(({ stem }) => isOnceIn(ones, stem) && isOnceIn(others, stem) && !CONJUNCTIONS.has(stem))
    .map((word) => ({ word, place: others.indexOf(word.stem) }));
  return places.some(
    (middle, at) =>
      places.slice(0, at).some(({ word, place }) => isName(word) && place > middle.place) &&
      places.slice(at + 1).some(({ word, place }) => isName(word) && place < middle.place),
  );
}

/** Two headlines are the same unless one of these keeps them apart. */
export const RULES: Rule[] = [
  { name: 'little-shared', separates: sharesLittle },
  {
    name: 'other-number',
    separates: (one, other) => new Set([numbersOf(one.words), numbersOf(other.words), '']).size > 2,
  },
  { name: 'more-than-one', separates: countsMore },
  { name: 'other-name', separates: (one, other) => one.own.some(isName) && other.own.some(isName) },
  { name: 'longer-name', separates: extendsName },
  { name: 'turned', separates: (one) => one.own.some((word) => TURN_STEMS.has(word.stem)) },
  { name: 'opposite', separates: hasOpposite },
  { name: 'swapped', separates: hasSwap },
];

/** Joins neighbours that the other headline writes as one word: "Bahn-Streik" and "Bahnstreik". */
function joinAsIn(words: Word[], other: Word[]): Word[] {
  const stems = stemsOf(other.filter((word) => word.kind !== 'number'));
  return words.reduce<Word[]>((joined, word) => {
    const last = joined.at(-1);
    const stem = stemOf(`${last?.stem ?? ''}${word.stem}`);
    return last && isContent(last) && stems.includes(stem) && stem !== last.stem
      ? joined.with(-1, { ...last, stem })
      : [...joined, word];
  }, []);
}

function sideOf(words: Word[], other: Word[]): Side {
  const unmatched = stemsOf(other);
  const side: Side = { words, shared: [], own: [] };
  for (const word of words.filter(isContent)) {
    const at = unmatched.indexOf(word.stem);
    if (at >= 0) unmatched.splice(at, 1);
    (at >= 0 ? side.shared : side.own).push(word);
  }
  return side;
}

export function sidesOf(one: Word[], other: Word[]): [Side, Side] {
  const [ones, others] = [joinAsIn(one, other), joinAsIn(other, one)];
  return [sideOf(ones, others), sideOf(others, ones)];
}
