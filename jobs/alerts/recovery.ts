import type { PostedMessage } from '../../src/core/chat/chat-history.js';
import type { FeedSubscription } from '../../src/core/subscriptions/subscription.js';
import { alertCard, asCard, type AlertedItem, type Finding } from '../../src/messages/alerts.js';
import { without } from '../../src/messages/posted-items.js';
import { hasJoined } from '../../src/messages/recognize.js';
import type { ChannelTx } from '../delivery/lease.js';
import { PostedHistory, toldByOtherFeed, type Search } from '../delivery/posted-history.js';
import { earliestArrival, recoveredMessages } from '../delivery/recovery.js';

/** The feeds of all channels in which the person has an alert, and those of the items, which may have moved away. */
async function watchedFeeds({ queries, channel }: ChannelTx, items: AlertedItem[]): Promise<FeedSubscription[]> {
  const watched = items.flat().flatMap(({ followed }) => followed ?? []);
  for (const id of new Set((await queries.alerts.ofInbox(channel.id)).map(({ channelId }) => channelId)))
    watched.push(...(await queries.subscriptions.ofChannel(id, 'all')));
  return [...new Map(watched.map((one) => [one.subscription.id, one])).values()];
}

function searchesFor(finding: Finding, history: PostedHistory): Search[] {
  const { story, followed, delivery, matchedAt: seenAt } = finding;
  if (!followed) return [];
  return history.search({ ...delivery, story, seenAt }, asCard(followed), (form) => alertCard([finding], form));
}

/** The items that the person did not get between a backup and its restore. */
export async function dropRecovered(tx: ChannelTx, items: AlertedItem[]): Promise<AlertedItem[]> {
  const messages = await recoveredMessages(tx);
  if (messages.length === 0) return items;
  const history = new PostedHistory(messages, await watchedFeeds(tx, items), tx.channel);
  const used = new Set<PostedMessage>();
  const left = items.filter((item) => {
    const searches = item.flatMap((finding) => searchesFor(finding, history));
    const place = searches.find((search) => search.place)?.place;
    if (place) used.add(Object.assign(place.posted, without(place)));
    if (place ?? searches.some((search) => hasJoined(messages, search.item))) return false;
    return toldByOtherFeed(searches, earliestArrival(tx, item[0].delivery)) === undefined;
  });
  await tx.queries.recovered.save(tx.channel.id, [...used]);
  return left;
}
