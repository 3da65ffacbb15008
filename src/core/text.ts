import type { Block, Span } from './message.js';

const ELLIPSIS = '…';
let graphemes: Intl.Segmenter | undefined;

/** Shortens `text` to at most `maxLength` UTF-16 units, ellipsis included, without splitting a grapheme. */
export function cut(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  if (maxLength < ELLIPSIS.length) return '';
  const room = maxLength - ELLIPSIS.length;
  graphemes ??= new Intl.Segmenter();
  // Whether a boundary lies at `room` depends only on what precedes it and on the next code point.
  const end = graphemes.segment(text.slice(0, room + 2)).containing(room)?.index ?? 0;
  return text.slice(0, end).trimEnd() + ELLIPSIS;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Drops what could steer a terminal or reorder the text around it: control characters and bidi overrides. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

export function spansText(spans: Span[]): string {
  return spans.map((span) => span.text).join('');
}

export function blockText(block: Block): string {
  if (block.kind === 'code') return block.text;
  return block.kind === 'list' ? block.items.map(spansText).join('\n') : spansText(block.spans);
}

export function blocksText(blocks: Block[]): string {
  return blocks.map(blockText).join('\n');
}

/** Ends `text` with an ellipsis even where it fits, because what followed it was dropped. */
function cutOff(text: string, maxLength: number): string {
  return text.length < maxLength ? text.trimEnd() + ELLIPSIS : cut(`${text} `, maxLength);
}

function cutSpans(spans: Span[], maxLength: number): Span[] {
  const kept: Span[] = [];
  let room = maxLength;
  for (const [index, span] of spans.entries()) {
    if (span.text.length >= room || index === spans.length - 1) {
      return [...kept, { ...span, text: cutOff(span.text, room) }];
    }
    kept.push(span);
    room -= span.text.length;
  }
  return kept;
}

function cutBlock(block: Block, maxLength: number): Block {
  if (block.kind === 'code') return { ...block, text: cutOff(block.text, maxLength) };
  if (block.kind !== 'list') return { ...block, spans: cutSpans(block.spans, maxLength) };
  const items: Span[][] = [];
  let room = maxLength;
  for (const [index, item] of block.items.entries()) {
    const length = spansText(item).length + 1;
    if (length >= room || index === block.items.length - 1) {
      items.push(cutSpans(item, room));
      break;
    }
    items.push(item);
    room -= length;
  }
  return { ...block, items };
}

/** Shortens `blocks` until `blocksText` gives at most `maxLength` units, keeping the formatting of what stays. */
export function cutBlocks(blocks: Block[], maxLength: number): Block[] {
  if (blocksText(blocks).length <= maxLength) return blocks;
  const kept: Block[] = [];
  let room = maxLength;
  for (const block of blocks) {
    if (room < ELLIPSIS.length) break;
    const length = blockText(block).length + 1;
    if (length >= room) return [...kept, cutBlock(block, room)];
    kept.push(block);
    room -= length;
  }
  return kept;
}

/** The longest start of `blocks` that `fits`, for limits that count escapes and link addresses as well. */
export function fitBlocks(blocks: Block[], fits: (blocks: Block[]) => boolean): Block[] {
  if (fits(blocks)) return blocks;
  let [low, high] = [0, blocksText(blocks).length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(cutBlocks(blocks, middle))) low = middle;
    else high = middle;
  }
  return cutBlocks(blocks, low);
}

/** The form in which text is compared: one case and one width. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}
