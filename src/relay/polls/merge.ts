import { isDeepStrictEqual } from 'node:util';
import { wholeKey } from '../../core/identity/fingerprint.js';
import type { Channel } from '../../core/model.js';
import type { Poll } from '../../core/poll-plan.js';
import { holdsSecret } from '../../core/secrets.js';
import type { Feed } from '../../core/source.js';
import type { Queries } from '../../store/index.js';
import type { RelayContext } from '../context.js';
import { refreshDemand, removeFeed } from '../subscriptions.js';
import { commitPoll } from './commit.js';
import { withoutConditions } from './read.js';

interface Convergence {
  /** The feed whose address now leads to that of `twin`. */
  feed: Feed;
  twin: Feed;
  poll: Poll;
  askedAt: number;
}

export function isPrivate({ url, variant }: Feed): boolean {
  return variant?.header !== undefined || holdsSecret(url);
}

/** Both feeds have just read one document, so an item that both know has a fingerprint in common. */
async function mergeItems(queries: Queries, fromId: number, intoId: number, now: number): Promise<void> {
  const theirs = await queries.items.known(intoId);
  const numbers = new Map(
    theirs.flatMap((item) => [...item.earlier, item.print].map((one) => [wholeKey(one), item.number])),
  );
  const labels = new Map((await queries.items.labels(fromId)).map((label) => [label.number, label]));
  let lastNumber = theirs.at(-1)?.number ?? 0;
  for (const item of await queries.items.known(fromId)) {
    const shared = [item.print, ...item.earlier].map((one) => numbers.get(wholeKey(one))).find(Boolean);
    const [number, label] = [shared ?? ++lastNumber, labels.get(item.number)];
    if (shared === undefined && label) {
      await queries.items.add(intoId, [{ ...item, ...label, number, absentSince: item.absentSince ?? now }]);
    }
    await queries.deliveries.moveItem(
      { feedId: fromId, itemNumber: item.number },
      { feedId: intoId, itemNumber: number },
    );
  }
}

/** A channel that followed both keeps both subscriptions if they differ; delivery posts each item once even so. */
async function mergeSubscriptions(queries: Queries, fromId: number, intoId: number): Promise<void> {
  for (const moving of await queries.subscriptions.ofFeed(fromId)) {
    const staying = await queries.subscriptions.find(moving.channelId, intoId);
    if (staying?.paused === moving.paused && isDeepStrictEqual(staying.options, moving.options)) {
      await queries.subscriptions.absorb(moving.id, staying.id);
    } else {
      await queries.subscriptions.save({ ...moving, feedId: intoId });
    }
  }
}

/** Commits the poll for both feeds, so that each one's channels get what is new to them, and then makes them one. */
export async function commitMerge(
  queries: Queries,
  convergence: Convergence,
  context: RelayContext,
): Promise<Channel[]> {
  const { feed, twin, poll, askedAt } = convergence;
  const reading = poll.result;
  const lock = ({ id, version }: Feed): Promise<Feed | undefined> =>
    queries.feeds.lock(id, id === feed.id ? version : undefined);
  const [from, into] =
    feed.id < twin.id ? [await lock(feed), await lock(twin)] : [await lock(twin), await lock(feed)].reverse();
  if (!from || !into) return [];
  const followers = [
    ...(await queries.subscriptions.ofFeed(from.id)),
    ...(await queries.subscriptions.ofFeed(into.id)),
  ];
  await queries.channels.lock(followers.map(({ channelId }) => channelId));

  if (reading.kind !== 'document') {
    // Merging needs the document itself, so the feed stays due and asks for it.
    await queries.feeds.save({ ...from, state: { ...from.state, validators: withoutConditions(from) } });
    return [];
  }
  const own = await commitPoll(queries, from, reading, context, poll);
  // The twin may know items that came after this document, which this feed's channels have yet to get.
  if (into.readAt >= askedAt) return own.channels;
  const twinReading = poll.latest ?? reading;
  const theirs = await commitPoll(queries, into, twinReading, context);
  await mergeItems(queries, from.id, into.id, context.now());
  await mergeSubscriptions(queries, from.id, into.id);
  await removeFeed(queries, from.id);
  await refreshDemand(queries, theirs.feed, context);
  return [...own.channels, ...theirs.channels];
}
