import { MINUTE_MS } from '../../src/core/time/units.js';
import { rss, type Site } from '../support/site.js';
import type { Kept } from './story-audit.js';

const FEEDS = 8;
/** With links this long, they take several messages. */
const ITEMS = 60;
const PADDING = 'a-long-path-'.repeat(14);

/** Feeds that each have one long digest, a minute after the other. */
export class Digests {
  readonly feeds = Array.from({ length: FEEDS }, (_, feed) => ({
    path: `/digest/${feed}`,
    title: `Weekly ${feed}`,
    digest: `daily ${new Date(Date.now() + (feed + 2) * MINUTE_MS).toISOString().slice(11, 16)}`,
    items: Array.from({ length: ITEMS }, (_, item) => ({
      title: `Note ${feed}-${item}`,
      link: `https://example.org/notes/${feed}/${item}/${PADDING}`,
    })),
  }));

  /** Until then an item may still be held. */
  areDue = false;

  constructor(private readonly site: Site) {
    for (const { path, title } of this.feeds) site.serve(path, rss([], { title }));
  }

  publish() {
    for (const { path, title, items } of this.feeds) this.site.serve(path, rss(items, { title }));
  }

  /** Each item is in one message. */
  audit(kept: Kept[]) {
    const links = kept.flatMap(({ message }) => [...new Set(message.links)]);
    return this.feeds
      .flatMap(({ items }) => items.map(({ title, link }) => [title, links.filter((one) => one === link).length]))
      .flatMap(([title, count]) => (count === 1 || (count === 0 && !this.areDue) ? [] : `${title}: ${count} times`));
  }
}
