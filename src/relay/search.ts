import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Story } from '../core/delivery/story.js';
import type { Query, Subject } from '../core/query/index.js';
import { asksForPost, literalsInText } from '../core/query/unkept.js';
import { isPrivate } from '../core/secrets/source-secrets.js';
import type { Channel } from '../core/subscriptions/channel.js';
import { ELLIPSIS } from '../core/text/text.js';
import { SECOND_MS } from '../core/time/units.js';
import { inThread } from '../feeds/threads.js';
import type { Queries } from '../store/index.js';
import { newestFirst, type SentItem } from '../store/queries/sent-items.js';
import type { RelayContext } from './context.js';
import type searchTask from './search-task.js';
import { keptText } from './views/items.js';

/** Only a costly regex, or millions of items, take this long. */
const MAX_SEARCH_MS = 20 * SECOND_MS;
const TASK = 'relay/search-task.js';

export type Match = Omit<SentItem, 'text'> & { channel: Channel };

/** A query, and the text that it was read from. */
export interface TypedQuery {
  text: string;
  query: Query;
}

type Page = [SentItem, Subject][];

let lastTurn = Promise.resolve();

/** One search resumes in each turn of the event loop, so that many at once hold up commands no more than one does. */
function takeTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => nextTurn()));
}

function subjectOf(
  { title, link, text }: Partial<SentItem>,
  story: Story | null | undefined,
  readsPosts: boolean,
): Subject {
  return {
    title: story?.title ?? title ?? '',
    link: story?.link ?? link ?? '',
    ...(typeof text === 'string' ? { text: '', folded: { text: [text] } } : { text: story ? keptText(story) : '' }),
    author: story?.author ?? '',
    // Or a plain word would find the categories of only those items whose post happens to be read.
    categories: (readsPosts && story?.categories) || [],
  };
}

/**
 * Hands over a channel's items a page at a time, newest first. An item's post makes up for what is not kept of it. It
 * also stands for the item of a private feed that has left the channel, whose later edits are not for its readers.
 */
async function* pagesOf(store: Queries, channelId: number, since: number, query: Query): AsyncGenerator<Page> {
  const [range, readsPosts] = [{ channelId, since, literals: literalsInText(query) }, asksForPost(query)];
  const followed = await store.subscriptions.ofChannel(channelId, 'all');
  const isWithheld = new Map(followed.map(({ feed }) => [feed.id, false]));
  const needsPost = ({ feedId, title, text }: SentItem): boolean =>
    readsPosts || text === null || !title || title.endsWith(ELLIPSIS) || isWithheld.get(feedId) === true;
  for (let page = await store.sentItems.page(range); page.length > 0;) {
    // PostgreSQL reads the next page while this one is handed over. Nobody waits for it if the search ends here.
    const next = store.sentItems.page(range, page.at(-1));
    next.catch(() => undefined);
    await takeTurn();
    for (const { feedId } of page) {
      if (isWithheld.has(feedId)) continue;
      const feed = await store.feeds.byId(feedId);
      isWithheld.set(feedId, feed !== undefined && isPrivate(feed));
    }
    const stories = await store.sentItems.stories(page.filter(needsPost).map(({ id }) => id));
    yield page.map((item) => [
      item,
      subjectOf(isWithheld.get(item.feedId) ? {} : item, stories.get(item.id), readsPosts),
    ]);
    page = await next;
  }
}

/** The newest `count` of the items that these channels were sent since a time, and that match. */
export async function findMatches(
  { text, query }: TypedQuery,
  { channels, since, count }: { channels: Channel[]; since: number; count: number },
  { store, stopping }: RelayContext,
): Promise<{ matches: Match[]; isCutShort: boolean }> {
  const giveUpAt = performance.now() + MAX_SEARCH_MS;
  let [matches, isCutShort]: [Match[], boolean] = [[], false];
  const givesUp = (): boolean => (isCutShort ||= performance.now() > giveUpAt || stopping.aborted);

  async function matchesIn(page: Page, channel: Channel): Promise<Match[]> {
    const verdicts: boolean[] = [];
    while (verdicts.length < page.length && !givesUp()) {
      const subjects = page.slice(verdicts.length).map(([, subject]) => subject);
      verdicts.push(...(await inThread<typeof searchTask>('search', TASK, { text, subjects })));
    }
    const matching = page.filter((_one, index) => verdicts[index]);
    return matching.map(([{ id, at, feedId, title, link }]) => ({ id, at, feedId, title, link, channel }));
  }

  async function scan(channel: Channel, from: number): Promise<Match[]> {
    const found: Match[] = [];
    let judging = Promise.resolve<Match[]>([]);
    // The next page is read while a thread judges this one.
    for await (const page of pagesOf(store, channel.id, from, query)) {
      const previous = judging;
      (judging = matchesIn(page, channel)).catch(() => undefined);
      found.push(...(await previous));
      if (found.length >= count || isCutShort) break;
    }
    return [...found, ...(await judging)];
  }

  for (const channel of channels) {
    if (givesUp()) break;
    // Once there are enough, only a newer item can take the place of one.
    const found = await scan(channel, matches[count - 1]?.at ?? since);
    matches = [...matches, ...found].sort(newestFirst).slice(0, count);
  }
  return { matches, isCutShort };
}
