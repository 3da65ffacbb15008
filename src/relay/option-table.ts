import { parseDigest } from '../core/digest-time.js';
import { formatDuration, MAX_DURATION_MS, parseDuration } from '../core/duration.js';
import type { Mention } from '../core/message.js';
import { nearest } from '../core/nearest.js';
import { writeMentions } from '../core/notation.js';
import { invalid, parseChoice, valid } from '../core/option-entry.js';
import type { OptionContext, OptionEntry, OptionTable, Parsed } from '../core/option-entry.js';
import { STYLES, UPDATE_MODES, type Options } from '../core/options.js';
import type { PlatformName } from '../core/platform.js';
import { parseQuery } from '../core/query/index.js';
import { PLACEHOLDERS, unknownPlaceholder } from '../core/template.js';
import { cut, oneLine } from '../core/text.js';
import type { Catalogue } from '../locales/index.js';
import { PLATFORM_OPTIONS, PLATFORMS } from '../platforms/registry.js';

const MAX_NAME_LENGTH = 100;
const MAX_MENTIONS = 10;
const EXCERPT_CONTEXT = 30;

type HelpKey = keyof Catalogue['options'];

const asTyped = (value: string): string => value;

function oneOf<Choice extends string>(choices: readonly Choice[]): Omit<OptionEntry<Choice>, 'name'> {
  return { choices, parse: (typed) => parseChoice(typed, choices), print: asTyped };
}

function parseFilter(typed: string): Parsed<string> {
  const parsed = parseQuery(typed);
  if (parsed.kind === 'query') return valid(typed);
  const { at } = parsed.fault;
  const excerpt = `${typed.slice(Math.max(0, at - EXCERPT_CONTEXT), at)}▶${cut(typed.slice(at), EXCERPT_CONTEXT)}`;
  return invalid({ code: 'query', fault: parsed.fault, excerpt });
}

function parseEvery(typed: string, { minPollIntervalMs: leastMs }: OptionContext): Parsed<number> {
  const everyMs = parseDuration(typed);
  if (everyMs === undefined) return invalid({ code: 'duration' });
  if (everyMs >= leastMs && everyMs <= MAX_DURATION_MS) return valid(everyMs);
  return invalid({ code: 'duration-range', leastMs, mostMs: MAX_DURATION_MS });
}

function parseSchedule(typed: string): Parsed<string> {
  const digest = parseDigest(typed);
  return digest === undefined ? invalid({ code: 'digest' }) : valid(digest);
}

async function parseMentions(typed: string, context: OptionContext): Promise<Parsed<Mention[]>> {
  const result = await context.resolveMentions(typed);
  if (result.kind !== 'mentions') return invalid({ code: `mention-${result.kind}` }, result.name);
  if (result.mentions.length === 0) return invalid({ code: 'mention-unknown' });
  if (result.mentions.length > MAX_MENTIONS) return invalid({ code: 'too-many-mentions', limit: MAX_MENTIONS });
  return valid(result.mentions);
}

function parseTemplate(typed: string): Parsed<string> {
  const unknown = unknownPlaceholder(typed);
  if (unknown === undefined) return valid(typed);
  const choices = PLACEHOLDERS.map((name) => `{${name}}`);
  return invalid({ code: 'placeholder', choices, nearest: nearest(unknown, choices) }, unknown);
}

function parseName(typed: string): Parsed<string> {
  return typed.length > MAX_NAME_LENGTH ? invalid({ code: 'too-long', limit: MAX_NAME_LENGTH }) : valid(oneLine(typed));
}

/** By the key under which each is stored, in the order in which users see them. */
const TABLE: OptionTable<HelpKey> = {
  filter: { name: 'filter', syntax: 'query', parse: parseFilter, print: asTyped },
  everyMs: { name: 'every', parse: parseEvery, print: (everyMs) => formatDuration(everyMs) },
  digest: { name: 'digest', parse: parseSchedule, print: asTyped },
  urgent: { name: 'urgent', syntax: 'query', parse: parseFilter, print: asTyped },
  mention: {
    name: 'mention',
    isLocal: true,
    parse: parseMentions,
    print: (mentions, notation) => writeMentions(notation, mentions),
    show: (mentions, notation) =>
      mentions.map((one) => (one.label ? `@${one.label}` : notation.mention(one))).join(' '),
  },
  style: { name: 'style', canTry: true, ...oneOf(STYLES) },
  template: { name: 'template', syntax: 'prose', canTry: true, parse: parseTemplate, print: asTyped },
  updates: { name: 'updates', ...oneOf(UPDATE_MODES) },
  name: { name: 'name', syntax: 'prose', parse: parseName, print: asTyped },
  ...PLATFORM_OPTIONS,
};

export interface Option extends OptionEntry<unknown, HelpKey> {
  key: keyof Options;
  /** The one platform that has it. */
  only?: PlatformName;
}

/** The commands, their help and OPML all derive from this. */
export const OPTIONS: readonly Option[] = (Object.keys(TABLE) as (keyof Options)[]).map((key) => ({
  ...TABLE[key],
  key,
  only: PLATFORMS.find(({ options }) => key in options)?.name,
}));
