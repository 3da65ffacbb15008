import { paragraph, type Block, type Message, type Plain } from '../core/message.js';
import type { Delivery, ListLine, Listing } from '../core/model.js';
import { addressOf, headline } from './item.js';

/** Leaves room for the part number, and for a title that grows when it is edited. */
const RESERVE = ' (000/000) '.padEnd(160, 'x');

export function lineOf({ id, story }: Delivery): ListLine {
  return { deliveryId: id, text: (story && headline(story)) || '…', url: story ? addressOf(story) : undefined };
}

export function deliveryIdsOf({ lines }: Listing): number[] {
  return lines.flatMap(({ deliveryId }) => deliveryId ?? []);
}

function grouped(lines: ListLine[]): { name?: string; lines: ListLine[] }[] {
  const groups: { name?: string; lines: ListLine[] }[] = [];
  for (const line of lines) {
    const last = groups.at(-1);
    if (last && last.name === line.group) last.lines.push(line);
    else groups.push({ name: line.group, lines: [line] });
  }
  return groups;
}

function asPlain({ heading, lines }: Listing): Plain {
  const body = grouped(lines).flatMap(({ name, lines: members }) => [
    ...(name === undefined ? [] : [{ text: name }]),
    ...members.map(({ text, url }) => ({ text, url })),
  ]);
  return { kind: 'plain', lines: [{ text: heading }, ...body], preview: false };
}

function asBlocks({ heading, lines }: Listing): Block[] {
  const title = (text: string): Block => paragraph([{ text, bold: true }]);
  const body = grouped(lines).flatMap(({ name, lines: members }): Block[] => [
    ...(name === undefined ? [] : [title(name)]),
    { kind: 'list', ordered: false, items: members.map(({ text, url }) => [{ text, url }]) },
  ]);
  return [title(heading), ...body];
}

export function listMessage(listing: Listing): Message {
  const { heading, mentions, tags, plain } = listing;
  return {
    content: plain ? asPlain(listing) : { kind: 'prose', blocks: asBlocks(listing) },
    summary: heading,
    mentions,
    tags,
  };
}

/** Splits a listing into parts that each fit a message, dropping no line. Only the first part mentions anyone. */
export function splitListing(listing: Listing, fits: (message: Message) => boolean): Listing[] {
  const parts: ListLine[][] = [];
  for (const line of listing.lines) {
    const last = parts.at(-1);
    if (last && fits(listMessage({ ...listing, heading: listing.heading + RESERVE, lines: [...last, line] })))
      last.push(line);
    else parts.push([line]);
  }
  return parts.map((lines, index) => ({
    ...listing,
    heading: parts.length > 1 ? `${listing.heading} (${index + 1}/${parts.length})` : listing.heading,
    lines,
    mentions: index === 0 ? listing.mentions : undefined,
  }));
}
