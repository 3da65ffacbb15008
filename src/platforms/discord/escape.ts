import { oneLine, printable } from '../../core/text.js';

export const ZERO_WIDTH_SPACE = '\u200b';

const BARE_URL = /(https?:\/\/(?:[^\s<>[\]()"`\\*|\u3000-\u303f\uff00-\uffef]|\([\w%.,-]*\))+(?<![.,:;!?'…]))/;
/** An underscore inside a word and a bar between spaces mean nothing, and are too common to clutter. */
const INLINE_MARKS = /[\\*~`]|(?<![a-z\d])_|_(?![a-z\d])|(?<! )\||\|(?! )|<(?![ \d=])/gi;
const LOOKALIKES: Record<string, string> = { '*': '∗', _: '＿', '`': 'ˋ', '\\': '⧵', '[': '［', ']': '］' };

/** Discord finds whom to ping in the raw text, whatever backslashes or code marks stand around it. */
export function defuse(text: string): string {
  return printable(text).replace(/@(?=everyone|here|[!&]?\d{5})|(?<=<)@/g, `@${ZERO_WIDTH_SPACE}`);
}

/** A scheme with no address is parted, or Discord would take the escapes after it for one. */
function escapeInline(text: string): string {
  return defuse(text)
    .replace(INLINE_MARKS, '\\$&')
    .replace(/https?:(?=\/\/)/g, `$&${ZERO_WIDTH_SPACE}`);
}

function aroundUrls(text: string, writeText: (text: string) => string, writeUrl: (url: string) => string): string {
  return printable(text)
    .split(BARE_URL)
    .map((part, index) => (index % 2 ? writeUrl(part) : writeText(part)))
    .join('');
}

/** Headings, subtext, quotes and lists. */
export function escapeLineStart(line: string): string {
  return line
    .replace(/^(\s*)(>|#(?=#*(?:\s|$))|-(?=[\s#]|$)|\+(?=\s))/, '$1\\$2')
    .replace(/^(\s*\d+)\.(?=\s)/, '$1\\.');
}

/** One line of text. An address in it goes in angle brackets, which end it exactly and need no escapes inside. */
export function escapeText(line: string): string {
  const writeText = (text: string): string => escapeInline(text).replace(/[[\]]/g, '\\$&');
  return escapeLineStart(aroundUrls(line, writeText, (url) => `<${url}>`));
}

/** An embed's title shows emphasis, but neither masked links nor blocks. */
export function escapeTitle(title: string): string {
  const writeText = (text: string): string => escapeInline(text).replaceAll('](', `]${ZERO_WIDTH_SPACE}(`);
  return aroundUrls(title, writeText, (url) => url);
}

/** A backslash stays visible in a link's label, so marks are parted or replaced by characters that look alike. */
export function escapeLabel(label: string): string {
  const text = defuse(oneLine(label));
  const hasPairedBrackets = /^[^[\]]*(\[[^[\]]*\](?!\()[^[\]]*)*$/.test(text);
  return text
    .replace(/[*`\\]|(?<![a-z\d])_|_(?![a-z\d])/gi, lookalike)
    .replace(/[[\]]/g, (bracket) => (hasPairedBrackets ? bracket : lookalike(bracket)))
    .replace(/([~|])(?=\1)|<(?! )/g, `$&${ZERO_WIDTH_SPACE}`);
}

export function escapeInlineCode(text: string): string {
  return defuse(text).replaceAll('`', lookalike);
}

export function escapeCodeBlock(text: string): string {
  return defuse(text).replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`);
}

export function restoreLookalikes(text: string): string {
  return Object.entries(LOOKALIKES).reduce((restored, [mark, twin]) => restored.replaceAll(twin, mark), text);
}

function lookalike(mark: string): string {
  return LOOKALIKES[mark] ?? mark;
}
