import type { ParsedFeed } from './feed.js';
import type { Fingerprint } from './identity/fingerprint.js';

/** Why a feed could not be read. Each language's catalogue words these. */
export type FeedProblem =
  | { code: 'bad-url' }
  | { code: 'bad-scheme'; scheme: string }
  | { code: 'private-address'; host: string }
  | { code: 'dns'; host: string }
  | { code: 'certificate'; host: string; reason: string }
  | { code: 'connection'; host: string; reason: string }
  | { code: 'proxy'; reason: string }
  | { code: 'timeout'; seconds: number }
  | { code: 'too-large'; megabytes: number }
  | { code: 'too-many-redirects'; limit: number }
  | { code: 'too-deep'; limit: number }
  | { code: 'bot-challenge' }
  | { code: 'unauthorized'; status: number }
  | { code: 'not-found' }
  | { code: 'gone' }
  /** `host` asked to be left alone until `until`, in milliseconds since 1970. */
  | { code: 'rate-limited'; host: string; until: number }
  | { code: 'http'; status: number }
  | { code: 'bad-compression' }
  | { code: 'unsupported-encoding' }
  | { code: 'empty' }
  | { code: 'cut-off' }
  | { code: 'not-a-feed' }
  /** The feed was read, but what it held could not be stored. */
  | { code: 'storage' };

export interface Failure {
  kind: 'failed';
  problem: FeedProblem;
}

/** What tells whether a feed changed since it was last read. The headers are kept exactly as received. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  bodyDigest?: string;
}

interface Answered {
  validators: Validators;
  /** From `Cache-Control: max-age` or `Expires`; absent when the answer has neither. */
  freshForMs?: number;
  /** Where an unbroken chain of permanent redirects led. */
  movedTo?: string;
}

export interface FeedDocument extends Answered {
  kind: 'document';
  feed: ParsedFeed;
  /** One for each of the feed's items. */
  prints: Fingerprint[];
}

export type FetchResult = FeedDocument | (Answered & { kind: 'unchanged' }) | Failure;

/** The feed behind an address that a user gave. */
export interface FoundFeed {
  kind: 'found';
  /** The address to poll, with permanent redirects already followed. */
  url: string;
  document: FeedDocument;
  /** The page's other feeds. */
  others: { url: string; title?: string }[];
}

/** Keeps the manners that all requests to one host share. A host is `URL.host`, so it includes an unusual port. */
export interface HostGate {
  /** Runs `request` once the host has a free place. */
  run<T>(host: string, request: () => Promise<T>): Promise<T>;
  /** When the host may be asked again, if it is resting. */
  restingUntil(host: string): Promise<number | undefined>;
  rest(host: string, until: number): Promise<void>;
}
