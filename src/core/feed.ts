export type FeedFormat = 'rss-0.9' | 'rss-0.91' | 'rss-0.92' | 'rss-1.0' | 'rss-2.0' | 'atom-0.3' | 'atom-1.0' | 'json';

export interface Enclosure {
  url: string;
  type?: string;
  length?: number;
}

/** One item as its feed gives it. Text is plain unless its name says HTML; what the feed lacks is absent. */
export interface FeedItem {
  /** The feed's own id, untouched. */
  id?: string;
  /** What an RSS `guid` says of itself, where it does. */
  isPermaLink?: boolean;
  title?: string;
  link?: string;
  /** The description, or the content where there is none. Plain text is escaped, so this is always HTML. */
  summaryHtml?: string;
  /** The full content, where the feed gives it beside a description. */
  contentHtml?: string;
  /** What relative links inside the HTML are resolved against. */
  baseUrl?: string;
  author?: string;
  /** Milliseconds since 1970: the publication time, or else the update time. */
  published?: number;
  categories: string[];
  enclosure?: Enclosure;
  image?: string;
  comments?: string;
  source?: { title?: string; url?: string };
}

export interface RssCloud {
  domain: string;
  port?: number;
  path: string;
  registerProcedure?: string;
  protocol: string;
}

/** What a publisher says, inside the document, about when to poll. */
export interface PollHints {
  ttlMinutes?: number;
  /** GMT hours, 0 to 23. */
  skipHours?: number[];
  /** GMT days, 0 for Sunday to 6. */
  skipDays?: number[];
}

export interface ParsedFeed extends PollHints {
  format: FeedFormat;
  title?: string;
  link?: string;
  description?: string;
  language?: string;
  copyright?: string;
  managingEditor?: string;
  webMaster?: string;
  published?: number;
  updated?: number;
  categories: string[];
  generator?: string;
  docs?: string;
  cloud?: RssCloud;
  image?: { url: string; title?: string; link?: string; description?: string; width?: number; height?: number };
  /** The best small picture for the feed. */
  icon?: string;
  rating?: string;
  textInput?: { title?: string; description?: string; name?: string; link?: string };
  /** The feed's WebSub hub, and the address under which the hub knows it. */
  hub?: string;
  self?: string;
  /** In document order. */
  items: FeedItem[];
}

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
