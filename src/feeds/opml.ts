import { decodeHTMLStrict } from 'entities/decode';
import { oneLine, printable } from '../core/text.js';

export interface ListedFeed {
  url: string;
  title?: string;
  options: Record<string, string>;
}

const NAMESPACE = 'urn:feedhorn:opml';
const OPTION_PREFIX = 'feedhorn:';
const MARKUP = /<!--|<(\/?)(opml|body|outline)(?=[\s/>]|$)/gi;
/** Each kind of quote: the straight one, and those that a chat client or a word processor puts in its place. */
const QUOTES = ['"', "'", '"“”„‟«»', "'‘’‚"];
// Exporters leave quotes unescaped, so a value ends at the first one that another attribute or the tag's end follows.
const QUOTED_VALUES = QUOTES.map(
  (set) => String.raw`[${set}]([^${set}]*(?:[${set}][^${set}]*){0,16}?)[${set}](?=\s*(?:[\w:.-]+\s*=|/?>|/?$))`,
);
const ATTRIBUTE = new RegExp(
  String.raw`\s*([\w:.-]+)(?:\s*=\s*(?:${QUOTED_VALUES.join('|')}|"([^"]*)"|[${QUOTES.join('')}].*|([^\s>]*?)(?=\s|/?>|$)))?`,
  'sy',
);

/** The feeds of an OPML document or of a pasted part of one, from all folders. Undefined when `text` is neither. */
export function readOpml(text: string): ListedFeed[] | undefined {
  const tags = findTags(text);
  if (!tags.some(({ name }) => name === 'opml' || name === 'outline')) return undefined;
  return tags.flatMap(({ name, source }) => (name === 'outline' ? (readOutline(source) ?? []) : []));
}

/** Whether an OPML text ends early, so that `readOpml` gives only the feeds before the break. */
export function isOpmlCutOff(text: string): boolean {
  const tags = findTags(text);
  const last = tags.at(-1);
  if (last?.name === '/opml' || last?.name === '/body') return false;
  return tags.some(({ name }) => name === 'opml') || (last?.name === 'outline' && !readAttributes(last.source));
}

export function writeOpml(title: string, feeds: (ListedFeed & { siteUrl?: string })[]): string {
  const outlines = feeds.map(({ url, title = url, siteUrl, options }) => {
    const attributes = [
      ...Object.entries({ type: 'rss', text: printable(title), title: printable(title), xmlUrl: url }),
      ...(siteUrl ? [['htmlUrl', siteUrl] as const] : []),
      ...Object.entries(options).map(([name, value]) => [OPTION_PREFIX + name, value] as const),
    ];
    return `    <outline ${attributes.map(([name, value]) => `${name}="${escape(value)}"`).join(' ')}/>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<opml version="2.0" xmlns:feedhorn="${NAMESPACE}">`,
    `  <head><title>${escape(printable(title))}</title></head>`,
    '  <body>',
    ...outlines,
    '  </body>',
    '</opml>',
    '',
  ].join('\n');
}

/** The structural tags outside comments, each with the text up to the next one. An end tag's name starts with `/`. */
function findTags(text: string): { name: string; source: string }[] {
  const found: { name: string; start: number; end: number }[] = [];
  MARKUP.lastIndex = 0;
  for (let match = MARKUP.exec(text); match; match = MARKUP.exec(text)) {
    const [whole, slash = '', name] = match;
    if (name) found.push({ name: slash + name.toLowerCase(), start: match.index, end: match.index + whole.length });
    else if ((MARKUP.lastIndex = text.indexOf('-->', match.index)) < 0) break;
  }
  return found.map(({ name, end }, index) => ({ name, source: text.slice(end, found[index + 1]?.start) }));
}

/** Undefined for a tag that does not end: its address or options may be incomplete. */
function readAttributes(source: string): Map<string, string> | undefined {
  const attributes = new Map<string, string>();
  let position = (ATTRIBUTE.lastIndex = 0);
  for (let match = ATTRIBUTE.exec(source); match; match = ATTRIBUTE.exec(source)) {
    const [, name = '', ...values] = match as (string | undefined)[];
    attributes.set(name.toLowerCase(), decodeHTMLStrict(values.find(Boolean)?.replace(/\r\n?/g, '\n') ?? ''));
    position = ATTRIBUTE.lastIndex;
  }
  return source.includes('>', position) ? attributes : undefined;
}

function readOutline(source: string): ListedFeed | undefined {
  const attributes = readAttributes(source);
  if (!attributes) return undefined;
  const isFeed = /^(?:rss|atom|feed)$/i.test(attributes.get('type') ?? '');
  const url = (attributes.get('xmlurl') || (isFeed ? attributes.get('url') : undefined))?.trim();
  if (!url) return undefined;
  const title = oneLine(printable(attributes.get('title') || attributes.get('text') || ''));
  const options = Object.fromEntries(
    [...attributes].flatMap(([name, value]) =>
      name.startsWith(OPTION_PREFIX) ? [[name.slice(OPTION_PREFIX.length), value] as const] : [],
    ),
  );
  return title && title !== url ? { url, title, options } : { url, options };
}

/** Line breaks and tabs are references, since XML readers turn literal ones in an attribute into spaces. */
function escape(value: string): string {
  const named: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  return value.replace(/[&<>"\t\n\r]/g, (character) => named[character] ?? `&#${character.charCodeAt(0)};`);
}
