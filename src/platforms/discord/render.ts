import { AllowedMentionsTypes, MessageFlags, type APIAllowedMentions, type APIEmbed } from 'discord-api-types/v10';
import { writeMentions } from '../../core/notation.js';
import { notation } from './notation.js';
import { paragraph, type Block, type Mention, type Message, type Plain, type Span } from '../../core/message.js';
import { blocksText, cut, fitBlocks, oneLine } from '../../core/text.js';
import { ACCENT_COLOR, MAX_DESCRIPTION_LENGTH, renderCard, visibleLine } from './card.js';
import { escapeText, MAX_URL_LENGTH, webUrl } from './escape.js';
import { paginate, writeBlocks, writePieces } from './markdown.js';

export const MAX_CONTENT_LENGTH = 2000;
const MAX_EMBEDS_LENGTH = 6000;
const MAX_THREAD_NAME_LENGTH = 100;
/** Leaves more than half of the content for the message itself. */
const MAX_MENTIONS = 40;
const PLAIN_TEXT_LENGTHS = [MAX_CONTENT_LENGTH, 1500, 1000, 500, 250, 100, 50];

export const NO_PINGS: APIAllowedMentions = { parse: [] };

/** Every field is always there, so that an edit replaces all of what the message showed. */
export interface Body {
  content: string;
  embeds: APIEmbed[];
  flags: number;
}

interface Rendering {
  body: Body;
  isWhole: boolean;
}

export function textBody(content: string): Body {
  return { content, embeds: [], flags: MessageFlags.SuppressEmbeds };
}

function hasEmojiInLabel(block: Block): boolean {
  if (block.kind === 'code') return false;
  const spans = block.kind === 'list' ? block.items.flat() : block.spans;
  return spans.some(({ text, url }) => url && /[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]/u.test(text));
}

/** Undefined when `blocks` are too long for one message. */
export function proseBody(blocks: Block[], write: (text: string) => string = (text) => text): Body | undefined {
  if (blocksText(blocks).length > MAX_EMBEDS_LENGTH) return undefined;
  const pages = paginate(writePieces(blocks, MAX_DESCRIPTION_LENGTH), MAX_DESCRIPTION_LENGTH);
  if (pages.join('').length > MAX_EMBEDS_LENGTH) return undefined;
  const content = write(pages.join('\n'));
  // Outside an embed, an emoji in a label breaks the link.
  if (content.length <= MAX_CONTENT_LENGTH && !blocks.some(hasEmojiInLabel)) return textBody(content);
  const embeds = pages.filter(visibleLine).map((description) => ({ description, color: ACCENT_COLOR }));
  return { content: write(''), embeds, flags: 0 };
}

function withoutHugeLinks(block: Block): Block {
  const strip = (spans: Span[]): Span[] =>
    spans.map((span) => ((webUrl(span.url)?.length ?? 0) > MAX_URL_LENGTH ? { ...span, url: undefined } : span));
  if (block.kind === 'code') return block;
  return block.kind === 'list' ? { ...block, items: block.items.map(strip) } : { ...block, spans: strip(block.spans) };
}

function renderProse(blocks: Block[], write: (text: string) => string): Rendering {
  const body = proseBody(blocks, write);
  if (body) return { body, isWhole: true };
  const kept = fitBlocks(blocks.map(withoutHugeLinks), (start) => proseBody(start, write) !== undefined);
  return { body: proseBody(kept, write) ?? textBody(write('')), isWhole: false };
}

function writePlainLine({ text, url }: Plain['lines'][number], maxTextLength: number): string {
  // Discord ends a bare address before the punctuation at its end.
  const address = webUrl(url)?.replace(/[.,:;'\]]$/, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const words = [text === url ? '' : text, address ? '' : url].join(' ');
  return [escapeText(cut(oneLine(words), maxTextLength)), address].filter(Boolean).join(' ');
}

/** Text gives way before a link does. Links that no content could hold go in an embed. */
function renderPlain({ lines, preview }: Plain, write: (text: string) => string): Rendering {
  for (const maxTextLength of PLAIN_TEXT_LENGTHS) {
    const written = lines.map((line) => writePlainLine(line, maxTextLength));
    const content = write(written.filter(Boolean).join('\n'));
    if (content.length > MAX_CONTENT_LENGTH) continue;
    const isWhole = lines.every(({ text }) => text.length <= maxTextLength);
    return { body: { ...textBody(content), ...(preview && { flags: 0 }) }, isWhole };
  }
  const items = lines.map(({ text, url }) => [{ text: visibleLine(text) || (url ?? ''), url }]);
  return renderProse([{ kind: 'list', ordered: false, items }], write);
}

function mentionsOf(message: Message): Mention[] {
  const valid = (message.mentions ?? [])
    .filter(({ kind, id }) => kind === 'everyone' || /^\d{1,20}$/.test(id))
    .map((mention) =>
      mention.kind === 'everyone' && mention.id !== 'here' ? { ...mention, id: 'everyone' } : mention,
    );
  return [...new Map(valid.map((mention) => [mention.id, mention])).values()].slice(0, MAX_MENTIONS);
}

export function allowedMentions(message: Message): APIAllowedMentions {
  const mentions = mentionsOf(message);
  const ids = (wanted: Mention['kind']): string[] => mentions.filter(({ kind }) => kind === wanted).map(({ id }) => id);
  const [roles, users] = [ids('role'), ids('user')];
  return {
    parse: ids('everyone').length > 0 ? [AllowedMentionsTypes.Everyone] : [],
    ...(roles.length > 0 && { roles }),
    ...(users.length > 0 && { users }),
  };
}

/** The message's summary as the name of a forum post. */
export function threadName(message: Message): string {
  return cut(visibleLine(message.summary), MAX_THREAD_NAME_LENGTH) || '…';
}

export function render(message: Message): Rendering {
  const mentions = mentionsOf(message);
  const lead = writeMentions(notation, mentions);
  const pingsAll = mentions.some(({ kind }) => kind === 'everyone');
  // Discord allows @here and @everyone only together, and by now either can be left only inside an address.
  const write = (text: string): string =>
    [lead, pingsAll ? text.replace(/@(?=everyone|here)/g, '%40') : text].filter(Boolean).join('\n');

  const { content } = message;
  if (content.kind === 'card') {
    const { embed, isWhole } = renderCard(content, threadName(message));
    return { body: { content: lead, embeds: [embed], flags: 0 }, isWhole };
  }
  const rendering = content.kind === 'prose' ? renderProse(content.blocks, write) : renderPlain(content, write);
  if (rendering.body.embeds.length > 0 || visibleLine(rendering.body.content.slice(lead.length))) return rendering;
  const summary = writeBlocks([paragraph(threadName(message))]);
  return { ...rendering, body: textBody(write(summary)) };
}
