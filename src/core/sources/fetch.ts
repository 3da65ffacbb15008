import type { ParsedFeed } from './feed.js';
import type { ListMemory } from './page.js';
import type { Fingerprint } from '../identity/fingerprint.js';
import type { Release } from '../runtime/semaphore.js';

export type PageProblem =
  | { code: 'no-list' | 'built-by-scripts' | 'sign-in-page' | 'list-gone' }
  /** With a `status`, robots.txt answered with that error, which forbids the page only for now. */
  | { code: 'robots'; status?: number }
  | { code: 'bad-selector' | 'slow-selector' | 'selector-matches-nothing' }
  | { code: 'too-many-nodes' | 'long-selector'; limit: number };

/** The most that a JSON document or a sitemap may list. It is the sitemap protocol's own limit. */
export const MAX_RECORDS = 50_000;

/** Why a JSON document or a sitemap could not be read. `place` quotes the part of a path or a map that is at fault. */
export type ListProblem =
  | { code: 'no-records' | 'api-error' | 'slow-path' }
  | { code: 'bad-json'; line: number; column: number }
  | { code: 'bad-path' | 'bad-map' | 'path-matches-nothing' | 'shape-changed'; place: string }
  | { code: 'unknown-field'; place: string; nearest?: string }
  | { code: 'too-many-records' | 'too-many-fields'; limit: number }
  | { code: 'sitemap-index'; urls: string[] }
  | { code: 'has-sitemap'; cause: 'built-by-scripts' | 'no-list'; url: string };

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
  /** From a site that answers so for valid feeds too, for hours at a time. */
  | { code: 'passing-not-found' }
  | { code: 'gone' }
  /** `host` asked to be left alone until `until`, in milliseconds since 1970. */
  | { code: 'rate-limited'; host: string; until: number }
  | { code: 'http'; status: number }
  | { code: 'bad-compression' }
  | { code: 'unsupported-encoding' }
  | { code: 'empty' }
  | { code: 'cut-off' }
  | { code: 'not-a-feed' }
  | PageProblem
  | { code: 'bad-package' | 'no-package' | 'no-versions' }
  | ListProblem
  /** The feed was read, but what it held could not be stored. */
  | { code: 'storage' };

export interface Failure {
  kind: 'failed';
  problem: FeedProblem;
  hasAskedRobots?: true;
}

/** The host's allowance is used up for now, which is no failure. */
export interface Waiting {
  kind: 'waiting';
  host: string;
  until: number;
  waitMs: number;
  /** The time that the allowance gives each request. */
  spacingMs: number;
  /** Whether it took a 429 to find out. */
  wasRefused: boolean;
}

/** Which list of a page is followed. It is stored as JSON, and handed to the page's next reading. */
export interface PageList extends ListMemory {
  /** Where the items stand: digests of their ancestors' tags and classes. */
  place: string;
  /** A digest of the tags down to a typical item's title. */
  titlePath: string;
  /** The host and folders of a typical item's link. */
  linkShape: string;
  /** Digests of a few items' links and titles, by which the list is known after a redesign. */
  samples: { link: string; title: string }[];
  length: number;
  /** Set for good once a few items were added below the known ones. */
  growsAtEnd?: true;
  /** Digests of the links of old items that came into view, and are left out. */
  old?: string[];
}

export const ROLES = ['id', 'title', 'link', 'text', 'date', 'author', 'image'] as const;
export type Role = (typeof ROLES)[number];
/** For each part of an item, a template of a record's fields. */
export type RoleMap = Partial<Record<Role, string>>;

/** How a JSON document is read where the options are silent. It is stored, so that a later answer cannot shift it. */
export interface JsonLayout {
  select: string;
  /** Absent until the list has had a record. */
  map?: RoleMap;
  /** The roles that the first records show to be optional, or are too few to tell. */
  optional?: Role[];
  /** The kind of status page that it has shown itself to be, since an empty answer would not tell. */
  statusFormat?: 'statuspage' | 'instatus' | 'aws' | 'aws-history' | 'google';
}

/** What one reading of a source hands to the next. The headers are kept exactly as received. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  bodyDigest?: string;
  /** The site refused the usual `User-Agent` and `Accept`, and took those that are more like a browser's. */
  isCompatible?: true;
  /** Makes the source a page. */
  page?: PageList;
  /** A package's repository, as last looked up. */
  repository?: string;
  /** Makes the source a JSON document or a sitemap. */
  list?: { kind: 'json' | 'sitemap'; layout?: JsonLayout };
}

/** With these, a poll gets and parses the document even if it is unchanged. */
export function unconditional(validators: Validators): Validators {
  return { ...validators, etag: undefined, lastModified: undefined, bodyDigest: undefined };
}

export interface PollRequest extends Validators {
  /** A page's robots.txt is due to be read. */
  asksRobots?: boolean;
  /** A refusal is expected, and gets no second try with the other headers. */
  triesOnce?: boolean;
}

interface Answered {
  validators: Validators;
  /** From `Cache-Control: max-age` or `Expires`; absent when the answer has neither. */
  freshForMs?: number;
  /** Where an unbroken chain of permanent redirects led. */
  movedTo?: string;
  /** How long the answer took, if that was long. */
  slowMs?: number;
  /** The time that the host's allowance gives each request, if that allowance is scarce. */
  spacingMs?: number;
  hasAskedRobots?: true;
}

export interface FeedDocument extends Answered {
  kind: 'document';
  feed: ParsedFeed;
  /** One for each of the feed's items. */
  prints: Fingerprint[];
}

export type Success = FeedDocument | (Answered & { kind: 'unchanged'; isNotModified?: true });
export type FetchResult = Success | Failure;

/** The feed behind an address that a user gave. */
export interface FoundFeed {
  kind: 'found';
  /** The address to poll, with permanent redirects already followed. */
  url: string;
  document: FeedDocument;
  /** The page's other feeds. */
  others: { url: string; title?: string }[];
}

/** What a reply says about further requests to its host. */
export interface RateSignals {
  /** A 429, or a 503 with `Retry-After`. */
  isRefusal: boolean;
  retryAfterMs?: number;
  quota?: { remaining: number; resetMs: number; limit?: number; windowMs?: number };
}

export interface Permit {
  kind: 'permit';
  release: Release;
}

/**
 * An `optional` request is one that no poll needs: an article, an OPML file, a hub. It obeys the limits that the host
 * has set for `feed` requests, but what its own replies ask binds only other optional requests.
 */
export type RequestPurpose = 'feed' | 'optional';

/** Keeps the limits that all requests to one host share. A host is `URL.host`, so it includes an unusual port. */
export interface HostGate {
  /** Waits until one more request may go to the host, or else says why the address may not be asked now. */
  enter(url: URL, purpose: RequestPurpose): Promise<Permit | Failure | Waiting>;
  /** Takes note of a reply's signals. `refusal` is what the reply amounts to, if it is one. */
  learn(
    url: URL,
    purpose: RequestPurpose,
    signals: RateSignals,
  ): Promise<{ refusal?: Failure | Waiting; spacingMs?: number }>;
}

/** Whether other request headers might have been served. */
export function mayDislikeHeaders(problem: FeedProblem): boolean {
  return 'status' in problem && (problem.status === 403 || problem.status === 406);
}
