import type { ChannelRef } from '../chat/conversation.js';
import type { PollHints, RssCloud } from './feed.js';
import type { FeedProblem, Validators } from './fetch.js';
import type { SourceOptions } from '../subscriptions/options.js';

/** What the last document said about the feed as a whole. */
export interface FeedInfo {
  title?: string;
  link?: string;
  icon?: string;
  hub?: string;
  self?: string;
  cloud?: RssCloud;
  /** It is a status page's, and has incidents. */
  isStatus?: true;
  /** These are as in `StatusPage`. */
  listsOnlyOpen?: true;
  trouble?: string;
}

export interface FeedFailure {
  problem: FeedProblem;
  /** How often the wait has doubled. */
  count: number;
  since: number;
  lastAt: number;
  /** Whether the feed's channels were told. */
  announced: boolean;
  /** Set while the failure may be the network's and has not been put down to the feed. */
  unreachable?: true;
  /** Set while the feed fails together with others, which its channels hear of once for all. */
  outage?: 'unannounced' | 'announced';
}

/** A span of time from which items may be missing. */
export interface Gap {
  from: number;
  to: number;
  /** Set while an older page is worth another try. `lastKnown` is the number of the last item before the gap. */
  retry?: { lastKnown: number; until: number };
}

export interface PollState extends PollHints {
  validators: Validators;
  freshForMs?: number;
  failure?: FeedFailure;
  /** Set until the first read of a feed that was stored without one. */
  unread?: true;
  /** When the server last sent the whole document. */
  fullReadAt?: number;
  /** When a page's robots.txt was last asked for. */
  robotsAt?: number;
  /** The last document had bytes that are not valid in its encoding. */
  isGarbled?: true;
  /** Set for good once a 304 has hidden a change. */
  validatorsLied?: true;
  /** How long the last answer took, if that was long. */
  slowMs?: number;
  /** The shorter interval that keeps up with the feed's items, and when it was last needed. */
  turnover?: { intervalMs: number; at: number };
  /** The latest one. */
  gap?: Gap;
  /** The longer interval that the host's allowance leaves the feed. */
  allowedIntervalMs?: number;
  /** How many polls in a row the host refused although its allowance should have had room. */
  refusals?: number;
  /** The subscriptions whose pause has put off an item. The poll after its end asks for the whole document. */
  deferredFor?: number[];
}

/** How often a feed's subscribers want it polled. */
export interface Demand {
  /** The shortest `every` among them. */
  everyMs: number | null;
  /** Whether one of them has no `every`. */
  byDefault: boolean;
}

export function isInDemand({ everyMs, byDefault }: Demand): boolean {
  return byDefault || everyMs !== null;
}

/** An `owner` keeps a source apart from its like. For one with a `header`, it is the channel in which that was entered. */
export interface Variant extends SourceOptions {
  owner?: string;
}

export interface Feed {
  id: number;
  url: string;
  /** What else decides what the source returns. Absent from a plain feed. */
  variant?: Variant;
  /** The parts of its address and its header that unlock it. */
  secrets: string[];
  /** Rises with every change, so that a poll which began before the change cannot commit. */
  version: number;
  info: FeedInfo;
  state: PollState;
  demand: Demand;
  /** The last successful check. */
  readAt: number;
  /** Null once the publisher has said that the feed is gone, and while all its subscriptions have ended. */
  nextPollAt: number | null;
}

export type Source = Pick<Feed, 'url' | 'variant'>;

/** The same for two sources that return the same. */
export function sourceId(url: string, { select, encoding, header, map }: SourceOptions = {}): string {
  return JSON.stringify([url, select, encoding, header, map]);
}

export function isSameSource(one: Source, other: Source): boolean {
  return sourceId(one.url, one.variant) === sourceId(other.url, other.variant);
}

/** Undefined for options that leave the source as anyone would get it. */
export function variantOf({ select, encoding, header, map }: SourceOptions, channel: ChannelRef): Variant | undefined {
  const owner = header && `${channel.platform}:${channel.id}`;
  return (select ?? encoding ?? header ?? map) === undefined ? undefined : { select, encoding, header, map, owner };
}
