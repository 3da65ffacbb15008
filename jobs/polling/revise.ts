import { inBatches } from '../../src/core/batches.js';
import type { Entry, Feed, Story } from '../../src/core/model.js';
import type { Queries } from '../../src/store/index.js';
import type { Outgoing } from '../../src/store/queries/outbox.js';
import { escalate } from '../escalate.js';
import { changeNote } from '../messages/change.js';
import { postingOf } from './admit.js';
import type { Follower } from './commit.js';
import type { Arrival } from './remember.js';
import { itemRouter } from './routing.js';
import { storyOf } from './story.js';

/** Some feeds put a counter in every item, which would otherwise be edited at every poll. */
export const MAX_EDITS = 15;

function shownAs({ title, link, body }: Story): string {
  return JSON.stringify([title, link, body]);
}

async function reviseSent(
  queries: Queries,
  entry: Entry,
  { item, linkDigest }: Arrival,
  { subscription, channel }: Follower,
): Promise<Outgoing[]> {
  const { options, paused, id: subscriptionId } = subscription;
  const isDeleted = entry.state === 'posted' && entry.messageId === null;
  if (options.updates === 'ignore' || paused || isDeleted || entry.edits >= MAX_EDITS || !entry.story) return [];
  const story = storyOf(item, options);
  const note = options.updates === 'reply' ? changeNote(entry.story, story, channel, entry.listId !== null) : undefined;
  const about = { entryId: entry.id, subscriptionId };
  const tasks: Outgoing['task'][] = [];
  if (shownAs(story) !== shownAs(entry.story)) tasks.push({ kind: 'edit', ...about });
  if (note) tasks.push({ kind: 'reply', ...about, message: note });
  if (tasks.length > 0) await queries.entries.change([entry.id], { story, linkDigest, edits: entry.edits + 1 });
  return tasks.map((task) => ({ channelId: channel.id, task }));
}

function escalateSent(
  queries: Queries,
  entry: Entry,
  { item }: Arrival,
  { subscription, channel }: Follower,
): Promise<Outgoing[]> {
  const { options, paused } = subscription;
  const isUrgent = !paused && options.urgent !== undefined && itemRouter(options)(item).alert === 'urgent';
  return isUrgent ? escalate(queries, entry, storyOf(item, {}), subscription, channel) : Promise.resolve([]);
}

/** An item that was filtered out, or held for a digest, may match a query now. */
async function reroute(
  queries: Queries,
  entry: Entry,
  { item, linkDigest }: Arrival,
  { subscription }: Follower,
  now: number,
): Promise<Outgoing[]> {
  const route = itemRouter(subscription.options)(item);
  const advances = !subscription.paused && entry.state !== 'waiting' && route.state !== 'filtered';
  if (!advances && entry.state === 'filtered') return [];
  const story = storyOf(item, subscription.options);
  const alert = route.alert === 'urgent' ? route.alert : entry.alert;
  await queries.entries.change([entry.id], { story, linkDigest, alert, ...(advances && { ...route, stateAt: now }) });
  return advances && route.state === 'waiting' ? [postingOf(entry, subscription.id)] : [];
}

/** Carries updated items over to their entries, and returns the posts, edits and replies that follow. */
export async function revise(
  queries: Queries,
  feed: Feed,
  arrivals: Arrival[],
  followers: Follower[],
  now: number,
): Promise<Outgoing[]> {
  const arrivalOf = new Map(arrivals.map((arrival) => [arrival.number, arrival]));
  const followerOf = new Map<number | null, Follower>(followers.map((one) => [one.subscription.id, one]));
  const entries = await queries.entries.ofItems(feed.id, [...arrivalOf.keys()]);
  entries.sort((a, b) => a.id - b.id);
  const outgoing: Outgoing[] = [];
  await inBatches(entries, async (batch) => {
    for (const entry of batch) {
      const [arrival, follower] = [arrivalOf.get(entry.itemNumber), followerOf.get(entry.subscriptionId)];
      if (!arrival || !follower) continue;
      if (entry.state === 'sending' || entry.state === 'posted') {
        outgoing.push(...(await reviseSent(queries, entry, arrival, follower)));
        outgoing.push(...(await escalateSent(queries, entry, arrival, follower)));
      } else if (entry.state === 'filtered' || entry.state === 'held' || entry.state === 'waiting') {
        outgoing.push(...(await reroute(queries, entry, arrival, follower, now)));
      }
    }
  });
  return outgoing;
}
