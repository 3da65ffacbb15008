import type { ContextBlock, KnownBlock, RichTextElement } from '@slack/web-api';
import { notation } from './notation.js';
import { paragraph, type Block, type Card, type Mention, type Message, type Plain } from '../../core/message.js';
import { cut, fitBlocks, oneLine } from '../../core/text.js';
import { SECOND_MS } from '../../core/time.js';
import { breakLinks, escapeEntities, escapeText, escapeWithin, imageUrl, linkUrl } from './escape.js';
import { MAX_TEXT_LENGTH, plainText, richText, section, withinLimits } from './rich-text.js';

const MAX_TITLE_LENGTH = 400;
const MAX_LABEL_LENGTH = 150;
const MAX_SUMMARY_LENGTH = 1000;
const MAX_MENTIONS = 25;
const MAX_CARD_LINKS = 10;
/** What a card's links must leave for its body. */
const MIN_BODY_BYTES = 1500;
const MIN_LINE_LENGTH = 100;
const BROADCASTS = ['here', 'channel', 'everyone'] as const;

/** Turns off all that Slack would do to the top-level text by itself. */
export const LITERAL = {
  parse: 'none',
  mrkdwn: false,
  link_names: false,
  unfurl_links: false,
  unfurl_media: false,
} as const;

export interface Rendered {
  text: string;
  blocks?: KnownBlock[];
  /** Nothing was cut. An address that no Slack message could hold does not count. */
  isWhole: boolean;
}

function mentionElement({ kind, id }: Mention): RichTextElement {
  if (kind === 'user') return { type: 'user', user_id: id };
  if (kind === 'role') return { type: 'usergroup', usergroup_id: id };
  return { type: 'broadcast', range: BROADCASTS.find((range) => range === id) ?? 'here' };
}

function mentionBlocks(mentions: Mention[]): KnownBlock[] {
  const elements = mentions.flatMap((mention): RichTextElement[] => [
    { type: 'text', text: ' ' },
    mentionElement(mention),
  ]);
  return mentions.length > 0 ? [{ type: 'rich_text', elements: [section(elements.slice(1))] }] : [];
}

function mentionPrefix(mentions: Mention[]): string {
  const token = (mention: Mention): string =>
    mention.kind === 'everyone' ? `<!${mention.id}>` : notation.mention(mention);
  return mentions.map((mention) => `${token(mention)} `).join('');
}

function timeElement({ at, text, local }: NonNullable<Card['time']>): ContextBlock['elements'][number] {
  const shown = plainText(text, MAX_LABEL_LENGTH);
  // Slack's date token takes only a positive timestamp of up to ten digits.
  const seconds = Math.floor(at / SECOND_MS);
  if (!local || !(seconds > 0 && seconds < 1e10)) return shown;
  const fallback = escapeWithin(shown.text, MAX_LABEL_LENGTH);
  return { type: 'mrkdwn', verbatim: true, text: `<!date^${seconds}^{date_short} {time}|${fallback}>` };
}

function byline({ feed, author, time }: Card): ContextBlock {
  const name = plainText(feed.name, MAX_LABEL_LENGTH);
  const icon = imageUrl(feed.icon);
  const elements: ContextBlock['elements'] = icon
    ? [{ type: 'image', image_url: icon, alt_text: name.text }, name]
    : [name];
  if (author?.trim()) elements.push(plainText(author, MAX_LABEL_LENGTH));
  if (time) elements.push(timeElement(time));
  return { type: 'context', elements };
}

function linkBlocks(links: Card['links']): KnownBlock[] {
  const spans = links.flatMap(({ text, url }) => [
    { text: ' · ' },
    { text: cut(oneLine(text) || url, MAX_LABEL_LENGTH), url },
  ]);
  return richText([paragraph(spans.slice(1))]);
}

