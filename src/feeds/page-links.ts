import { Parser } from 'htmlparser2';
import type { Failure } from '../core/fetch.js';
import { cut, oneLine, printable } from '../core/text.js';
import { resolveUrl } from './address.js';
import { decodeText } from './parse/decode.js';
import type { Answer } from './transport/client.js';
import { passCredentials, withoutCredentials } from './transport/credentials.js';

/** Generous, because YouTube puts its links in the body, after the scripts. */
const MAX_PAGE_BYTES = 3 * 1024 * 1024;
const MAX_TAGS = 2000;
const MAX_TITLE_LENGTH = 200;
const COMMENT_SCRIPT_OR_TAG =
  /<!--[^]*?(?:-->|$)|<script\b[^]*?(?:<\/script|$)|(<(?:link|base)\s(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>=]+|=){0,256}>?)/gi;
const FEED_TYPE = /^application\/(?:(?:x[.-])?(?:rss|atom|rdf)\+xml|feed\+json)\b/i;
/** Sitemaps and WordPress's API have these types too. */
const VAGUE_TYPE = /^(?:(?:application|text)\/(?:xml|json))?\s*(?:;|$)/i;
const XML_TYPE = /^(?:application|text)\/xml\s*(?:;|$)/i;
const OTHER_XML = /sitemap|oembed|opensearch/i;
const COMMENTS = /\bcomments?\b|kommentar|commentaires|comentarios|コメント|댓글|评论/i;

type Attributes = Partial<Record<string, string>>;

interface FeedLink {
  url: URL;
  title?: string;
}

/** Only the two kinds of tag reach the HTML parser, so a page's nesting costs nothing. */
function readTags(html: string): { base?: string; links: Attributes[] } {
  const tags: { base?: string; links: Attributes[] } = { links: [] };
  const parser = new Parser({
    onopentag(name, attributes) {
      if (name === 'base') tags.base ??= attributes.href;
      else tags.links.push(attributes);
    },
  });
  let count = 0;
  for (const [, tag] of html.matchAll(COMMENT_SCRIPT_OR_TAG)) {
    if (tag === undefined) continue;
    if (++count > MAX_TAGS) break;
    parser.parseComplete(tag);
  }
  return tags;
}

function isAlternate({ rel = '', href = '' }: Attributes): boolean {
  return href.trim() !== '' && /(?:^|\s)(?:alternate|feed)(?:\s|$)/i.test(rel);
}

function isFeedLink({ rel = '', type = '', href = '', title = '' }: Attributes): boolean {
  if (FEED_TYPE.test(type.trim())) return true;
  return VAGUE_TYPE.test(type.trim()) && /\b(?:feed|rss|atom)\b/i.test(`${rel} ${href} ${title}`);
}

function mayBeFeedLink({ type = '', href = '', title = '' }: Attributes): boolean {
  return XML_TYPE.test(type.trim()) && !OTHER_XML.test(`${href} ${title}`);
}

function isForComments({ url, title = '' }: FeedLink): boolean {
  return COMMENTS.test(`${url.pathname}${url.search} ${title}`);
}

/** The feeds that a page names, in its own order, then its other XML, and feeds of comments last. */
export function feedLinks(page: Answer): FeedLink[] | Failure {
  const html = decodeText(page.body.subarray(0, MAX_PAGE_BYTES), page.headers['content-type']);
  if (typeof html !== 'string') return html;
  const tags = readTags(html);
  const alternates = tags.links.filter(isAlternate);
  const pageUrl = withoutCredentials(page.url);
  const base = URL.parse(tags.base ?? '', pageUrl)?.href ?? pageUrl;
  const links = new Map<string, FeedLink>();
  for (const { href = '', title = '' } of [...alternates.filter(isFeedLink), ...alternates.filter(mayBeFeedLink)]) {
    const url = resolveUrl(href.replace(/^feed:(?=\/\/|https?:)/i, ''), base);
    if (!(url instanceof URL) || links.has(url.href)) continue;
    const name = cut(oneLine(printable(title)), MAX_TITLE_LENGTH);
    links.set(url.href, { url: passCredentials(page.url, url), title: name || undefined });
  }
  return [...links.values()].sort((first, second) => Number(isForComments(first)) - Number(isForComments(second)));
}
