import { decodeHTML } from 'entities/decode';
import type { FeedItem } from '../feed.js';
import { SECOND_MS } from '../time.js';

/** Short digests without spaces or commas; '' where the item lacks the field. They are stored, so they never change. */
export interface Fingerprint {
  id: string;
  link: string;
  title: string;
  text: string;
  date: string;
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const PATH_DIGEST_LENGTH = 10;
const HOST_DIGEST_LENGTH = 6;
const DATE_RADIX = 36;

const URL_PARTS = /^(?:(?:https?:)?\/\/)?(?:www\.)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(.*)$/is;
const WEB_ADDRESS = /^\s*https?:\/\//i;
const TRACKING_PARAMETER =
  /^(?:(?:utm|mtm|pk|hsa|at|ns|wt)[_.][^=]*|(?:fb|g|d|ms|y|tw|tt)clid|[gw]braid|mc_[ce]id|igshid|mkt_tok|_hsenc|_hsmi|_ga|_gl|xtor|ocid|ncid|cmpid|ref_src|phpsessid|jsessionid)(?:=|$)|^(?:ref|source|src|from)=(?:rss|feed|atom)/i;
// Each branch either ends at the next `<` or cannot fail, which keeps the search linear.
const MARKUP = /<!--.*?(?:-->|$)|<(script|style)\b.*?(?:<\/\1\s*>|$)|<[a-z/!?][^<>]*>/gis;
const EMBEDDED_ADDRESS = /\b(?:src|href)=["']?([^\s"'<>]+)/gi;

function isBlank(code: number): boolean {
  return code <= 0x20 || (code >= 0xa0 && (code === 0xa0 || code === 0x3000 || (code >= 0x2000 && code <= 0x200b)));
}

function letter(bits: number): number {
  return ALPHABET.charCodeAt(bits & 63);
}

/** A 60-bit hash of all but the white space, or '' if there is nothing else. node:crypto takes several times as long. */
function digest(text: string): string {
  let high = 0x243f6a88;
  let low = 0x13198a2e;
  let blank = true;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (isBlank(code)) continue;
    blank = false;
    high = Math.imul(high ^ code, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low ^ code, 0x85ebca6b);
    low ^= low >>> 13;
  }
  if (blank) return '';
  high = Math.imul(high ^ (low >>> 16), 0xc2b2ae35);
  low = Math.imul(low ^ (high >>> 16), 0x27d4eb2f);
  // prettier-ignore
  return String.fromCharCode(
    letter(high >>> 26), letter(high >>> 20), letter(high >>> 14), letter(high >>> 8), letter(high >>> 2),
    letter(low >>> 26), letter(low >>> 20), letter(low >>> 14), letter(low >>> 8), letter(low >>> 2),
  );
}

function withoutTracking(query: string): string {
  return query
    .split('&')
    .filter((parameter) => parameter !== '' && !TRACKING_PARAMETER.test(parameter))
    .join('&');
}

/** Ignores the scheme, `www.`, a trailing slash and tracking parameters. */
export function linkDigest(url: string): string {
  const [whole, host = '', path = '', query, fragment = ''] = URL_PARTS.exec(url.trim()) ?? [];
  if (!whole) return '';
  const page = path.endsWith('/') ? path.slice(0, -1) : path;
  const place = digest(`${page}?${query ? withoutTracking(query) : ''}${fragment === '#' ? '' : fragment}`);
  return place + digest(host.toLowerCase()).slice(0, HOST_DIGEST_LENGTH);
}

/** The part of a link's digest that survives a move to another domain. */
export function pathDigest(print: Fingerprint): string {
  return print.link.slice(0, PATH_DIGEST_LENGTH);
}

/** The item's date in milliseconds since 1970, to the second; NaN where it has none. */
export function printedDate(print: Fingerprint): number {
  return parseInt(print.date, DATE_RADIX) * SECOND_MS;
}

export function sameContent(one: Fingerprint, other: Fingerprint): boolean {
  return one.link === other.link && one.title === other.title && one.text === other.text;
}

export function samePrint(one: Fingerprint, other: Fingerprint): boolean {
  return one.id === other.id && one.date === other.date && sameContent(one, other);
}

function wordsDigest(html = ''): string {
  const text = html.includes('<') ? html.replace(MARKUP, '') : html;
  return digest(text.includes('&') ? decodeHTML(text) : text);
}

function mediaDigest({ summaryHtml = '', enclosure, image = '' }: FeedItem): string {
  const embedded = Array.from(summaryHtml.matchAll(EMBEDDED_ADDRESS), ([, address = '']) => decodeHTML(address));
  return digest([...embedded, enclosure?.url ?? image].map(linkDigest).join(''));
}

function textDigest(item: FeedItem): string {
  const words = wordsDigest(item.summaryHtml) || wordsDigest(item.contentHtml);
  if (words === '') return mediaDigest(item);
  if (item.link !== undefined || item.enclosure === undefined) return words;
  // Episodes without a page may share their words. An audio address's query is often signed anew at each fetch.
  return digest(words + linkDigest(item.enclosure.url.replace(/\?.*/s, '')));
}

export function fingerprint(item: FeedItem): Fingerprint {
  const { id = '', title = '', published } = item;
  const link = linkDigest(item.link ?? '');
  return {
    id: WEB_ADDRESS.test(id) ? (id === item.link ? link : linkDigest(id)) : digest(id),
    link,
    title: digest(title),
    text: textDigest(item),
    date: published === undefined ? '' : Math.floor(published / SECOND_MS).toString(DATE_RADIX),
  };
}
