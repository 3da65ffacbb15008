import { RULES, sidesOf } from './headline-rules.js';
import { isContent, isName, numbersOf, readWords, stemsOf, type Word } from './headline-words.js';
import { splitOutlet } from './outlets.js';

export { splitOutlet };

export interface Headline {
  words: Word[];
}

/** A longer title is the whole text of a post. */
const MAX_TITLE_LENGTH = 400;
const MIN_WORDS = 3;
const MAX_KEYS = 16;
/** Words whose pairs are keys: four make six keys, and three leave room for those with numbers. */
const PAIRED_WORDS = { withoutNumbers: 4, withNumbers: 3 };
const WORDS_WITH_NUMBERS = 4;
const CONTRADICTIONS = RULES.filter(({ name }) => name !== 'little-shared');

/** Reads a title for comparing, unless it says too little to tell its story from another. */
export function readHeadline(title: string, names?: string[]): Headline | undefined {
  if (title.length > MAX_TITLE_LENGTH) return undefined;
  const words = readWords(splitOutlet(title, names).text);
  return words.filter(isContent).length < MIN_WORDS ? undefined : { words };
}

function areSeparated(one: Headline, other: Headline, rules: typeof RULES): boolean {
  const [first, second] = sidesOf(one.words, other.words);
  return rules.some((rule) => rule.separates(first, second) || rule.separates(second, first));
}

/** This is not transitive: "Storm warning issued" is the same as that for Kent, and as that for Essex. */
export function isSameHeadline(one: Headline, other: Headline): boolean {
  return !areSeparated(one, other, RULES);
}

/** Whether more keeps them apart than that they are worded differently. */
export function areAtOdds(one: Headline, other: Headline): boolean {
  return areSeparated(one, other, CONTRADICTIONS);
}

function hash(text: string, seed = 0): number {
  let value = Math.imul(seed + 1, 0x85ebca6b);
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ (value >>> 15) ^ text.charCodeAt(at), 0x9e3779b1);
  return value >>> 0;
}

/**
 * Keys for an index, of which the same headlines nearly always share one. They come in three kinds, each stricter than
 * the last and more than all before it, so that a true match outranks headlines that only fill the same template:
 * pairs of the words with the lowest hashes (prefix filtering), the numbers with a word, and all numbers and names with
 * a word. The word is chosen by MinHash.
 */
export function headlineKeys({ words }: Headline): string[] {
  const stems = [...new Set(stemsOf(words.filter((word) => isName(word) || word.kind === 'plain')))];
  const hashes = (seed: number): number[] => stems.map((stem) => hash(stem, seed)).sort((one, other) => one - other);
  const withWord = (facts: string, length: number): string[] =>
    Array.from({ length }, (_, seed) => `${seed} ${facts} ${Math.min(...hashes(seed))}`);
  const numbers = numbersOf(words);
  const names = [...new Set(stemsOf(words.filter(isName)))].sort().join(' ');
  const lowest = hashes(MAX_KEYS).slice(0, numbers ? PAIRED_WORDS.withNumbers : PAIRED_WORDS.withoutNumbers);
  const keys = lowest.flatMap((one, at) => lowest.slice(at + 1).map((other) => `${one} ${other}`));
  if (numbers) keys.push(...withWord(numbers, WORDS_WITH_NUMBERS));
  keys.push(...withWord(`${numbers}/${names}`, MAX_KEYS - keys.length));
  return keys.map((key) => hash(key).toString(36));
}
