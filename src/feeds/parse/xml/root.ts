import type { FeedFormat } from '../../../core/feed.js';
import type { Failure } from '../../../core/fetch.js';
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
const FIRST_CHILD = /^(?:channel|item|entry|title|id|updated)$/;

/** Finds the feed's outermost element, past any text or error page before it. One inside a page is only a sample. */
export function findRoot(xml: string): Root | Failure {
  let page: string | undefined;
  let sawElement = false;
  let followsMarkup = /^<!doctype html/i.test(xml);
  for (let tag = nextTag(xml, 0); tag; tag = nextTag(xml, tag.end)) {
    if (tag.kind === 'close' && tag.name === page) page = undefined;
    if (tag.kind !== 'open' && tag.kind !== 'empty') continue;
    sawElement = true;
    if (page !== undefined) continue;
    if (tag.kind === 'open' && PAGE.test(tag.name)) page = tag.name;
    if (ROOT.test(localName(tag.name)) && (!followsMarkup || isEvidentRoot(xml, tag))) {
      const attributes = readAttributes(tag);
      return { kind: 'root', tag, attributes, format: formatOf(localName(tag.name), attributes) };
    }
    followsMarkup = true;
  }
  return failure(!sawElement && /^<(?:\?xml|rss|feed|rdf)/i.test(xml) ? 'cut-off' : 'not-a-feed');
}

/** A page needs no `<html>`, and may have a `<feed>` or a `<channel>` of its own. */
function isEvidentRoot(xml: string, tag: Tag): boolean {
  if (/\s(?:version|xmlns)\b/i.test(tag.inside)) return true;
  const child = tag.kind === 'open' ? nextTag(xml, tag.end) : undefined;
  return child?.kind === 'open' && FIRST_CHILD.test(localName(child.name));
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
