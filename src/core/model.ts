import type { ChannelRef } from './chat.js';
import type { FeedItem } from './feed.js';
import type { Language } from './language.js';
import type { Block, Mention, Message, PostOptions } from './message.js';
import type { Options } from './options.js';
import type { HistoryRange, SuspensionReason } from './platform.js';
import type { Feed } from './source.js';

/** A run of polls that each brought a subscription more items than are posted singly. */
export interface Flood {
  since: number;
  /** The `readAt` of the last such poll. */
  lastAt: number;
  /** Its items are held for an hourly digest. */
  isHourly: boolean;
}

/** Who did something, and through what. Without an id it is the operator. */
export interface Person {
  id?: string;
  name?: string;
  via: 'chat' | 'dialog' | 'shell';
}

export interface Subscription {
  /** Also the short id that users see. */
  id: number;
  channelId: number;
  feedId: number;
  typedUrl: string;
  options: Options;
  paused: boolean;
  /** Items passed over since the pause began. */
  skipped: number;
  digestAt: number | null;
  flood?: Flood;
  /** When a timed pause ends. */
  pausedUntil?: number;
  addedBy?: Person;
  /** Who entered each secret that it has. Absent for the operator, and for what format 1 stored. */
  secretsBy?: {
    url?: string;
    header?: string;
    /** Tokens in the address that `maskUrl` does not recognise, and that are known from how they were entered. */
    urlParts?: string[];
  };
}

export interface Followed {
  subscription: Subscription;
  feed: Feed;
}

export interface ChannelSettings {
  language: Language;
  /** Null where nobody has set one; times are then in UTC, or in each reader's zone where the platform can. */
  timezone: string | null;
}

/** What a channel has set for itself. The installation's defaults stand in for the rest. */
export interface OwnSettings {
  language?: Language;
  timezone?: string;
  /** Canonical quiet hours, such as `22:00-07:00,weekends`. */
  quiet?: string;
  managers?: Mention[];
}

/** After a restore, the channel's history tells what was posted since the backup. Nothing is sent until it is read. */
export type Recovery = { backupPolledAt: number } & (
  { phase: 'reading'; range: HistoryRange } | { phase: 'read'; at: number }
);

export interface Channel extends ChannelSettings {
  id: number;
  ref: ChannelRef;
  /** As the platform last gave it. */
  name?: string;
  own: OwnSettings;
  /** Why delivery is suspended. */
  suspension: SuspensionReason | null;
  goneSince: number | null;
  /** Attempts that failed in a row. */
  failures: number;
  lastMessageId: string | null;
  recovery: Recovery | null;
}

export interface Follower {
  subscription: Subscription;
  channel: Channel;
}

/** What an article's meta tags say of it. */
export interface Extras {
  description?: string;
  image?: string;
}

/** An item as it will be shown: its HTML converted, and everything cut to a sensible length. */
export interface Story extends Pick<
  FeedItem,
  | 'title'
  | 'link'
  | 'author'
  | 'published'
  | 'categories'
  | 'image'
  | 'enclosure'
  | 'comments'
  | 'source'
  | 'isFloating'
  | 'durationSeconds'
> {
  body: Block[];
  /** The pictures after `image`, at most three. */
  moreImages?: string[];
  /** The picture is what the item is about, as in a comic or a photo post. */
  isPictorial?: true;
  /** The picture's hover text, where that says something of its own. */
  hoverText?: string;
  /** The body and the pictures are to be hidden. It holds the author's warning, or is empty for a mere rating. */
  warning?: string;
  /** The page that may give the item a description and a picture. */
  article?: string;
  /** What that page gave. It is kept apart, since only the feed's own words are compared. */
  extras?: Extras;
  /** Absent from a story that format 1 stored, whose body has all that the feed said. */
  isCleaned?: true;
  /** The item's words that matched `urgent`. */
  matched?: string[];
  /** More of the text than the body holds, kept for `updates=reply` to say what changed. */
  text?: string;
}

export type DeliveryState =
  /** In the outbox, and still free to change. */
  | 'waiting'
  /** Held for the next digest. */
  | 'held'
  /** Part of a message that is composed and may be on its way. */
  | 'sending'
  | 'posted'
  | 'filtered'
  | 'duplicate'
  /** Arrived while the subscription was paused. */
  | 'skipped'
  | 'failed';

/** `burst`: mentions unless an item waiting beside it did. `urgent`: always mentions. */
export type Alert = 'burst' | 'urgent';

/** What became of one item for one subscription. */
export interface Delivery {
  id: number;
  channelId: number;
  /** Null after unsubscribing; the delivery then only keeps another feed from repeating its story. */
  subscriptionId: number | null;
  feedId: number;
  itemNumber: number;
  /** Null when the item has no link of its own. */
  linkDigest: string | null;
  state: DeliveryState;
  /** The query terms that decided where it went. */
  rule: string | null;
  /** For a duplicate the feed that came first, and for a failure the platform's reason. */
  detail: string | null;
  story: Story | null;
  alert: Alert | null;
  listId: number | null;
  messageId: string | null;
  edits: number;
  stateAt: number;
}

export interface ListLine {
  /** Absent from a line that stands for no item, such as one that names a failing feed. */
  deliveryId?: number;
  /** The heading that the line stands under. */
  group?: string;
  text: string;
  url?: string;
}

/** One message of a burst or a digest. */
export interface Listing extends PostOptions {
  heading: string;
  lines: ListLine[];
  mentions?: Mention[];
  plain?: boolean;
}

export type Task =
  /** `single` is an item that may not join a list, because its list was refused. */
  | { kind: 'item' | 'single' | 'edit'; deliveryId: number; subscriptionId: number }
  | { kind: 'reply'; deliveryId: number; subscriptionId: number; message: Message }
  /** A burst's list belongs to a subscription, and a digest to none. */
  | { kind: 'list'; listId: number; subscriptionId?: number }
  | { kind: 'note'; message: Message };

/** A channel's outbox has these lanes, each in order. A lane moves only when those before it are empty. */
export const LANES = ['urgent', 'post', 'edit'] as const;
export type Lane = (typeof LANES)[number];

/** A task's place in its channel's outbox, and how far it has come. */
export interface OutboxRow {
  id: number;
  lane: Lane;
  /** Lower goes first in its lane. What replaces the first row goes before it, and so before all the others. */
  priority: number;
  /** While it is first, its lane waits until then. */
  notBefore: number;
  createdAt: number;
  key: string;
  task: Task;
  /** As composed for the first attempt, so that a later search looks for what was really sent. */
  message: Message | null;
  /** How many steps plainer than `message` the next attempt is. */
  fallbackLevel: number;
  startedAt: number | null;
  /** Set from just before an attempt until its outcome is certain. */
  unconfirmedSince: number | null;
  /** Attempts whose outcome was unknown and that turned out to have posted nothing. */
  misses: number;
}
