import { invalid, valid, type Invalid, type OptionContext, type Parsed } from '../core/option-entry.js';
import type { Options } from '../core/options.js';
import { refused, type BadOption, type Refused } from '../core/outcomes.js';
import type { PlatformName } from '../core/platform.js';
import { fold, printable } from '../core/text.js';
import { platformEntry } from '../platforms/registry.js';
import { echo } from './echo.js';
import { OPTIONS, type Option } from './option-table.js';
import type { Scope } from './scope.js';

const MAX_VALUE_LENGTH = 1000;

/** Quotes round a whole value are a habit from the shell. */
export function unquoted(value: string): string {
  return /^["“„'‘「]([^"“”„「」]*)["”“'’」]$/su.exec(value)?.[1]?.trim() ?? value;
}

function contextFor({ only }: Option, { relay, actor, channel }: Scope): OptionContext {
  const isForeign = only !== undefined && only !== channel.platform;
  return {
    minPollIntervalMs: relay.intervals.minPollIntervalMs,
    resolveMentions: (text) => actor.resolveMentions(text),
    // Even unseen, a channel is known to offer nothing of another platform's.
    traits: () => (isForeign ? Promise.resolve({}) : actor.traits()),
  };
}

function badOption(option: string, typed: string, { problem, part = typed }: Invalid): Refused<BadOption> {
  return refused({ code: 'bad-option', option, typed: echo(part), problem });
}

async function parseOption(option: Option, typed: string, scope: Scope): Promise<Parsed<unknown>> {
  const value = unquoted(typed);
  if (value === '') return invalid({ code: 'empty' });
  if (typed.length > MAX_VALUE_LENGTH) return invalid({ code: 'too-long', limit: MAX_VALUE_LENGTH });
  if (fold(typed) === 'none') return valid(undefined);
  return option.parse(option.syntax === 'query' ? typed : value, contextFor(option, scope));
}

/** The changes that typed values ask for. An option that `none` clears is present and undefined. */
export async function parseOptions(
  values: Partial<Record<string, string>>,
  scope: Scope,
): Promise<{ kind: 'parsed'; changes: Options } | Refused<BadOption>> {
  const changes: Options = {};
  for (const option of OPTIONS) {
    const given = values[option.name];
    if (given === undefined) continue;
    const typed = printable(given).trim();
    const parsed = await parseOption(option, typed, scope);
    if (parsed.kind === 'invalid') return badOption(option.name, unquoted(typed), parsed);
    Object.assign(changes, { [option.key]: parsed.value });
  }
  return { kind: 'parsed', changes };
}

export function hasQuery(options: Options): boolean {
  return OPTIONS.some(({ key, syntax }) => syntax === 'query' && options[key] !== undefined);
}

/** Refuses a new subscription that lacks an option which its channel requires. */
export async function checkRequired(options: Options, scope: Scope): Promise<Refused | undefined> {
  for (const option of OPTIONS.filter(({ key }) => options[key] === undefined)) {
    const problem = await option.whyRequired?.(contextFor(option, scope));
    if (problem) return badOption(option.name, '', invalid(problem));
  }
  return undefined;
}

/** Whoever changes what a subscription posts is using its mention, and must be allowed to. */
export async function checkKeptMention(before: Options, changes: Options, scope: Scope): Promise<Refused | undefined> {
  if ('mention' in changes) return undefined;
  const { notation } = platformEntry(scope.channel.platform);
  for (const mention of before.mention ?? []) {
    const result = await scope.actor.resolveMentions(notation.mention(mention));
    if (result.kind === 'forbidden') return badOption('mention', result.name, invalid({ code: 'mention-forbidden' }));
  }
  return undefined;
}

/** The values that `parseOptions` turns into `options` again. */
export function printOptions(options: Options, platform: PlatformName): Record<string, string> {
  const { notation } = platformEntry(platform);
  const values: Record<string, string> = {};
  for (const option of OPTIONS) {
    const value = options[option.key];
    const text = value === undefined ? undefined : option.print(value, notation);
    // A bare `none` would clear the option.
    if (text !== undefined) values[option.name] = fold(text) === 'none' ? `"${text}"` : text;
  }
  return values;
}

/** The options as one would type them, for a reply. */
export function optionsText(options: Options, platform: PlatformName): string {
  const { notation } = platformEntry(platform);
  const printed = printOptions(options, platform);
  return OPTIONS.flatMap((option) => {
    const text = printed[option.name];
    if (text === undefined) return [];
    return `${option.name}=${(option.show?.(options[option.key], notation) ?? text).replaceAll('\n', '\\n')}`;
  }).join(' ');
}
