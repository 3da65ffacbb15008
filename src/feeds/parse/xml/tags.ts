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

// No branch reads past the next `<`, which keeps the search linear. The second takes tags with a stray quote.
const TAG =
  /<(?:!\[CDATA\[|!--|(\/?)([A-Za-z_\xc0-\uffff][\w:.\xb7-\uffff-]*)(\s[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,256}|\s[^<>]*|\/?)>)/g;
const ATTRIBUTE = /([^\s="']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;
/** RDF's attributes, which have a prefix of the publisher's choice. */
const ANY_PREFIX = /^enc:|:(?:about|resource)$/;
const NO_ATTRIBUTES = new Map<string, string>();

/** The first tag at or after `from`. A `<` that starts none is text. Undefined when the document ends first. */
export function nextTag(xml: string, from: number): Tag | undefined {
  TAG.lastIndex = xml.indexOf('<', from);
  if (TAG.lastIndex < 0) return undefined;
  const match = TAG.exec(xml);
  if (!match) return undefined;
  const start = match.index;
  const end = TAG.lastIndex;
  const name = match[2]?.toLowerCase();
  const inside = match[3] ?? '';
  if (name !== undefined) {
    if (inside.endsWith('/')) return { kind: 'empty', name, inside: inside.slice(0, -1), start, end };
    return { kind: match[1] ? 'close' : 'open', name, inside, start, end };
  }
  const isComment = match[0] === '<!--';
  const last = xml.indexOf(isComment ? '-->' : ']]>', end);
  if (last < 0) return undefined;
  return { kind: isComment ? 'comment' : 'cdata', name: '', inside: xml.slice(end, last), start, end: last + 3 };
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
