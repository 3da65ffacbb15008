import type { Failure, FeedFormat } from '../../../core/feed.js';
import { failure } from '../result.js';
import { localName, nextTag, readAttributes, type Tag } from './tags.js';

export interface Root {
  kind: 'root';
  tag: Tag;
  attributes: Map<string, string>;
  format: FeedFormat;
}

const ROOT = /^(?:rss|rdf|feed|channel)$/;
const PAGE = /^(?:html|body|script|textarea|pre|svg)$/;

/** Finds the feed's outermost element, past any text or error page before it. One inside a page is only a sample. */
export function findRoot(xml: string): Root | Failure {
  let page: string | undefined;
  let sawElement = false;
  for (let tag = nextTag(xml, 0); tag; tag = nextTag(xml, tag.end)) {
    if (tag.kind === 'close' && tag.name === page) page = undefined;
    if (tag.kind !== 'open' && tag.kind !== 'empty') continue;
    sawElement = true;
    if (page !== undefined) continue;
    if (tag.kind === 'open' && PAGE.test(tag.name)) page = tag.name;
    if (!ROOT.test(localName(tag.name))) continue;
    const attributes = readAttributes(tag);
    return { kind: 'root', tag, attributes, format: formatOf(localName(tag.name), attributes) };
  }
  return failure(!sawElement && /^<(?:\?xml|rss|feed|rdf)/i.test(xml) ? 'cut-off' : 'not-a-feed');
}

function formatOf(name: string, attributes: Map<string, string>): FeedFormat {
  const version = attributes.get('version') ?? '';
  const declares = (address: string): boolean => [...attributes.values()].some((value) => value.includes(address));
  if (name === 'feed') return version.startsWith('0.') || declares('purl.org/atom/ns#') ? 'atom-0.3' : 'atom-1.0';
  if (name === 'rdf') return declares('my.netscape.com/rdf') ? 'rss-0.9' : 'rss-1.0';
  if (/^0\.90?$/.test(version)) return 'rss-0.9';
  if (version.startsWith('0.9')) return version.startsWith('0.91') ? 'rss-0.91' : 'rss-0.92';
  return 'rss-2.0';
}
