import { readNumber } from '../query/numbers.js';
import { splitWords, UNSPACED } from '../text/text.js';
import { FILLERS, MAGNITUDES, NUMBER_WORDS, SYNONYMS } from './headline-vocabulary.js';

export interface Word {
  stem: string;
  /** A `name` is any word that may be one. Only a small letter where names have capitals shows it to be `plain`. */
  kind: 'number' | 'name' | 'plain' | 'filler';
  /** A hyphen joins it to the word before, or a comma where capitals show names: "Paris, Texas". */
  isJoined?: boolean;
}

export const isContent = (word: Word): boolean => word.kind !== 'filler';
export const isName = (word: Word): boolean => word.kind === 'name';
export const stemsOf = (words: Word[]): string[] => words.map((word) => word.stem);
export const numbersOf = (words: Word[]): string => stemsOf(words.filter((word) => word.kind === 'number')).join(' ');

const MAGNITUDE = `(?:${[...MAGNITUDES.keys()].sort((one, other) => other.length - one.length).join('|')})`;
const DIGITS = String.raw`\d+(?:[.,]\d+)*`;
const MULTIPLIED = String.raw`(?:${DIGITS}(?: (?=[a-z]))?${MAGNITUDE}+(?![a-z]))+\d*`;
const LATIN = 'a-zß-öø-ɏ';
/** `3万5000` or `1.5 million`; `-5` or `1.2.3`; `C++`; a run of another script; a sign that counts as a word. */
const TOKEN = new RegExp(
  String.raw`${MULTIPLIED}|(?:(?<!\S)-)?${DIGITS}|[${LATIN}]+[+#]*|[가-힣]+|(?:(?![${LATIN}가-힣])[\p{L}\p{M}])+|[%$€£,?↑↓▲▼\p{Emoji_Presentation}]`,
  'giu',
);
const MULTIPLIED_PART = new RegExp(`(?=.)(${DIGITS})? ?(${MAGNITUDE})?`, 'g');
const KOREAN_ENDING = /^([가-힣]{2,}?)((?:에서|으로|에게|까지|부터|[했한된됐]다|[이가은는을를의에서로와과도]){1,3})$/;

const ENGLISH = /\b(?:the|of|on|at|to|for|from|as|with|[a-z]{2,}(?:s|ed|ing))\b/;
const OTHER_LANGUAGE =
  /[^\P{L}a-z]|\b(?:de[mnrs]|das|und|[ai]m|bei|mit|vo[mnr]|zu[mr]?|auf|aus|nach|eine?|ist|wird|gegen|neue[mnrs]?)\b|\Bsch|cht|iert\b|[a-z]{3}ung/iu;
const CAPITAL_WITHIN = /[\p{L}\d,] \p{Lu}\p{Ll}/u;
/** Where a word in small letters may still be a name: "us-east-1", "a flaw in curl", "Notice: curl", "a curl flaw". */
const SMALL_NAME =
  /[a-z-]*\d|(?<=\b(?:in|for) )[a-z]+$|(?<=[:|\]-] )|[a-z]+ (?:flaw|bug|vulnerabilit|exploit|zero-day|patch|backdoor)/y;

