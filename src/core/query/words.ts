import { comparable } from './comparable.js';
import type { Finder, Range } from './syntax.js';

/** Scripts that put no spaces between words, or join particles to them. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => String.raw`\p{scx=${script}}`)
  .join('');
const LETTER = String.raw`[[\p{L}\p{M}]--[${UNSPACED}\p{Variation_Selector}]]`;

/** Holds where `pattern` matches at `index`. It is compiled on first use, as large classes slow the start. */
function assertion(pattern: string): (text: string, index: number) => boolean {
  let regex: RegExp | undefined;
  return (text, index) => {
    regex ??= new RegExp(pattern, 'vy');
    regex.lastIndex = index;
    return regex.test(text);
  };
}

const letterFollows = assertion(LETTER);
const letterPrecedes = assertion(`(?<=${LETTER})`);
// A number may adjoin a word, as in `3.13.0rc2`, unless letters go on beyond it, as in `log4j`.
const startsWord = assertion(String.raw`(?<!${LETTER}\d*)|(?<=\bv\d+)`);
const endsWord = assertion(String.raw`(?!\d*${LETTER})`);
const startsNumber = assertion(String.raw`(?<!${LETTER}|\d)|(?<=\bv)`);
const endsNumber = assertion(String.raw`(?!${LETTER}|\d)`);
const startsVersion = assertion(String.raw`(?<!\d\.?)`);
const endsVersion = assertion(String.raw`(?!\d)`);
const anywhere = (): boolean => true;

const MAX_WORD_LENGTH = 30;
const VERSION = /^v?\d+(?:\.\d+)+$/;

/** Folding changes lengths, so this searches for the last offset in `text` that is not past `offset` once folded. */
function unfoldedOffset(text: string, offset: number): number {
  let [low, high] = [0, text.length + 1];
  while (high - low > 1) {
    // Most texts fold to their own length, and most matches are early, so long starts are tried last.
    const middle = Math.min((low + high) >> 1, 2 * Math.max(low, offset) + 1);
    if (comparable(text.slice(0, middle)).trimStart().length <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** What `text` has at a range of its trimmed comparable form, with the rest of a word that the range begins or ends in. */
export function asWritten(text: string, range: Range): string {
  let [start, end] = [unfoldedOffset(text, range.start), unfoldedOffset(text, range.end)];
  const splitsWord = (index: number): boolean => letterPrecedes(text, index) && letterFollows(text, index);
  const [least, most] = [start - MAX_WORD_LENGTH, end + MAX_WORD_LENGTH];
  while (start > least && splitsWord(start)) start--;
  while (end < most && splitsWord(end)) end++;
  return text.slice(start, end);
}

function startTest(term: string): typeof startsWord {
  if (/^\d/.test(term)) return VERSION.test(term) ? startsVersion : startsNumber;
  return letterFollows(term, 0) ? startsWord : anywhere;
}

function endTest(term: string): typeof endsWord {
  if (/\d$/.test(term)) return VERSION.test(term) ? endsVersion : endsNumber;
  return letterPrecedes(term, term.length) ? endsWord : anywhere;
}

function finder(term: string, starts: typeof startsWord, ends: typeof endsWord): Finder {
  const finds: Finder = (text) => {
    for (let at = text.indexOf(term); at >= 0 && at < text.length; at = text.indexOf(term, at + 1)) {
      if (starts(text, at) && ends(text, at + term.length)) return { start: at, end: at + term.length };
    }
    return undefined;
  };
  finds.literal = term;
  return finds;
}

export function phraseFinder(phrase: string): Finder {
  const term = comparable(phrase).trim();
  return finder(term, startTest(term), endTest(term));
}

/** As a phrase, but an asterisk leaves its end of the word open, and a web address needs no particular scheme. */
export function wordFinder(word: string): Finder {
  const typed = comparable(word).replace(/^https?:\/\/(?:www\.)?(.+?)\/?$/, '$1');
  const [, openStart, term = typed, openEnd] = /^(\*?)([^*]+)(\*?)$/.exec(typed) ?? [];
  return finder(term, openStart ? anywhere : startTest(term), openEnd ? anywhere : endTest(term));
}
