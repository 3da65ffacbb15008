/** A run of text in one style. The text is never markup, and may hold line breaks. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  url?: string;
}

export type Block =
  | { kind: 'paragraph' | 'quote'; spans: Span[] }
  | { kind: 'list'; ordered: boolean; items: Span[][] }
  | { kind: 'code'; text: string };

export interface Mention {
  /** A `role` is a Discord role or a Slack user group. `everyone` has the id `here`, `channel` or `everyone`. */
  kind: 'role' | 'user' | 'everyone';
  id: string;
  /** The name without its `@`, where it is known. */
  label?: string;
}

export interface Card {
  kind: 'card';
  /** An item without a title has none here, and its link is among `links`. */
  title?: string;
  url?: string;
  body: Block[];
  feed: { name: string; url?: string; icon?: string };
  author?: string;
  /** With `local`, a platform that can shows `at` in each reader's own zone; otherwise it shows `text`. */
  time?: { at: number; text: string; local: boolean };
  image?: string;
  /** Shown under the body: the enclosure, the comments, the source. */
  links: { text: string; url: string }[];
}

/** Formatted text with no link previews: a compact post, a template, a list, a digest or a notice. */
export interface Prose {
  kind: 'prose';
  blocks: Block[];
}

/** Unformatted lines with bare links: the platform's simplest kind of message. */
export interface Plain {
  kind: 'plain';
  lines: { text: string; url?: string }[];
  /** Whether the platform may add its own preview of the links. */
  preview: boolean;
}

/** Options that only a platform understands. They travel with a message, and its adapter carries them out. */
export interface PostOptions {
  /** Names of forum tags. */
  tags?: string[];
  publish?: boolean;
  thread?: boolean;
}

/** What is said in a channel, before a platform escapes it and fits it to its limits. */
export interface Message extends PostOptions {
  content: Card | Prose | Plain;
  /** One line, never empty, for a notification or the name of a forum post. */
  summary: string;
  /** The item's link, which stands beside the summary if the message must be sent as plain text. */
  url?: string;
  /** The only ones that the message may ping. */
  mentions?: Mention[];
}

export function paragraph(...spans: (string | Span[])[]): Block {
  return { kind: 'paragraph', spans: spans.flatMap((part) => (typeof part === 'string' ? { text: part } : part)) };
}