function fitBody(body: Block[], layOut: (body: Block[]) => KnownBlock[]): Omit<Rendered, 'text'> {
  const kept = fitBlocks(body, (blocks) => withinLimits(layOut(blocks)));
  return { blocks: layOut(kept), isWhole: kept === body };
}

function renderCard(card: Card, head: KnownBlock[], summary: string): Omit<Rendered, 'text'> {
  const title = oneLine(card.title ?? '');
  const heading = richText([paragraph([{ text: cut(title, MAX_TITLE_LENGTH), url: card.url, bold: true }])]);
  const image = imageUrl(card.image);
  const picture: KnownBlock[] = image
    ? [{ type: 'image', image_url: image, alt_text: plainText(summary, MAX_LABEL_LENGTH).text }]
    : [];
  const footer = byline(card);
  const usable = card.links.filter(({ url }) => linkUrl(url));
  const links = usable.slice(0, MAX_CARD_LINKS);
  const layOut = (body: Block[]): KnownBlock[] => [
    ...head,
    ...heading,
    ...richText(body),
    ...linkBlocks(links),
    ...picture,
    footer,
  ];
  while (links.length > 0 && !withinLimits(layOut([]), MIN_BODY_BYTES)) links.pop();
  const { blocks, isWhole } = fitBody(card.body, layOut);
  return { blocks, isWhole: isWhole && links.length === usable.length && title.length <= MAX_TITLE_LENGTH };
}

function renderPlain({ lines }: Plain, maxLength: number): Rendered {
  const escape = (text: string): string => breakLinks(escapeText(text));
  const links = lines.map(({ url }) => linkUrl(url)).map((url) => (url ? `<${escapeEntities(url)}>` : ''));
  const rendered: string[] = [];
  let room = maxLength;
  let laterLinksLength = links.join('\n').length;
  let isWhole = true;
  for (const [index, { text }] of lines.entries()) {
    const link = links[index] ?? '';
    laterLinksLength -= link.length + 1;
    const textRoom = room - link.length - 1;
    // A long text gives way to the links below it.
    const share = Math.min(textRoom, Math.max(textRoom - laterLinksLength - 2, MIN_LINE_LENGTH));
    const label = escapeWithin(text, Math.max(share, 0), escape);
    isWhole &&= textRoom >= 0 && text.length <= share && label === escape(text);
    if (textRoom < 0) continue;
    const line = label && link ? `${label} ${link}` : label + link;
    rendered.push(line);
    room -= line.length + 1;
  }
  return { text: rendered.join('\n'), isWhole };
}

export function render({ content, summary, mentions: wanted = [] }: Message, maxLength = MAX_TEXT_LENGTH): Rendered {
  const mentions = wanted.filter(({ id }) => /^\w{1,24}$/.test(id)).slice(0, MAX_MENTIONS);
  const prefix = mentionPrefix(mentions);
  const notification = escapeWithin(oneLine(summary), MAX_SUMMARY_LENGTH).trim() || '…';
  if (content.kind === 'plain') {
    const { text, isWhole } = renderPlain(content, maxLength - prefix.length);
    return { text: prefix + (text.trim() ? text : breakLinks(notification)), isWhole };
  }
  const head = mentionBlocks(mentions);
  const { blocks, isWhole } =
    content.kind === 'card'
      ? renderCard(content, head, summary)
      : fitBody(content.blocks, (body) => [...head, ...richText(body)]);
  return { text: prefix + notification, blocks: blocks?.length ? blocks : undefined, isWhole };
}

/** An edit pings nobody, and its text is limited in bytes where a post's is in characters. */
export function renderEdit(message: Message): Rendered {
  for (let maxLength = MAX_TEXT_LENGTH; ; maxLength = Math.floor(maxLength * 0.95)) {
    const rendered = render({ ...message, mentions: [] }, maxLength);
    if (Buffer.byteLength(rendered.text) <= MAX_TEXT_LENGTH) return rendered;
  }
}
