import { fold } from '../text.js';
import type { Finder } from './syntax.js';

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

const VERSION = /^v?\d+(?:\.\d+)+$/;

/** One case, one width, one kind of quote, dash and space, and nothing invisible. */
export function comparable(text: string): string {
  return fold(text)
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\s{2,}|[^\S ]/g, ' ');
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
  return (text) => {
    for (let at = text.indexOf(term); at >= 0 && at < text.length; at = text.indexOf(term, at + 1)) {
      if (starts(text, at) && ends(text, at + term.length)) return true;
    }
    return false;
  };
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
