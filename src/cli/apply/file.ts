import type { ChannelRef } from '../../core/chat.js';
import { nearest } from '../../core/nearest.js';
import { SETTING_NAMES } from '../../relay/channel-settings.js';
import { echo } from '../../relay/echo.js';
import { FILE_OPTIONS } from '../../relay/imports.js';
import { OPTIONS } from '../../relay/option-table.js';
import { channelText, notAChannel, parseChannel } from '../channel-argument.js';
import { readTree, type Field, type Problem, type Tree } from './yaml-tree.js';

/** Aliases can make a small file stand for any number of feeds. */
const MAX_FEEDS = 100_000;
const FEED_KEYS = ['url', ...FILE_OPTIONS];
const LIST_KEYS = ['mention', 'tags', 'managers', 'quiet'];
const FREE_TEXT_KEYS: string[] = ['tags', ...OPTIONS.filter(({ syntax }) => syntax).map(({ name }) => name)];

/** Values by key, as they are written: placeholders are not yet filled in. */
export type Written = Map<string, { text: string; line: number }>;

export interface ChannelEntry {
  ref: ChannelRef;
  line: number;
  settings: Written;
  feeds: Written[];
}

function unknownKey({ key, line }: Field, known: string[]): Problem {
  const meant = nearest(key, known);
  return {
    line,
    text: `There is no key ${echo(key)} here. ${meant ? `Did you mean ${meant}?` : `The keys are ${known.join(', ')}.`}`,
  };
}

function readValue({ key, line, value }: Field, problems: Problem[]): string | undefined {
  const fail = (text: string): string | undefined => void problems.push({ line, text });
  const inQuotes = "Put the whole value in 'single quotes'";
  switch (value.kind) {
    case 'null':
      return undefined;
    case 'empty':
      if (key === 'color' && value.comment) return value.comment;
      return fail(
        `${key} has no value${value.comment ? `, as # starts a comment. ${inQuotes}` : '. Give it one, or remove the line'}.`,
      );
    case 'text':
      if (!value.comment || !FREE_TEXT_KEYS.includes(key)) return value.text;
      return fail(`# starts a comment, which would cut ${key} short. ${inQuotes}, or put a space after the #.`);
    case 'list':
      if (!LIST_KEYS.includes(key)) return fail(`${key} takes one value, not a list. ${inQuotes} if it starts with [.`);
      return (
        value.items
          .map((item) =>
            item.kind === 'list'
              ? fail(`${key} takes no list in a list.`)
              : readValue({ key, line, value: item }, problems),
          )
          .filter(Boolean)
          .join(', ') || undefined
      );
    case 'map':
      return fail(`${key} takes text, and YAML reads this as keys. ${inQuotes}.`);
  }
}

function readValues(fields: Field[], known: string[], problems: Problem[]): Written {
  const written: Written = new Map();
  for (const field of fields) {
    const text = known.includes(field.key) ? readValue(field, problems) : void problems.push(unknownKey(field, known));
    if (text !== undefined) written.set(field.key, { text, line: field.line });
  }
  return written;
}

function isBlank({ kind }: Tree): boolean {
  return kind === 'empty' || kind === 'null';
}

function fieldsOf(tree: Tree, expected: string, problems: Problem[]): Field[] {
  if (tree.kind !== 'map' && !isBlank(tree)) problems.push({ line: tree.line, text: expected });
  return tree.kind === 'map' ? tree.fields : [];
}

function readFeeds(list: Tree, problems: Problem[]): Written[] {
  if (list.kind !== 'list' && !isBlank(list))
    problems.push({ line: list.line, text: 'feeds takes a list. Start each feed with "- ".' });
  return (list.kind === 'list' ? list.items : []).flatMap((item) => {
    const fields =
      item.kind === 'text' ? [{ key: 'url', line: item.line, value: item }] : item.kind === 'map' ? item.fields : [];
    const written = readValues(fields, FEED_KEYS, problems);
    if (written.has('url')) return [written];
    problems.push({ line: item.line, text: 'This feed has no url. Write it as "- url: <address>".' });
    return [];
  });
}

/** Checks the file's shape and its keys. Its values are checked against each channel later. */
export function readEntries(source: string): { channels: ChannelEntry[]; problems: Problem[] } {
  const { tree, problems } = readTree(source);
  if (!tree) return { channels: [], problems };
  const top = tree.kind === 'map' ? tree.fields : [];
  // Anchors need somewhere to stand.
  const strays = top.filter(({ key, value }) => key !== 'channels' && !key.startsWith('x-') && !value.hasAnchor);
  problems.push(...strays.map((field) => unknownKey(field, ['channels'])));
  const listed = top.find(({ key }) => key === 'channels')?.value;
  if (!listed && strays.length === 0)
    problems.push({
      line: 1,
      text: 'The file has no "channels:". For OPML or a list of addresses, use "feedhorn import".',
    });

  const channels = new Map<string, ChannelEntry>();
  let count = 0;
  for (const { key, line, value } of listed
    ? fieldsOf(listed, 'channels takes one key for each channel, with no "-" before it.', problems)
    : []) {
    const fields = fieldsOf(value, 'A channel takes its settings and "feeds:", under which the list stands.', problems);
    const settings = readValues(
      fields.filter((one) => one.key !== 'feeds'),
      [...SETTING_NAMES, 'feeds'],
      problems,
    );
    const list = fields.find((one) => one.key === 'feeds')?.value;
    const feeds = list ? readFeeds(list, problems) : [];
    if ((count += feeds.length) > MAX_FEEDS)
      return { channels: [], problems: [{ line, text: `A file may list at most ${MAX_FEEDS} feeds.` }] };
    const ref = parseChannel(key);
    const first = ref && channels.get(channelText(ref));
    if (!ref) problems.push({ line, text: notAChannel(echo(key)) });
    else if (first) problems.push({ line, text: `${key} is given twice, first in line ${first.line}.` });
    else channels.set(channelText(ref), { ref, line, settings, feeds });
  }
  return { channels: [...channels.values()], problems };
}
