import RssParser from 'rss-parser';
import { failure, type ParseResult } from '../result.js';
import { readChannel } from './channel.js';
import type { Parent } from './element.js';
import { FIELD_NAMES } from './names.js';
import { findRoot } from './root.js';
import { tidy } from './tidy.js';

// rss-parser takes these triples for the channel too, though its types allow them only for items.
const FIELDS = ['$', ...FIELD_NAMES].map((name) => [name, name, { keepArray: true }]) as never[];

export async function readXmlFeed(text: string, base: string | undefined): Promise<ParseResult> {
  // A document that lacks only its very last `>` has lost nothing.
  const xml = /<\/[\w:]+$/.test(text.slice(-40)) ? `${text}>` : text;
  const root = findRoot(xml);
  if (root.kind === 'failed') return root;
  const tidied = tidy(xml, root);
  if (typeof tidied !== 'string') return tidied;
  const parser = new RssParser<Parent, Parent>({ customFields: { feed: FIELDS, item: FIELDS } });
  const channel = await parser.parseString(tidied).catch(() => undefined);
  if (!channel) return failure('not-a-feed');
  return { kind: 'feed', feed: readChannel(channel, channel.items, root.format, base) };
}
