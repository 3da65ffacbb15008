import { unescape } from 'node:querystring';
import type { Block, Message, Span } from '../core/message.js';
import type { PostedMessage } from '../core/platform.js';
import { blocksText, fold } from '../core/text.js';
import { SECOND_MS } from '../core/time.js';

/** Platforms cut long titles and texts, so only this many letters of each are looked for. */
const OPENING_LETTERS = 60;

/** What tells that a message showed an item, in any style or as a line of a list. */
export interface Marks {
  /** The item as a message of its own. */
  message: Message;
  feedName: string;
  published?: number;
  /** Whether no other item of its feed has its link. */
  hasOwnLink: boolean;
}

/** Text without what a platform's markup, escaping and spacing could change. */
function lettersOf(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Whether the words of `part` stand in `text`, and not as the start of a longer word: "Story 1" is not in "Story 12". */
function contains(text: string, part: string): boolean {
  const [words, whole] = [fold(text).split(/[^\p{L}\p{N}]+/u), lettersOf(part)];
  if (whole.length > OPENING_LETTERS || part.endsWith('…'))
    return words.join('').includes(whole.slice(0, OPENING_LETTERS));
  const letters = words.join('');
  let end = 0;
  return words.some(({ length }) => letters.endsWith(whole, (end += length)));
}

function spansOf(block: Block): Span[] {
  return block.kind === 'code' ? [] : block.kind === 'list' ? block.items.flat() : block.spans;
}

function textOf({ content, summary }: Message): string {
  if (content.kind === 'plain') return content.lines.map(({ text }) => text).join('\n');
  return content.kind === 'prose' ? blocksText(content.blocks) : summary;
}

function linksOf({ content }: Message): (string | undefined)[] {
  if (content.kind === 'plain') return content.lines.map(({ url }) => url);
  const inText = (content.kind === 'prose' ? content.blocks : content.body).flatMap(spansOf).map(({ url }) => url);
  if (content.kind === 'prose') return inText;
  const { url, feed, image, links } = content;
  return [url, feed.url, feed.icon, image, ...links.map((link) => link.url), ...inText];
}

/** Whether `posted` says all that `message` would. */
export function saysAllOf(posted: PostedMessage[], message: Message): boolean {
  const lines = textOf(message).split('\n');
  return posted.length > 0 && lines.every((line) => posted.some(({ text }) => contains(text, line)));
}

/** Whether `posted` is the item's own message, which can be edited, as opposed to a list that has it among others. */
export function isOwnMessage(posted: PostedMessage, message: Message): boolean {
  const own = linksOf(message).map((link) => link && unescape(link));
  return posted.links.every((link) => own.includes(unescape(link)));
}

/** The message that showed the item. `withLink` are those that have its link, and `all` is oldest first. */
export function findShowing(marks: Marks, withLink: PostedMessage[], all: PostedMessage[]): PostedMessage | undefined {
  const { message, feedName, published = 0, hasOwnLink } = marks;
  // An alert that recurs reads like its predecessors, but none of those was posted after its date.
  const isLateEnough = ({ postedAt }: PostedMessage): boolean => hasOwnLink || published <= postedAt + SECOND_MS;
  const showsLink = message.url !== undefined && linksOf(message).includes(message.url);
  const reads = (posted: PostedMessage): boolean => isLateEnough(posted) && saysAllOf([posted], message);
  const isNamed = (posted: PostedMessage): boolean => isLateEnough(posted) && contains(posted.text, message.summary);
  const isRetitled = ({ text }: PostedMessage): boolean => hasOwnLink && contains(text, feedName);
  return (
    withLink.find(isNamed) ??
    withLink.find(reads) ??
    withLink.find(isRetitled) ??
    (showsLink ? undefined : (all.find(reads) ?? (message.url === undefined ? all.find(isNamed) : undefined)))
  );
}

/** What is left of `posted` for other items, once it has been taken for this one. */
export function without(posted: PostedMessage, { message, hasOwnLink }: Marks): PostedMessage {
  const text = posted.text.replace(message.summary.replace(/…$/, ''), '');
  return { ...posted, text, links: posted.links.filter((link) => !hasOwnLink || link !== message.url) };
}
