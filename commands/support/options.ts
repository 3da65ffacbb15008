import { mentionText, type OptionSpec } from '../../src/core/chat.js';
import { parseDigest } from '../../src/core/digest-time.js';
import { formatDuration, MAX_DURATION_MS, parseDuration } from '../../src/core/duration.js';
import type { Block, Mention } from '../../src/core/message.js';
import { STYLES, UPDATE_MODES, type Options } from '../../src/core/options.js';
import type { PlatformName } from '../../src/core/platform.js';
import { MAX_QUERY_LENGTH, parseQuery } from '../../src/core/query/index.js';
import { PLACEHOLDERS, unknownPlaceholder } from '../../src/core/template.js';
import { cut, fold, oneLine, printable } from '../../src/core/text.js';
import { option, Refusal, type Scope, type Values } from './command.js';
import { echo } from './echo.js';
import { nearest } from '../../src/core/nearest.js';

const MAX_VALUE_LENGTH = 1000;
const MAX_NAME_LENGTH = 100;
const MAX_MENTIONS = 10;
const MAX_TAGS = 5;
const POINTER_CONTEXT = 30;
const YES = ['yes', 'true', 'on', '1'];
const NO = ['no', 'false', 'off', '0'];

export const OPTION_SPECS: OptionSpec[] = [
  option('filter'),
  option('every'),
  option('digest'),
  option('urgent'),
  option('mention'),
  option('style', { choices: STYLES }),
  option('template'),
  option('updates', { choices: UPDATE_MODES }),
  option('name'),
  option('tags', { only: 'discord' }),
  option('publish', { only: 'discord', choices: ['yes', 'no'] }),
];

/** Quotes round a whole value are a habit from the shell. In a query they make a phrase, so they stay there. */
export function unquoted(value: string): string {
  return /^["“„'‘「]([^"“”„「」]*)["”“'’」]$/su.exec(value)?.[1]?.trim() ?? value;
}

export function readChoice<T extends string>(name: string, typed: string, choices: readonly T[], { words }: Scope): T {
  const choice = choices.find((one) => fold(one) === fold(typed));
  if (choice !== undefined) return choice;
  throw new Refusal(words.mistake.choice(name, echo(typed), choices.join(', '), nearest(typed, choices)));
}

function readQuery(name: string, typed: string, { words }: Scope): string {
  const parsed = parseQuery(typed);
  if (parsed.kind === 'query') return typed;
  const { at } = parsed.fault;
  const before = typed.slice(Math.max(0, at - POINTER_CONTEXT), at);
  const pointer: Block = { kind: 'code', text: `${before}▶${cut(typed.slice(at), POINTER_CONTEXT)}` };
  throw new Refusal(words.mistake.query(name, parsed.fault, MAX_QUERY_LENGTH), pointer);
}

function readEvery(typed: string, { words, jobs }: Scope): number {
  const everyMs = parseDuration(typed);
  if (everyMs === undefined) throw new Refusal(words.mistake.duration(echo(typed)));
  const leastMs = jobs.intervals.minPollIntervalMs;
  if (everyMs >= leastMs && everyMs <= MAX_DURATION_MS) return everyMs;
  throw new Refusal(words.mistake.durationRange(typed, formatDuration(leastMs), formatDuration(MAX_DURATION_MS)));
}

function readDigest(typed: string, { words }: Scope): string {
  const digest = parseDigest(typed);
  if (digest === undefined) throw new Refusal(words.mistake.digest(echo(typed)));
  return digest;
}

async function readMentions(typed: string, { words, conversation }: Scope): Promise<Mention[]> {
  const result = await conversation.resolveMentions(typed);
  if (result.kind !== 'mentions') {
    const { mentionUnknown: unknown, mentionForbidden: forbidden, mentionSilent: silent } = words.mistake;
    throw new Refusal({ unknown, forbidden, silent }[result.kind](result.name));
  }
  if (result.mentions.length === 0) throw new Refusal(words.mistake.mentionUnknown(echo(typed)));
  if (result.mentions.length > MAX_MENTIONS) throw new Refusal(words.mistake.tooManyMentions(MAX_MENTIONS));
  return result.mentions;
}

function readTemplate(typed: string, { words }: Scope): string {
  const unknown = unknownPlaceholder(typed);
  if (unknown === undefined) return typed;
  const known = PLACEHOLDERS.map((name) => `{${name}}`);
  throw new Refusal(words.mistake.placeholder(echo(unknown), known.join(' '), nearest(unknown, known)));
}

