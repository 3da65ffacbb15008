import type { Generated, Kysely } from 'kysely';
import type { PlatformName } from '../core/chat/access.js';
import type { MatchState } from '../core/delivery/alerts.js';
import type { Alert, DeliveryState } from '../core/delivery/delivery.js';
import type { Task } from '../core/delivery/outbox.js';
import type { RuleName } from '../core/identity/rules.js';
import type { Language } from '../core/text/language.js';

// Times are milliseconds since 1970, flags are 0 or 1, and JSON is text, so that both databases hold the same values.
// The meaning of each column is on its field in src/core.

export interface FeedsTable {
  id: Generated<number>;
  url: string;
  host: string;
  version: Generated<number>;
  info: string;
  state: string;
  every_ms: number | null;
  by_default: number;
  read_at: number;
  next_poll_at: number | null;
  variant: string | null;
  /** Null only in the middle of an upgrade. */
  secrets: string | null;
  /** These three repeat the failure in `state`, to be searched. */
  failed_at: number | null;
  unreachable_since: number | null;
  in_outage: number;
}

export interface ItemsTable {
  feed_id: number;
  number: number;
  prints: string;
  title: string;
  link: string | null;
  old: number;
  seen_at: number;
  absent_since: number | null;
  /** Null for an item last seen under format 1. */
  rule: RuleName | null;
  /** The digests of id and link, and of title, text and date. Both are null while the item is in the document. */
  address_key: string | null;
  words_key: string | null;
}

export interface ChannelsTable {
  id: Generated<number>;
  platform: PlatformName;
  external_id: string;
  space_id: string | null;
  name: string | null;
  /** Empty for the installation's default. */
  language: Generated<Language | ''>;
  quiet: string | null;
  managers: string | null;
  /** The options that its feeds have unless they set their own. */
  defaults: string | null;
  timezone: string | null;
  suspension: string | null;
  gone_since: number | null;
  failures: Generated<number>;
  last_message_id: string | null;
  /** Whether there is something to send, or a suspension to probe. */
  pending: Generated<number>;
  /** Nothing is sent before then, because the platform asked for a pause or a send has failed. */
  ready_at: Generated<number>;
  /** When the first of its outbox's lanes can move. */
  due_at: Generated<number>;
  /** The one sender that may work on the channel, and until when. */
  holder: string | null;
  held_until: Generated<number>;
  /** When a sender last took the channel, by its own clock. */
  leased_at: Generated<number>;
  recovery: string | null;
  /** Whether `recovery` is in its phase of reading. */
  is_recovering: Generated<number>;
  user_id: string | null;
  has_alerts: Generated<number>;
}

export interface SubscriptionsTable {
  id: Generated<number>;
  channel_id: number;
  feed_id: number;
  typed_url: string;
  /** Its own, without its channel's defaults. */
  options: string;
  /** Repeats the option in force, so that a feed's demand is one aggregate. */
  every_ms: number | null;
  pauses: string;
  skipped: Generated<number>;
  digest_at: number | null;
  flood: string | null;
  ended_at: number | null;
  added_by: string | null;
  secrets_by: string | null;
  secrets: string;
}

export interface DeliveriesTable {
  id: Generated<number>;
  channel_id: number;
  subscription_id: number | null;
  feed_id: number;
  item_number: number;
  link_digest: string | null;
  state: DeliveryState;
  rule: string | null;
  field_digests: string | null;
  detail: string | null;
  grouped_by: string | null;
  story: string | null;
  alert: Alert | null;
  list_id: number | null;
  message_id: string | null;
  edits: Generated<number>;
  edited_at: number | null;
  state_at: number;
  expires_at: number | null;
}

export interface OutboxTable {
  id: Generated<number>;
  channel_id: number;
  /** The position in `LANES`. */
  lane: number;
  priority: number;
  not_before: Generated<number>;
  key: string;
  kind: Task['kind'];
  subscription_id: number | null;
  delivery_id: number | null;
  list_id: number | null;
  message: string | null;
  fallback_level: Generated<number>;
  started_at: number | null;
  unconfirmed_since: number | null;
  misses: Generated<number>;
  copies: Generated<number>;
  created_at: number;
}

/** See queries/pushes.ts. `token`, `public_url`, `hub_host` and `due_at` repeat the registration, to be searched. */
export interface PushesTable {
  id: Generated<number>;
  feed_id: number | null;
  token: string | null;
  public_url: string | null;
  registration: string | null;
  hub_host: string;
  due_at: number;
  poll_at: number | null;
}

export interface AuditLogTable {
  id: Generated<number>;
  channel_id: number;
  /** The same for all changes that one request made. */
  request: string;
  at: number;
  person: string;
  change: string;
  /** What it takes to undo the change, secrets included. Null once that is done or too late. */
  undo: string | null;
}

export interface AlertMatchesTable {
  delivery_id: number;
  alert_id: number;
  inbox_id: number;
  state: Generated<MatchState>;
  matched_at: number;
  /** Set while the platform will not say whether the person sees the channel. */
  not_before: Generated<number>;
  outbox_id: number | null;
  message_id: string | null;
}

export interface Schema {
  migrations: { version: number; applied_at: number };
  feeds: FeedsTable;
  items: ItemsTable;
  /** The words of the items that came as news, in the form in which a search compares them. */
  item_texts: { feed_id: number; number: number; seen_at: number; text: string };
  hosts: { host: string; rest_until: number; state: string | null };
  channels: ChannelsTable;
  subscriptions: SubscriptionsTable;
  deliveries: DeliveriesTable;
  /** The keys by which a later item finds a story. A key may outlast its delivery. */
  story_keys: { channel_id: number; key: string; delivery_id: number; expires_at: number };
  /** For a status feed, all the incidents that are remembered. */
  incidents: { feed_id: number; incidents: string };
  /** `open_for` is the due time of a digest that further commits add to, on its first message. */
  lists: { id: Generated<number>; channel_id: number; listing: string; open_for: number | null };
  outbox: OutboxTable;
  follow_ups: {
    id: Generated<number>;
    channel_id: number;
    kind: string;
    message_id: string;
    summary: string;
    due_at: number;
  };
  pushes: PushesTable;
  recovered: { channel_id: number; message_id: string; message: string };
  audit_log: AuditLogTable;
  alerts: { id: Generated<number>; channel_id: number; inbox_id: number; number: number; query: string };
  alert_matches: AlertMatchesTable;
  /** `extras` is null until the page is read. */
  articles: {
    feed_id: number;
    item_number: number;
    url: string;
    host: string;
    asked_at: number;
    extras: string | null;
  };
  installation: { name: string; value: string };
}

export type Database = Kysely<Schema>;
export type DatabaseKind = 'sqlite' | 'postgres';

export const TABLES: Record<keyof Schema, true> = {
  migrations: true,
  articles: true,
  feeds: true,
  items: true,
  item_texts: true,
  hosts: true,
  channels: true,
  subscriptions: true,
  deliveries: true,
  story_keys: true,
  incidents: true,
  lists: true,
  outbox: true,
  follow_ups: true,
  pushes: true,
  recovered: true,
  installation: true,
  audit_log: true,
  alerts: true,
  alert_matches: true,
};
