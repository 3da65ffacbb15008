import type { CommandSpec, Conversation, OptionSpec, Reply } from '../../src/core/chat.js';
import { paragraph, type Block, type Span } from '../../src/core/message.js';
import { blocksText } from '../../src/core/text.js';
import { catalogue, localized, type Catalogue } from '../../src/locales/index.js';
import type { RelayContext } from '../../src/relay/context.js';
import type { Audience } from '../../src/messages/item.js';

export type Values = Partial<Record<string, string>>;

/** A channel and someone acting on it, from chat or from the shell. */
export interface Scope {
  jobs: RelayContext;
  conversation: Pick<Conversation, 'channel' | 'spaceId' | 'resolveMentions'> & Partial<Pick<Conversation, 'traits'>>;
  /** Undefined until the channel has stored something. */
  channelId?: number;
  audience: Audience;
  words: Catalogue;
  maxFeeds: number;
}

export interface CommandContext extends Scope {
  conversation: Conversation;
  commands: Command[];
}

export interface Command extends CommandSpec {
  /** The option that takes the words before the first `name=value` of a typed line. */
  subject?: string;
  /** Whether the subject may hold any text, such as a title or a pasted list, so that unknown names belong to it. */
  hasFreeText?: boolean;
  /** Whether it makes the bot post, which a user who cannot post in the channel may not do. */
  posts?: boolean;
  run(values: Values, context: CommandContext): Promise<Reply>;
}

export async function openScope(
  conversation: Scope['conversation'],
  jobs: RelayContext,
  maxFeeds: number,
): Promise<Scope> {
  const channel = await jobs.store.channels.find(conversation.channel);
  const audience: Audience = channel ?? { ref: conversation.channel, language: 'en', timezone: null };
  return { jobs, conversation, channelId: channel?.id, audience, words: catalogue(audience.language), maxFeeds };
}

export function bullets(items: Span[][]): Block {
  return { kind: 'list', ordered: false, items };
}

/** Ends a command with an answer that names the cause and the way out. */
export class Refusal extends Error {
  readonly blocks: Block[];

  constructor(
    readonly spans: Span[],
    ...more: Block[]
  ) {
    const blocks = [paragraph(spans), ...more];
    super(blocksText(blocks));
    this.blocks = blocks;
  }
}

export function option(name: keyof Catalogue['options'], extra: Partial<OptionSpec> = {}): OptionSpec {
  return { name, description: localized((words) => words.options[name]), type: 'text', ...extra };
}

export const FEED = option('feed', { type: 'feed', required: true });

/** Declares a command. In Discord each can act on another channel, since nobody can type in a forum. */
export function command(
  name: string,
  about: keyof Catalogue['commands'],
  rest: Omit<Command, 'name' | 'description'>,
): Command {
  const elsewhere = about === 'help' ? [] : [option('channel', { type: 'channel', only: 'discord' })];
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
  const rest = others.length > 2 ? ['[options]'] : others.map((one) => `[${one.name}=…]`);
  return [`/${name}`, ...first, ...rest].join(' ');
}
