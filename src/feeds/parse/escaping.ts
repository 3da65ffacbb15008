// Undoes what a publisher escaped once too often. Text that is about markup looks much the same, and stays as written.
import { decodeEntities, looksLikeHtml } from './text.js';

const ENTITY = /&#?\w{1,32};/g;
const BRACKET = /^&(?:lt|gt|#0*6[02]|#x0*3[ce]);$/i;
const PUNCTUATION = /^&(?:amp|[mn]dash|#0*38|#821[12]);$/;
const BARE_AMPERSAND = /&(?!#?\w+;)/;
const TALK_OF_ESCAPING = /\b(?:entit(?:y|ies)|ampersands?|(?:un)?escaping)\b/i;
const TAG_OR_CODE = /(<(?:code|pre|kbd|samp|tt)\b.*?(?:<\/(?:code|pre|kbd|samp|tt)>|$)|<[^<>]*>)/is;
/** Where tags do a tag's work. A sentence that only names them has words and spaces around them. */
const WORKING_TAGS = [
  /^<[a-z][^<>]*>(?:\S|\s*<).*>$/is,
  /^<(?:p|div)\b[^<>]*>\S|^<img\s[^<>]*\bsrc=/i,
  /<\/p>\s*<p\b|[^\s"'(`]<br ?\/?>/i,
];

/** Plain text without the entities that were meant as characters. */
export function unescapeText(text: string): string {
  return usesEntities(text) ? decodeEntities(text) : text;
}

/** HTML whose tags or entities were escaped a second time, as it was before that. */
export function unescapeHtml(html: string): string {
  if (!html.includes('<') && /&(?:lt|#0*60|#x0*3c);/i.test(html)) {
    const decoded = decodeEntities(html);
    if (looksLikeHtml(decoded) && WORKING_TAGS.some((sign) => sign.test(decoded))) return decoded;
  }
  if (!/&amp;#?\w+;/.test(html)) return html;
  const parts = html.split(TAG_OR_CODE);
  const isProse = (index: number): boolean => index % 2 === 0;
  if (!usesEntities(decodeEntities(parts.filter((_, index) => isProse(index)).join(' ')))) return html;
  return parts.map((part, index) => (isProse(index) ? part.replace(/&amp;(?=#?\w+;)/g, '&') : part)).join('');
}

/** `text` without CDATA markers around it, or a lone one that is joined to its start or its end. */
export function withoutCdataMarkers(text: string): string {
  if (text.startsWith('<![CDATA[')) {
    if (text.endsWith(']]>')) return text.slice('<![CDATA['.length, -']]>'.length).trim();
    return text.includes(']]>') ? text : text.replace(/^<!\[CDATA\[(?! )/, '');
  }
  return text.endsWith(']]>') && !text.includes('<![CDATA[') ? text.replace(/(?<! )\]\]>$/, '').trim() : text;
}

/** An entity is in use when it is part of a word, or is the punctuation between words. One that is named stands alone. */
function usesEntities(text: string): boolean {
  if (!text.includes('&') || TALK_OF_ESCAPING.test(text)) return false;
  const hasBareAmpersand = BARE_AMPERSAND.test(text);
  for (const { 0: entity, index } of text.matchAll(ENTITY)) {
    if (BRACKET.test(entity) || decodeEntities(entity) === entity) continue;
    const neighbours = text.charAt(index - 1) + text.charAt(index + entity.length);
    if (/[\p{L}\d&]/u.test(neighbours) || (PUNCTUATION.test(entity) && !hasBareAmpersand)) return true;
  }
  return false;
}
