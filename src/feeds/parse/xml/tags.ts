import { decodeEntities } from '../text.js';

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
const ATTRIBUTE = /([^\s="']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
/** RDF's attributes, which have a prefix of the publisher's choice. */
const ANY_PREFIX = /^enc:|:(?:about|resource)$/;
const NO_ATTRIBUTES = new Map<string, string>();

/** The first tag at or after `from`. A `<` that starts none is text. Undefined when the document ends first. */
export function nextTag(xml: string, from: number): Tag | undefined {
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
    const last = kind === 'comment' ? commentEnd(xml, end) : xml.indexOf(']]>', end);
    if (last >= 0) return { kind, name: '', inside: xml.slice(end, last), start, end: last + 3 };
    if (kind === 'cdata') break;
  }
  return undefined;
}

/** Negative for a stray `<!--`: one that has no end before the next comment begins. */
function commentEnd(xml: string, from: number): number {
  COMMENT_EDGE.lastIndex = from;
  const edge = COMMENT_EDGE.exec(xml);
  return edge?.[0] === '-->' ? edge.index : -1;
}

/** Decoded values by lower-case name. */
export function readAttributes({ inside }: Tag): Map<string, string> {
  if (inside === '') return NO_ATTRIBUTES;
  const attributes = new Map<string, string>();
  ATTRIBUTE.lastIndex = 0;
  for (let match = ATTRIBUTE.exec(inside); match; match = ATTRIBUTE.exec(inside)) {
    const name = (match[1] ?? '').toLowerCase();
    attributes.set(
      ANY_PREFIX.test(name) ? localName(name) : name,
      decodeEntities(match[2] ?? match[3] ?? match[4] ?? '').trim(),
    );
  }
  return attributes;
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
