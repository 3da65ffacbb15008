import RssParser from 'rss-parser';
import type { ParseResult } from '../result.js';
import { readChannel } from './channel.js';
import type { Element, Value } from './element.js';
import { findRoot } from './root.js';
import { tidy, type Outline } from './tidy.js';

export async function readXmlFeed(text: string, base: string | undefined): Promise<ParseResult> {
  // A document that lacks only its very last `>` has lost nothing.
  const xml = /<\/[\w:]+$/.test(text.slice(-40)) ? `${text}>` : text;
  const root = findRoot(xml);
  if (root.kind === 'failed') return root;
  const outline = tidy(xml, root);
  if (outline.kind === 'failed') return outline;
  const channel = await readOutline(outline);
  return { kind: 'feed', feed: readChannel(channel, channel.items, root.format, base) };
}

function readOutline({ xml, names, values }: Outline): Promise<Element & { items: Element[] }> {
  // rss-parser takes these triples for the channel too, though its types allow them only for items.
  const fields = ['_', ...names].map((name) => [name, name, { keepArray: true }]) as never[];
  let ended = 0;
  const nextValue = (): Value | undefined => values[ended++];
  const parser = new RssParser<Element, Element>({
    defaultRSS: 2,
    customFields: { feed: fields, item: fields },
    xml2js: {
      explicitCharkey: true,
      tagNameProcessors: [(tag: string) => (tag.startsWith('f') ? names[Number(tag.slice(1))] : tag)],
      valueProcessors: [nextValue],
      emptyTag: () => ({ _: nextValue() }),
    },
  });
  return parser.parseString(xml);
}
