import type { FeedItem } from '../core/feed.js';
import type { Story } from '../core/model.js';
import type { Options } from '../core/options.js';
import type { Subject } from '../core/query/index.js';
import { blocksText, cut, oneLine } from '../core/text.js';
import { htmlToText, readHtml } from '../feeds/html/index.js';

const MAX_TITLE_LENGTH = 500;
const MAX_BODY_LENGTH = 700;
const MAX_NAME_LENGTH = 100;
const MAX_CATEGORIES = 20;
const MAX_COMPARED_LENGTH = 20_000;
/** Enough HTML to give that much text. */
const COMPARED_SOURCE_LENGTH = 1_000_000;

/** HTML is converted only for items that need it, and once however many channels follow the feed. */
function oncePerItem<T>(convert: (item: FeedItem) => T): (item: FeedItem) => T {
  const converted = new WeakMap<FeedItem, T>();
  return (item) => {
    const value = converted.get(item) ?? convert(item);
    converted.set(item, value);
    return value;
  };
}

function textOf({ summaryHtml, contentHtml }: FeedItem, sourceLength?: number): string {
  return [summaryHtml, contentHtml].flatMap((html) => (html ? htmlToText(html.slice(0, sourceLength)) : [])).join('\n');
}

export const subjectOf = oncePerItem((item): Subject => ({
  title: item.title ?? '',
  text: textOf(item),
  author: item.author ?? '',
  categories: item.categories,
  link: item.link ?? '',
}));

const comparedText = oncePerItem((item) => cut(textOf(item, COMPARED_SOURCE_LENGTH), MAX_COMPARED_LENGTH));

const shownPart = oncePerItem((item): Story => {
  const { link, published, enclosure, comments, source, baseUrl } = item;
  const summary = readHtml(item.summaryHtml ?? '', baseUrl, MAX_BODY_LENGTH);
  const content = readHtml(item.contentHtml ?? '', baseUrl, MAX_BODY_LENGTH);
  const body = summary.blocks.length > 0 ? summary.blocks : content.blocks;
  return {
    title: item.title && cut(item.title, MAX_TITLE_LENGTH),
    body: oneLine(blocksText(body)) === item.title ? [] : body,
    author: item.author && cut(item.author, MAX_NAME_LENGTH),
    categories: item.categories.slice(0, MAX_CATEGORIES).map((name) => cut(name, MAX_NAME_LENGTH)),
    image: item.image ?? summary.image ?? content.image,
    source: source && { ...source, title: source.title && cut(source.title, MAX_NAME_LENGTH) },
    ...{ link, published, enclosure, comments },
  };
});

export function storyOf(item: FeedItem, { updates }: Options): Story {
  const story = shownPart(item);
  return updates === 'reply' ? { ...story, text: comparedText(item) } : story;
}
