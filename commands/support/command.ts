import type { CommandSpec, Conversation, OptionSpec, Place, Reply } from '../../src/core/chat.js';
import { paragraph, type Block, type Span } from '../../src/core/message.js';
import type { Options } from '../../src/core/options.js';
import type { Refused } from '../../src/core/outcomes.js';
import { blocksText } from '../../src/core/text.js';
import { localized, type Catalogue } from '../../src/locales/index.js';
import type { Audience } from '../../src/messages/item.js';
import { refusalDetails, refusalText } from '../../src/messages/refusal.js';
import { PLATFORMS } from '../../src/platforms/registry.js';
import { OPTIONS, type Option } from '../../src/relay/option-table.js';
import { parseOptions } from '../../src/relay/options.js';
import type { Scope } from '../../src/relay/scope.js';

export type Values = Partial<Record<string, string>>;

export interface CommandContext extends Scope {
  conversation: Conversation;
  commands: Command[];
  audience: Audience;
  words: Catalogue;
}

export interface Command extends CommandSpec {
  /** The option that takes the words before the first `name=value` of a typed line. */
  subject?: string;
  /** Whether the subject may hold any text, such as a title or a pasted list, so that unknown names belong to it. */
  hasFreeText?: boolean;
  /** Whether it makes the bot post, which a user who cannot post in the channel may not do. */
  posts?: boolean;
  /** It changes nothing, so guests, and members who are no managers, may use it. */
  onlyLooks?: boolean;
  /** Another name for a command, for a platform that offers only registered ones. It is left out of the help. */
  isAlias?: boolean;
  run(values: Values, context: CommandContext): Promise<Reply>;
}

export function bullets(items: Span[][]): Block {
  return { kind: 'list', ordered: false, items };
}

/** Ends a command with an answer that names the cause and the way out. */
export class Refusal extends Error {
  readonly blocks: Block[];

  constructor(spans: Span[], ...more: Block[]) {
    const blocks = [paragraph(spans), ...more];
    super(blocksText(blocks));
    this.blocks = blocks;
  }
}

export function refusalOf({ reason }: Refused, { words }: Pick<CommandContext, 'words'>): Refusal {
  return new Refusal(refusalText(reason, words), ...refusalDetails(reason));
}

function isRefused(outcome: { kind: string }): outcome is Refused {
  return outcome.kind === 'refused';
}

/** The outcome of a request to the relay. If that was refused, the command ends with the reason. */
export async function accepted<Outcome extends { kind: string }>(
  request: Promise<Outcome | Refused>,
  context: CommandContext,
): Promise<Outcome> {
  const outcome = await request;
  if (isRefused(outcome)) throw refusalOf(outcome, context);
  return outcome;
}

/** A server may answer an address that was copied from a reply, and leave out all that the token unlocks. */
export function refuseMasked(typed: string, { words }: CommandContext): void {
  if (/[=/?&]\*{3}/.test(typed)) throw new Refusal(words.permission.masked);
}

export async function readOptions(values: Values, context: CommandContext): Promise<Options> {
  return (await accepted(parseOptions(values, context), context)).changes;
}

/** Refuses a channel that the bot cannot post in. Returns a warning if it cannot read the history. */
export async function requireAccess(
  { conversation, words }: CommandContext,
  place: Place = conversation,
): Promise<Block[]> {
  const access = await place.access();
  if (access.kind === 'unreachable') throw new Refusal(words.suspension(access.suspension));
  if (access.kind === 'retry') throw new Refusal(words.mistake.platformBusy);
  return access.missingForHistory ? [paragraph(words.subscribe.noHistory(access.missingForHistory))] : [];
}

export function option(name: keyof Catalogue['options'], extra: Partial<OptionSpec> = {}): OptionSpec {
  return { name, description: localized((words) => words.options[name]), type: 'text', ...extra };
}

/** It may be left out where the channel has only one. */
export const FEED = option('feed', { type: 'feed' });

/** A subscription's options, as a command offers them. */
export function optionSpecs(isOffered: (option: Option) => boolean = () => true): OptionSpec[] {
  return OPTIONS.filter(isOffered).map(({ name, choices, only }) => option(name, { choices, only }));
}

function otherChannel(name: 'channel' | 'from'): OptionSpec[] {
  const platforms = PLATFORMS.filter(({ hasChannelOption }) => hasChannelOption);
  return platforms.map((platform) => option(name, { type: 'channel', only: platform.name }));
}

/** Declares a command. Where the platform allows, it can act on another channel. */
export function command(
  name: string,
  about: keyof Catalogue['commands'],
  rest: Omit<Command, 'name' | 'description'>,
): Command {
  const elsewhere =
    about === 'help' ? [] : otherChannel(rest.options.some(({ type }) => type === 'target') ? 'from' : 'channel');
  return {
    ...rest,
    name,
    description: localized((words) => words.commands[about]),
    options: [...rest.options, ...elsewhere],
  };
}

export function usage({ name, options, subject }: Command): string {
  const visible = options.filter(({ type }) => type !== 'channel' && type !== 'file');
  const first = visible
    .filter((one) => one.name === subject)
    .map((one) => (one.required ? `<${one.name}>` : `[${one.name}]`));
  const others = visible.filter((one) => one.name !== subject);
  const rest =
    others.length > 2
      ? ['[options]']
      : others.map((one) => (one.type === 'target' ? `<${one.name}>` : `[${one.name}=…]`));
  return [`/${name}`, ...first, ...rest].join(' ');
}