/** What is written in several ways, in one of them. */
const REWRITES: [RegExp, string][] = [
  // Soft hyphens, and the extras of "Iran's", "U.S.", "7th" and "v2".
  [/[\u00ad\u200b]|['’]s\b|(?<=\b[a-z])\.(?=[a-z]\b)|(?<=\d)(?:st|nd|rd|th)\b|\bv(?=\d)/gi, ''],
  [/n['’]t\b/gi, ' not'],
  [/지 ?않[가-힣]*|없[가-힣]*|못[하한했해][가-힣]*/g, ' 안 '],
  // The particle of "3명이", whose word is too short for KOREAN_ENDING.
  [/(?<=\d[천만억조]?[명건원년월일])[이가은는을를에의](?![가-힣])/g, ''],
  [/(?<=[$€£][\d.]{1,9})-?([mb])\b/gi, ' $1illion'],
  // The word splitter would leave "三人" and "不会" whole.
  [/[一二三四五六七八九十](?=[一二三四五六七八九十]{0,3}[人名件号回位歳年月日度])/g, ' $& '],
  [/[不没未](?=[会能再有])/g, ' $& '],
  // What tells a town from its namesakes: "Frankfurt (Oder)". Without capitals, final brackets more often hold a label.
  [/(?<=\p{L})(?:(?: ?\(|\/| an der | upon )(?=\p{Lu})| ?\((?=\p{Lo}+\).))/gu, '-'],
  [/per cent\b/gi, '%'],
  [/−/g, '-'],
];

/** One form for a word's English and German endings, and for a country and its adjective. */
export function stemOf(word: string): string {
  return (SYNONYMS.get(word) ?? word)
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=..[iec]a)n$|(?<=pt|.an|zil)ian$|(?<=stan|ael|aq)i$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$|(?<=.{5})e[nr]$/, '')
    .replace(/(?<=..)([gmnpt])\1$/, '$1');
}

/** `30,000` and `30.000` without their marks. It stays text, as the versions 1.1 and 1.10 are not one. */
function plainDigits(digits: string): string {
  return /^-?[1-9]\d{0,2}(?:[.,]\d{3})+$/.test(digits) ? digits.replace(/[.,]/g, '') : digits.replace(',', '.');
}

function numberOf(word: string): string | undefined {
  if (!/^-?\d/.test(word)) return NUMBER_WORDS.get(word);
  if (!/\p{L}/u.test(word)) return plainDigits(word);
  let [total, group] = [0, 0];
  for (const [, digits = '0', magnitude = ''] of word.matchAll(MULTIPLIED_PART)) {
    const [value, factor] = [readNumber(plainDigits(digits)) ?? 0, MAGNITUDES.get(magnitude) ?? 1];
    // In 1億3千5百万, the 万 multiplies the group 3千5百.
    if (factor > 1000) [total, group] = [total + (group + value) * factor, 0];
    else group += value * factor;
  }
  return String(Math.round(total + group));
}

function kindOf(written: string, text: string, mayBePlain: boolean): Word['kind'] {
  const isAcronym = /^[A-Z]+$/.test(written) && /[a-z]/.test(text) && !text.startsWith('A ');
  // "Will" is a first name too.
  if (FILLERS.has(written.toLowerCase()) && !isAcronym && written !== 'Will') return 'filler';
  return mayBePlain && /^[a-z]+$/.test(written) ? 'plain' : 'name';
}

export function readWords(title: string): Word[] {
  const text = REWRITES.reduce((result, [pattern, by]) => result.replace(pattern, by), title.normalize('NFKC'));
  // German gives every noun a capital, and a headline with no capital within may have been put in lower case.
  const showsNames = ENGLISH.test(text) && !OTHER_LANGUAGE.test(text) && CAPITAL_WITHIN.test(text);
  return [...text.matchAll(TOKEN)].flatMap(({ 0: token, index }): Word[] => {
    const isJoined = (showsNames ? /\p{L}(?:-|, )$/u : /\p{L}-$/u).test(text.slice(Math.max(index - 3, 0), index));
    const [, noun, ending] = KOREAN_ENDING.exec(token) ?? [];
    if (noun && ending)
      return [
        { stem: noun, kind: 'name', isJoined },
        { stem: ending, kind: 'filler' },
      ];
    SMALL_NAME.lastIndex = index;
    const mayBePlain = showsNames && !SMALL_NAME.test(text);
    return (UNSPACED.test(token) && !/\d/.test(token) ? splitWords(token) : [token]).map((written, at) => {
      const word = written.toLowerCase();
      const number = numberOf(word);
      if (number !== undefined) return { stem: number, kind: 'number' };
      const kind = kindOf(written, text, mayBePlain);
      return { stem: kind === 'filler' ? word : stemOf(word), kind, isJoined: isJoined && at === 0 };
    });
  });
}
