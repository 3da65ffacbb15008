import type { Access, PlatformName, SuspensionReason } from './access.js';
import type { Localized } from './language.js';
import type { Block, Mention, Span } from './message.js';

export interface ChannelRef {
  platform: PlatformName;
  id: string;
}

export interface OptionSpec {
  name: string;
  description: Localized;
  /**
   * Every value reaches a handler as text. Discord autocompletes a `feed`, and resolves `channel` and `file` itself:
   * they arrive as `Conversation.channel` and as the input's `file`.
   */
  type: 'text' | 'feed' | 'channel' | 'file';
  required?: boolean;
  choices?: readonly string[];
  /** The one platform that has this option. */
  only?: PlatformName;
}

export interface CommandSpec {
  /** `subscribe`, or a command and its subcommand such as `feeds list`. */
  name: string;
  description: Localized;
  /** Required options come first. */
  options: OptionSpec[];
}

/** The commands, and a description of each command that only groups subcommands. */
export interface CommandSet {
  commands: CommandSpec[];
  groups: Record<string, Localized>;
}

export type CommandInput =
  /** A whole line such as `/feeds list`, with the platform's own escaping of text and links undone. */
  | { kind: 'line'; text: string }
  | { kind: 'options'; name: string; options: Record<string, string>; file?: () => Promise<Uint8Array> }
  | { kind: 'button'; action: string };

export interface Button {
  /** Names its entry too, since a platform may show it apart from that. */
  label: string;
  /** At most 60 characters and unique in its reply. It comes back as the input of a new conversation. */
  action: string;
  danger?: boolean;
}

/** A private answer to the one who asked. A platform splits a long one into several messages. */
export interface Reply {
  blocks: Block[];
  /** At most 10 entries after the blocks, each with at most 2 buttons. A platform without buttons shows the text. */
  rows?: { spans: Span[]; buttons: Button[] }[];
  /** Text after the rows, and at most 3 buttons after that. */
  footer?: Span[];
  buttons?: Button[];
  file?: { name: string; text: string };
}

export type MentionResult =
  | { kind: 'mentions'; mentions: Mention[] }
  /** `forbidden`: the user could not ping it. `silent`: the bot could not. */
  | { kind: 'unknown' | 'forbidden' | 'silent'; name: string };

/** What a Discord channel offers beyond plain messages. */
export interface ChannelTraits {
  forum?: { tags: string[]; tagRequired: boolean };
  announcement?: boolean;
}

/** The words on a form that asks for a file or for pasted text. */
export interface UploadPrompt {
  title: string;
  textLabel: string;
  fileLabel: string;
  submit: string;
}

/** The most that a user may upload. */
export const MAX_UPLOAD_BYTES = 5_000_000;

/** One use of a command or a button, already acknowledged to the platform. */
export interface Conversation {
  input: CommandInput;
  /** The channel that the command acts on. */
  channel: ChannelRef;
  /** The Discord server or Slack workspace. */
  spaceId?: string;
  userId: string;
  /** What the user lacks to manage (`manage`) or to post in (`post`) the channel, as the platform names it. */
  userLacks: { manage: string[]; post: string[] };
  /** Whether the bot can post in the channel, after joining it where it may. */
  access(): Promise<Access>;
  traits(): Promise<ChannelTraits>;
  /** Reads the mentions in what a user typed, or in what `writeMentions` wrote. */
  resolveMentions(text: string): Promise<MentionResult>;
  /** Asks for a file or a long text; undefined when none comes. Absent where a command carries its own file. */
  askForUpload?(prompt: UploadPrompt): Promise<Uint8Array | undefined>;
  /** Shows how a long command is getting on. A platform may drop some of these. */
  progress(text: string): Promise<void>;
  /** Called once. The answer to a button replaces the message that holds the button. */
  reply(reply: Reply): Promise<void>;
}

/** Without `channelId` an event concerns all channels of `spaceId`, and without either, all of the platform. */
export type PlatformEvent =
  | { kind: 'closed'; channelId?: string; spaceId?: string; suspension: SuspensionReason }
  /** Something changed that may let the bot post again. */
  | { kind: 'reopened'; channelId?: string; spaceId?: string }
  | { kind: 'moved'; from: string; to: string };

/** The bot, as a platform sees it. No method rejects. */
export interface ChatHost extends CommandSet {
  converse(conversation: Conversation): Promise<void>;
  /** At most 25 of the channel's feeds for what was typed so far; labels and values have at most 100 characters. */
  suggestFeeds(channel: ChannelRef, typed: string): Promise<{ label: string; value: string }[]>;
  notify(platform: PlatformName, event: PlatformEvent): Promise<void>;
}

/** Mentions in the notation of their platform, which is how an export holds them. */
export function mentionText(platform: PlatformName, mentions: Mention[]): string {
  const write = ({ kind, id }: Mention): string => {
    if (platform === 'terminal' || kind === 'everyone') return `@${id}`;
    if (kind === 'user') return `<@${id}>`;
    return platform === 'discord' ? `<@&${id}>` : `<!subteam^${id}>`;
  };
  return mentions.map(write).join(' ');
}

/** Reads what `mentionText` writes, without asking the platform. */
export function readMentionText(platform: PlatformName, text: string): MentionResult {
  const mentions: Mention[] = [];
  for (const word of text.split(/[\s,]+/).filter(Boolean)) {
    const id = /[\p{L}\p{N}_.-]+(?=>?$)/u.exec(word)?.[0] ?? '';
    const isBroadcast = ['here', 'channel', 'everyone'].includes(id);
    const kinds = isBroadcast ? (['everyone'] as const) : (['user', 'role'] as const);
    const mention = kinds.map((kind) => ({ kind, id })).find((one) => mentionText(platform, [one]) === word);
    if (!mention || id === '') return { kind: 'unknown', name: word };
    mentions.push(mention);
  }
  return { kind: 'mentions', mentions };
}