function readName(typed: string, { words }: Scope): string {
  if (typed.length > MAX_NAME_LENGTH) throw new Refusal(words.mistake.tooLong('name', MAX_NAME_LENGTH));
  return oneLine(typed);
}

/** The shell cannot see a Discord channel, and takes the operator's word for what it offers. */
function isUnseen({ conversation }: Scope): boolean {
  return !conversation.traits && conversation.channel.platform === 'discord';
}

async function readTags(typed: string, scope: Scope): Promise<string[]> {
  const names = typed
    .split(/[,，、]/u)
    .map(oneLine)
    .filter(Boolean);
  if (names.length > MAX_TAGS) throw new Refusal(scope.words.mistake.tooManyTags(MAX_TAGS));
  if (isUnseen(scope)) return names;
  const forum = (await scope.conversation.traits?.())?.forum;
  if (!forum) throw new Refusal(scope.words.mistake.notForum);
  return [...new Set(names.map((name) => readChoice('tags', name, forum.tags, scope)))];
}

async function readPublish(typed: string, scope: Scope): Promise<true | undefined> {
  if (NO.includes(readChoice('publish', typed, [...YES, ...NO], scope))) return undefined;
  if (isUnseen(scope) || (await scope.conversation.traits?.())?.announcement) return true;
  throw new Refusal(scope.words.mistake.notAnnouncement);
}

async function readOption(name: string, typed: string, scope: Scope): Promise<Options> {
  const value = unquoted(typed);
  if (value === '') throw new Refusal(scope.words.mistake.emptyValue(name));
  if (typed.length > MAX_VALUE_LENGTH) throw new Refusal(scope.words.mistake.tooLong(name, MAX_VALUE_LENGTH));
  if (fold(typed) === 'none') return { [name === 'every' ? 'everyMs' : name]: undefined };
  switch (name) {
    case 'filter':
    case 'urgent':
      return { [name]: readQuery(name, typed, scope) };
    case 'every':
      return { everyMs: readEvery(value, scope) };
    case 'digest':
      return { digest: readDigest(value, scope) };
    case 'mention':
      return { mention: await readMentions(value, scope) };
    case 'style':
      return { style: readChoice(name, value, STYLES, scope) };
    case 'template':
      return { template: readTemplate(value, scope) };
    case 'updates':
      return { updates: readChoice(name, value, UPDATE_MODES, scope) };
    case 'tags':
      return { tags: await readTags(value, scope) };
    case 'publish':
      return { publish: await readPublish(value, scope) };
    default:
      return { name: readName(value, scope) };
  }
}

/** The changes that typed values ask for. An option that `none` clears is present and undefined. */
export async function readOptions(values: Values, scope: Scope): Promise<Options> {
  const changes: Options = {};
  for (const { name } of OPTION_SPECS) {
    const typed = values[name];
    if (typed !== undefined) Object.assign(changes, await readOption(name, printable(typed).trim(), scope));
  }
  return changes;
}

/** Whoever changes what a subscription posts is using its mention, and must be allowed to. */
export async function checkKeptMention(before: Options, changes: Options, scope: Scope): Promise<void> {
  if ('mention' in changes || Object.keys(changes).length === 0) return;
  for (const mention of before.mention ?? []) {
    const result = await scope.conversation.resolveMentions(mentionText(scope.audience.ref.platform, [mention]));
    if (result.kind === 'forbidden') throw new Refusal(scope.words.mistake.mentionForbidden(result.name));
  }
}

/** The values that `readOptions` turns into `options` again. */
export function writeOptions(options: Options, platform: PlatformName): Record<string, string> {
  const { filter, everyMs, digest, urgent, mention, style, template, updates, name, tags, publish } = options;
  const prose = (text?: string): string | undefined =>
    text !== undefined && fold(text) === 'none' ? `"${text}"` : text;
  const values = {
    filter,
    every: everyMs === undefined ? undefined : formatDuration(everyMs),
    digest,
    urgent,
    mention: mention && mentionText(platform, mention),
    style,
    template: prose(template),
    updates,
    name: prose(name),
    tags: tags?.join(', '),
    publish: publish ? 'yes' : undefined,
  };
  return Object.fromEntries(Object.entries(values).filter((pair): pair is [string, string] => pair[1] !== undefined));
}

/** The options as one would type them, with mentions by name. */
export function optionsText(options: Options, platform: PlatformName): string {
  const mention = options.mention?.map((one) => (one.label ? `@${one.label}` : mentionText(platform, [one]))).join(' ');
  return Object.entries({ ...writeOptions(options, platform), ...(mention && { mention }) })
    .map(([name, value]) => `${name}=${value.replaceAll('\n', '\\n')}`)
    .join(' ');
}
