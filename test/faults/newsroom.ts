import { setTimeout as sleep } from 'node:timers/promises';
import { rss, startSite, type Handler } from '../support/site.js';
import { dice } from './dice.js';

const HOSTS = 2;
const FEEDS = 8;
const ITEMS_IN_DOCUMENT = 150;

export interface Item {
  feed: number;
  number: number;
  revision: number;
  date: number;
  /** When a poll first fetched it. */
  servedAt?: number;
}

export const linkOf = ({ feed, number }: Item) => `https://news.example.org/${feed}/${number}`;
export const titleOf = ({ feed, number, revision }: Item) => `Story ${feed}-${number} version ${revision}`;

/** Feeds on loopback hosts that keep publishing. */
export async function startNewsroom(seed: number) {
  const sites = await Promise.all(Array.from({ length: HOSTS }, startSite));
  const latency = dice(seed, 'latency');
  const open = sites.map(() => 0);
  const feeds = Array.from({ length: FEEDS }, (_, index) => ({
    index,
    url: sites[index % HOSTS]!.url(`/${index}.xml`),
    items: [] as Item[],
    version: 0,
  }));
  type Feed = (typeof feeds)[number];

  function document({ index, items }: Feed) {
    const shown = items.slice(-ITEMS_IN_DOCUMENT).reverse();
    for (const item of shown) item.servedAt ??= Date.now();
    const entries = shown.map((item) => ({
      guid: linkOf(item),
      link: linkOf(item),
      title: titleOf(item),
      description: `What happened in case ${item.number} of desk ${item.feed}.`,
      date: item.date,
    }));
    return rss(entries, { title: `Desk ${index}` });
  }

  const handler =
    (feed: Feed): Handler =>
    async (request, response) => {
      const host = feed.index % HOSTS;
      let isOpen = true;
      const close = () => void (isOpen && open[host]!--, (isOpen = false));
      if (++open[host]! > 2) newsroom.crowdedAt.push(Date.now());
      request.socket.once('end', close).once('error', close);
      await sleep(latency.between(20, 120));
      request.socket.off('end', close).off('error', close);
      close();
      const etag = `"${feed.version}"`;
      if (request.headers['if-none-match'] === etag) return response.writeHead(304, { etag }).end();
      response.writeHead(200, { etag }).end(document(feed));
      newsroom.onNewsServed?.();
    };
  for (const feed of feeds) sites[feed.index % HOSTS]!.serve(`/${feed.index}.xml`, handler(feed));

  function add(feed: Feed, count: number) {
    for (let added = 0; added < count; added++)
      feed.items.push({ feed: feed.index, number: feed.items.length, revision: 0, date: Date.now() });
    feed.version++;
  }

  function revise(feed: Feed, item: Item) {
    item.revision++;
    feed.version++;
  }

  const newsroom = {
    feeds,
    /** When a host had a third request open. */
    crowdedAt: [] as number[],
    onNewsServed: undefined as (() => void) | undefined,
    requests: () => sites.reduce((sum, site) => sum + site.requests.length, 0),
    /**
     * Publishes until `signal`. Only an item that `isShown` everywhere is updated, because an update that overtakes
     * the post or the update before it rightly gets no reply of its own.
     */
    async publish(gapMs: number, isShown: (item: Item) => boolean, signal: AbortSignal) {
      const chance = dice(seed, 'news');
      while (!signal.aborted) {
        const [feed, roll] = [chance.pick(feeds), chance.next()];
        const updated = roll < 0.12 && feed.items.slice(-20).findLast((item) => item.revision < 3 && isShown(item));
        if (updated) revise(feed, updated);
        else add(feed, roll > 0.94 ? chance.between(11, 40) : roll > 0.87 ? chance.between(2, 8) : 1);
        await sleep(chance.between(0, 2 * gapMs));
      }
    },
    addToEveryFeed() {
      for (const feed of feeds) add(feed, 1);
    },
    stop: () => Promise.all(sites.map((site) => site.stop())),
  };
  return newsroom;
}

export type Newsroom = Awaited<ReturnType<typeof startNewsroom>>;
