import type { PollHints, RssCloud } from './feed.js';
import type { FeedProblem, Validators } from './fetch.js';

/** What the last document said about the feed as a whole. */
export interface FeedInfo {
  title?: string;
  link?: string;
  icon?: string;
  hub?: string;
  self?: string;
  cloud?: RssCloud;
}

export interface FeedFailure {
  problem: FeedProblem;
  /** How often the wait has doubled. */
  count: number;
  since: number;
  lastAt: number;
  /** Whether the feed's channels were told. */
  announced: boolean;
}

export interface PollState extends PollHints {
  validators: Validators;
  freshForMs?: number;
  failure?: FeedFailure;
}

/** How often a feed's subscribers want it polled. */
export interface Demand {
  /** The shortest `every` among them. */
  everyMs: number | null;
  /** Whether one of them has no `every`. */
  byDefault: boolean;
}

export interface Feed {
  id: number;
  url: string;
  /** Rises with every change, so that a poll which began before the change cannot commit. */
  version: number;
  info: FeedInfo;
  state: PollState;
  demand: Demand;
  /** The last successful check. */
  readAt: number;
  /** Null once the publisher has said that the feed is gone. */
  nextPollAt: number | null;
}
