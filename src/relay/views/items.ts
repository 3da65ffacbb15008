import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Delivery } from '../../core/delivery/delivery.js';
import type { Story } from '../../core/delivery/story.js';
import { idDigest, linkDigest } from '../../core/identity/fingerprint.js';
import { unwrapLink } from '../../core/identity/wrapped-links.js';
import { comparable } from '../../core/query/comparable.js';
import { withoutSecrets } from '../../core/secrets/filter.js';
import type { FeedSubscription } from '../../core/subscriptions/subscription.js';
import type { SubscriptionView } from '../../core/subscriptions/view.js';
import { blocksText } from '../../core/text/text.js';
import { readAddress } from '../../feeds/address.js';
import type { Queries } from '../../store/index.js';
import type { ItemLabel } from '../../store/queries/items.js';
import { unquoted } from '../options.js';
import { channelFeeds } from '../subscriptions/lock.js';
import { viewFor, type Viewer } from './subscriptions.js';

/** An item, and what became of it in the channel. */
export interface ItemView extends ItemLabel {
  subscription: SubscriptionView;
  delivery?: Pick<Delivery, 'state' | 'stateAt' | 'listId' | 'rule' | 'detail' | 'groupedBy'>;
}

interface Match {
  followed: FeedSubscription;
  item: ItemLabel;
}

/** The newest of the items that match in one way, and how many do. */
class Matches {
  newest: Match[] = [];
  count = 0;

  constructor(private readonly limit: number) {}

  add(match: Match): void {
    this.count++;
    this.newest = [...this.newest, match]
      .sort((a, b) => b.item.seenAt - a.item.seenAt || b.item.number - a.item.number)
      .slice(0, this.limit);
  }
}

/** Hands over a feed's items a page at a time, and keeps none. */
async function* pagesOf<Item extends ItemLabel>(read: (after: number) => Promise<Item[]>): AsyncGenerator<Item[]> {
  for (let page: Item[] = []; (page = await read(page.at(-1)?.number ?? 0)).length > 0;) {
    yield page;
    await nextTurn();
  }
}

/** What a post keeps of its item's text. */
export function keptText({ text, body }: Story): string {
  return text ?? blocksText(body);
}

/** By number, the items' kept texts, or else what their posts showed of them. */
async function textsOf(
  { items, deliveries }: Queries,
  { feed, subscription }: FeedSubscription,
  page: ItemLabel[],
): Promise<Map<number, string>> {
  const texts = await items.texts(feed.id, page[0]?.number ?? 0, page.at(-1)?.number ?? 0);
  const others = page.map(({ number }) => number).filter((number) => !texts.has(number));
  for (const { itemNumber, story } of await deliveries.ofItems(feed.id, others, subscription.channelId)) {
    if (story) texts.set(itemNumber, keptText(story));
  }
  return texts;
}

/** An id is kept only as its digest, so it must be typed exactly. */
async function withId(id: string, feeds: FeedSubscription[], limit: number, { items }: Queries): Promise<Matches> {
  const [digest, matches] = [idDigest(id), new Matches(limit)];
  for (const followed of digest ? feeds : []) {
    for await (const page of pagesOf((after) => items.page(followed.feed.id, after))) {
      for (const { print, number, title, link, old, seenAt, rule } of page)
        if (print.id === digest) matches.add({ followed, item: { number, title, link, old, seenAt, rule } });
    }
  }
  return matches;
}

/** Items with the link, or else the whole title, or all the words in their title, or in their text, or else the id. */
async function search(typed: string, limit: number, { relay: { store }, channel }: Viewer): Promise<Matches> {
  const feeds = await channelFeeds(channel, store);
  const address = readAddress(typed);
  const text = comparable(unquoted(typed));
  const hasTerms = (words: string): boolean => text.split(/\s+/).every((term) => words.includes(term));
  const [byLink, byTitle, byWords, byText] = [
    new Matches(limit),
    new Matches(limit),
    new Matches(limit),
    new Matches(limit),
  ];
  for (const followed of feeds) {
    const link = address.kind === 'address' ? withoutSecrets(address, followed.feed.secrets).url : undefined;
    const digest = link && linkDigest(unwrapLink(link));
    for await (const page of pagesOf((after) => store.items.labels(followed.feed.id, after))) {
      for (const item of page) {
        const title = comparable(item.title);
        if (item.link !== null && digest && linkDigest(unwrapLink(item.link)) === digest)
          byLink.add({ followed, item });
        else if (title === text) byTitle.add({ followed, item });
        else if (hasTerms(title)) byWords.add({ followed, item });
      }
    }
  }
  const found = [byLink, byTitle, byWords].find(({ count }) => count > 0);
  for (const followed of found ? [] : feeds) {
    for await (const page of pagesOf((after) => store.items.labels(followed.feed.id, after))) {
      const texts = await textsOf(store, followed, page);
      for (const item of page) {
        if (hasTerms(comparable(`${item.title} ${item.link ?? ''} ${texts.get(item.number) ?? ''}`)))
          byText.add({ followed, item });
      }
    }
  }
  return found ?? (byText.count > 0 ? byText : withId(unquoted(typed), feeds, limit, store));
}

/** The newest of the channel's items that a link or some words name, and how many there are. */
export async function findItems(
  typed: string,
  limit: number,
  viewer: Viewer,
): Promise<{ items: ItemView[]; count: number }> {
  const { newest, count } = await search(typed, limit, viewer);
  const items: ItemView[] = [];
  for (const { followed, item } of newest) {
    const { feed, subscription } = followed;
    const all = await viewer.relay.store.deliveries.ofItems(feed.id, [item.number], subscription.channelId);
    const own = all.filter(({ subscriptionId }) => subscriptionId === subscription.id);
    items.push({
      ...item,
      link: item.link && unwrapLink(item.link),
      subscription: viewFor(viewer, followed),
      delivery: own.find(({ state }) => state === 'posted') ?? own[0],
    });
  }
  return { items, count };
}
