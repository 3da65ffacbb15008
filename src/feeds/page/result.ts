import type { ParsedFeed } from '../../core/feed.js';
import type { Failure } from '../../core/fetch.js';

/** Which list of a page is followed. It is stored as JSON, and handed to the page's next reading. */
export interface PageList {
  /** Where the items stand: digests of their ancestors' tags and classes. */
  place: string;
  /** A digest of the tags down to a typical item's title. */
  titlePath: string;
  /** The host and folders of a typical item's link. */
  linkShape: string;
  /** Digests of a few items' links and titles, by which the list is known after a redesign. */
  samples: { link: string; title: string }[];
}

export type PageProblem =
  | { code: 'no-list' | 'built-by-scripts' | 'sign-in-page' | 'list-gone' }
  | { code: 'bad-selector' | 'slow-selector' | 'selector-matches-nothing' }
  | { code: 'too-many-nodes'; limit: number };

export interface PageRefusal {
  kind: 'refused';
  problem: PageProblem;
}

/** A `Failure` is one that feeds have too: `empty`, `too-deep` or `unsupported-encoding`. */
export type PageResult = { kind: 'page'; feed: ParsedFeed; list: PageList } | PageRefusal | Failure;

export function refusal(code: Exclude<PageProblem['code'], 'too-many-nodes'>): PageRefusal {
  return { kind: 'refused', problem: { code } };
}

export const PAGE_PROBLEMS: Record<PageProblem['code'], string> = {
  'no-list': 'That page has no list of articles. Give the page that lists them, or a CSS selector for its items.',
  'built-by-scripts': "That page is built by scripts, which I don't run. Look for a feed or a plain archive page.",
  'sign-in-page': 'That page asks to sign in. Give a page that anyone can read.',
  'list-gone': 'The page no longer shows the list that I followed. If it has changed for good, subscribe anew.',
  'bad-selector': 'That is not a CSS selector that I can read. One looks like "article" or "#news li".',
  'slow-selector': 'That selector takes too long on this page. Use a simpler one, such as "#news li".',
  'selector-matches-nothing': 'The selector matches nothing with text on that page. Check it against the page source.',
  'too-many-nodes': 'That page has too many elements to read. Give a page that lists only the latest items.',
};
