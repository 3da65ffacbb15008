import { unescape } from 'node:querystring';
import { imagesOf, mapSpans, notificationOf, paragraph, spansOf, type Block, type Message } from '../core/message.js';
import type { Story } from '../core/model.js';
import type { PostedMessage } from '../core/platform.js';
import { blocksText, fold } from '../core/text.js';
import { HOUR_MS, SECOND_MS } from '../core/time.js';
import { sentences } from './change.js';

/** Platforms cut long titles and texts, so only this many letters of each are looked for. */
const OPENING_LETTERS = 60;
/** Stays in the place of a link that was matched, or a list would pass for its last item's own message. */
const TAKEN_LINK = 'urn:feedhorn:taken';
/** A feed that names the wrong time zone dates its items up to this much ahead. */
const MAX_ZONE_ERROR_MS = 14 * HOUR_MS;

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

function blocksOf({ content, caption = [] }: Message): Block[] {
  if (content.kind === 'plain') return [...caption, ...content.lines.map((line) => paragraph([line]))];
  return [...caption, ...(content.kind === 'prose' ? content.blocks : content.body)];
}

/** An emoji ends a line, since a platform may give back its code, its character or nothing. */
function textOf(message: Message): string {
  if (message.content.kind === 'card') return message.summary;
  return blocksText(mapSpans(blocksOf(message), (span) => (span.emoji ? { text: '\n' } : span)));
}

function linksOf(message: Message): (string | undefined)[] {
  const inText = blocksOf(message)
    .flatMap(spansOf)
    .map(({ url }) => url);
  if (message.content.kind !== 'card') return inText;
  const { url, feed, links } = message.content;
  return [url, feed.url, feed.icon, ...imagesOf(message.content), ...links.map((link) => link.url), ...inText];
}

/** Whether `posted` says all that `message` would. */
export function saysAllOf(posted: PostedMessage[], message: Message): boolean {
  const lines = textOf(message).split('\n');
  return posted.length > 0 && lines.every((line) => posted.some(({ text }) => contains(text, line)));
}

/** Whether `posted` is the item's own message, which can be edited, as opposed to a list that has it among others. */
export function isOwnMessage(posted: PostedMessage, message: Message): boolean {
  const own = linksOf(message).map((link) => link && unescape(link));
  // A platform may make a link of an address that stands in the text.
  const words = unescape(`${notificationOf(message)} ${blocksText(blocksOf(message))}`);
  return posted.links.map((link) => unescape(link)).every((link) => own.includes(link) || words.includes(link));
}

/** The message that showed the item. `withLink` are those that have its link, and `all` is oldest first. */
export function findShowing(marks: Marks, withLink: PostedMessage[], all: PostedMessage[]): PostedMessage | undefined {
  const { message, feedName, published = 0, hasOwnLink } = marks;
  // An alert that recurs reads like its predecessors, but none of those was posted after its date.
  // It has a link of its own if the feed lists only the latest, so only a link's sole post gets the benefit of doubt.
  const slackMs = hasOwnLink && withLink.length === 1 && all.length > 0 ? MAX_ZONE_ERROR_MS : SECOND_MS;
  const isLateEnough = ({ postedAt }: PostedMessage): boolean => published <= postedAt + slackMs;
  const showsLink = message.url !== undefined && linksOf(message).includes(message.url);
  const reads = (posted: PostedMessage): boolean => isLateEnough(posted) && saysAllOf([posted], message);
  const isNamed = (posted: PostedMessage): boolean => isLateEnough(posted) && contains(posted.text, message.summary);
  const isRetitled = (posted: PostedMessage): boolean =>
    hasOwnLink && isLateEnough(posted) && contains(posted.text, feedName);
  return (
    withLink.find(isNamed) ??
    withLink.find(reads) ??
    withLink.find(isRetitled) ??
    (showsLink ? undefined : (all.find(reads) ?? (message.url === undefined ? all.find(isNamed) : undefined)))
  );
}

/** What `message` would show of the story now, and how much of that `posted` shows. */
export function shownOf(
  posted: PostedMessage,
  story: Story,
  message: Message,
  isOwn: boolean,
): [before: Story, after: Story] {
  const { content } = message;
  const isCard = content.kind === 'card';
  const lines = isOwn && isCard ? sentences(blocksText(content.body)) : [];
  const hasTitle = (isOwn && !isCard) || contains(posted.text, story.title ?? '');
  const withLines = (some: string[]): Story => ({
    ...story,
    text: undefined,
    body: some.map((text) => paragraph([{ text }])),
  });
  const said = withLines(lines.filter((line) => contains(posted.text, line)));
  return [{ ...said, title: hasTitle ? story.title : undefined }, withLines(lines)];
}

/** What is left of `posted` for other items, once it has been taken for this one. */
export function without(posted: PostedMessage, { message, hasOwnLink }: Marks): PostedMessage {
  const text = posted.text.replace(message.summary.replace(/ ?…$/, ''), '');
  return {
    ...posted,
    text,
    links: posted.links.map((link) => (hasOwnLink && link === message.url ? TAKEN_LINK : link)),
  };
}
