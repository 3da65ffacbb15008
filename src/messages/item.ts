import { paragraph, type Card, type Message, type PostOptions, type Span } from '../core/message.js';
import type { Channel, Followed, Story } from '../core/model.js';
import { holdsSecret } from '../core/secrets.js';
import { fillTemplate } from '../core/template.js';
import { blocksText, cut, oneLine, spansText } from '../core/text.js';
import { formatSize, formatTime } from '../locales/format.js';
import { catalogue, type Catalogue } from '../locales/index.js';
import { platformEntry } from '../platforms/registry.js';

const MAX_HEADLINE_LENGTH = 150;

export type Audience = Pick<Channel, 'ref' | 'language' | 'timezone'>;

export function feedName({ subscription, feed }: Followed): string {
  return subscription.options.name ?? (feed.info.title || new URL(feed.url).host);
}

/** What the platform's own options ask of a message with these feeds' items, or of a notice about them. */
export function postOptions(feeds: Followed[], { ref }: Audience, message: 'items' | 'notice' = 'items'): PostOptions {
  const subscriptions = feeds.map(({ subscription }) => subscription.options);
  return platformEntry(ref.platform).postOptions?.(subscriptions, message) ?? {};
}

export function addressOf(story: Story): string | undefined {
  return story.link ?? story.enclosure?.url;
}

/** The title, or what stands in for it. Empty only for an item with no words and no link. */
export function headline(story: Story): string {
  return cut(
    oneLine(story.title || blocksText(story.body) || addressOf(story) || story.image || ''),
    MAX_HEADLINE_LENGTH,
  );
}

/** A private feed may give its own address, token and all, as its site or as an item's source. */
function unlessSecret(url: string | undefined): string | undefined {
  return url !== undefined && !holdsSecret(url) ? url : undefined;
}

function extraLinks(story: Story, { post }: Catalogue, audience: Audience): Card['links'] {
  const { title, link, enclosure, comments, source } = story;
  const links: Card['links'] = [];
  if (!title && link) links.push({ text: post.open, url: link });
  if (enclosure && enclosure.url !== story.image) {
    const kind = enclosure.type?.startsWith('audio/')
      ? post.audio
      : enclosure.type?.startsWith('video/')
        ? post.video
        : post.file;
    const size = enclosure.length ? ` (${formatSize(enclosure.length, audience.language)})` : '';
    links.push({ text: kind + size, url: enclosure.url });
  }
  if (comments && comments !== link) links.push({ text: post.comments, url: comments });
  const sourceUrl = unlessSecret(source?.url);
  if (source?.title && sourceUrl) links.push({ text: post.via(source.title), url: sourceUrl });
  return links;
}

function card(story: Story, followed: Followed, audience: Audience): Card {
  const { title, link, body, author, published, image } = story;
  const local = audience.timezone === null;
  return {
    kind: 'card',
    title: title || undefined,
    url: link,
    body,
    feed: { name: feedName(followed), url: unlessSecret(followed.feed.info.link), icon: followed.feed.info.icon },
    author,
    time: published === undefined ? undefined : { at: published, text: formatTime(published, audience), local },
    image,
    links: extraLinks(story, catalogue(audience.language), audience),
  };
}

function templated(template: string, story: Story, followed: Followed, audience: Audience): Span[] {
  const values = {
    title: story.title || headline(story),
    link: addressOf(story) ?? '',
    description: blocksText(story.body),
    author: story.author ?? '',
    feed: feedName(followed),
    date: story.published === undefined ? '' : formatTime(story.published, audience),
    categories: story.categories.join(', '),
  };
  return fillTemplate(template, values, platformEntry(audience.ref.platform).notation.star);
}

function content(story: Story, followed: Followed, audience: Audience, summary: string): Message['content'] {
  const { style, template } = followed.subscription.options;
  const url = addressOf(story);
  const spans = template === undefined ? [] : templated(template, story, followed, audience);
  const prose = (line: Span[]): Message['content'] => ({ kind: 'prose', blocks: [paragraph(line)] });
  if (style === 'link' && url) {
    const text = spansText(spans.filter((span) => span.text !== url)).trim();
    return { kind: 'plain', lines: [{ text, url }], preview: true };
  }
  // A template that comes out empty for this item would lose it.
  if (spans.some(({ text }) => text.trim() !== '')) return prose(spans);
  if (style === 'compact') return prose([{ text: summary, url }, { text: ` · ${feedName(followed)}` }]);
  return card(story, followed, audience);
}

/** An item in its subscription's style, with no mention. */
export function itemMessage(story: Story, followed: Followed, audience: Audience): Message {
  const summary = headline(story) || feedName(followed);
  return {
    content: content(story, followed, audience, summary),
    summary,
    url: addressOf(story),
    ...postOptions([followed], audience),
  };
}
