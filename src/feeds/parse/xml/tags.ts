export interface Tag {
  kind: 'open' | 'close' | 'empty' | 'cdata' | 'comment';
  /** In lower case, with its prefix. */
  name: string;
  /** The attributes as written, or the text of a CDATA section. */
  inside: string;
  start: number;
  end: number;
}

const PLAIN_ATTRIBUTES = /\s[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,256}/.source;
/** A value may hold a `<` where all else in the tag is in order, but never the end of an item. */
const looseValue = (quote: string): string =>
  `${quote}[^${quote}<]*(?:<(?!/item>|/entry>)[^${quote}<]*){0,256}${quote}`;
const LOOSE_ATTRIBUTES = `(?:\\s+[\\w:.-]+\\s*=\\s*(?:${looseValue('"')}|${looseValue("'")})){1,32}\\s*/?`;
const STRAY_QUOTE = /\s[^<>]*/.source;
const NAME = /[A-Za-z_\xc0-\uffff][\w:.\xb7-\uffff-]*/.source;
// No branch reads past the next `<`, or else past a fixed number of quotes, which keeps the search linear.
const TAG = new RegExp(
  `<(?:!\\[CDATA\\[|!--|(/?)(${NAME})(${PLAIN_ATTRIBUTES}|${LOOSE_ATTRIBUTES}|${STRAY_QUOTE}|/?)>)`,
  'g',
);
const COMMENT_EDGE = /-->|<!--(?!-?>)/g;

/**
 * The first tag at or after `from`, or undefined when the document ends first. A `<` that starts none is text,
 * and so is the start of a comment or a CDATA section that is left open in the element named `field`.
 */
export function nextTag(xml: string, from: number, field?: string): Tag | undefined {
  TAG.lastIndex = xml.indexOf('<', from);
  if (TAG.lastIndex < 0) return undefined;
  for (let match = TAG.exec(xml); match; match = TAG.exec(xml)) {
    const start = match.index;
    const end = TAG.lastIndex;
    const name = match[2]?.toLowerCase();
    const inside = match[3] ?? '';
    if (name !== undefined) {
      if (inside.endsWith('/')) return { kind: 'empty', name, inside: inside.slice(0, -1), start, end };
      return { kind: match[1] ? 'close' : 'open', name, inside, start, end };
    }
    const kind = match[0] === '<!--' ? 'comment' : 'cdata';
    if (kind === 'cdata' && field && isCdataLeftOpen(xml, end, field)) continue;
    const last = kind === 'comment' ? commentEnd(xml, end, field) : xml.indexOf(']]>', end);
    if (last >= 0) return { kind, name: '', inside: xml.slice(end, last), start, end: last + 3 };
    if (kind === 'cdata') break;
  }
  return undefined;
}

/** Negative for a comment that has no end before the next begins, or that runs past its field and over other tags. */
function commentEnd(xml: string, from: number, field: string | undefined): number {
  COMMENT_EDGE.lastIndex = from;
  const edge = COMMENT_EDGE.exec(xml);
  if (edge?.[0] !== '-->') return -1;
  const inside = xml.slice(from, edge.index).toLowerCase();
  const fieldEnd = field ? inside.indexOf(`</${field}>`) : -1;
  return fieldEnd >= 0 && inside.includes('<', fieldEnd + 1) ? -1 : edge.index;
}

/** Whether the field ends, and the section does not, before the next section begins. */
function isCdataLeftOpen(xml: string, from: number, field: string): boolean {
  const next = xml.indexOf('<![CDATA[', from);
  const stretch = xml.slice(from, next < 0 ? undefined : next);
  if (stretch.includes(']]>')) return false;
  const lower = stretch.toLowerCase();
  const fieldEnd = lower.indexOf(`</${field}>`);
  return fieldEnd >= 0 && lower.lastIndexOf(`<${field}`, fieldEnd) < 0;
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
