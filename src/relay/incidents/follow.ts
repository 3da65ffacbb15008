import { isSent, type Delivery } from '../../core/delivery/delivery.js';
import { groupBy, inBatches } from '../../core/runtime/batches.js';
import type { Feed } from '../../core/sources/source.js';
import { hasEnded, sharesUpdate } from '../../core/stories/incidents.js';
import { isSkipped, runningPause } from '../../core/subscriptions/pause.js';
import type { Subscriber } from '../../core/subscriptions/subscription.js';
import type { Queries } from '../../store/index.js';
import type { Outgoing } from '../../store/queries/outbox.js';
import { createDeliveries, deliverTo } from '../polls/new-items.js';
import { prepare, type PreparedArrival } from '../polls/prepared.js';
import { itemRouter } from '../polls/routing.js';
import { incidentArrival, showingIncident } from './arrival.js';
import type { IncidentNews, StatusNews } from './memory.js';
import { continueHere, isAbandoned, reviseLead, type Following } from './revise.js';

/** The item that is to make an incident's post: one that is urgent, or else any that passes. */
function opening(
  { feed, subscription, previousReadAt }: Following,
  arrivals: PreparedArrival[],
  isAdded: boolean,
): PreparedArrival | undefined {
  const [route, sighting] = [itemRouter(subscription.options), { previousReadAt, readAt: feed.readAt }];
  const isPaused = ({ item }: PreparedArrival): boolean =>
    isAdded ? isSkipped(subscription, item, sighting) : runningPause(subscription, feed.readAt) !== undefined;
  const routed = arrivals.filter((one) => !isPaused(one)).map((arrival) => ({ arrival, ...route(arrival) }));
  return (routed.find(({ alert }) => alert === 'urgent') ?? routed.find(({ state }) => state !== 'filtered'))?.arrival;
}

/** An incident that has ended may have passed while it was open, and the restored database would not know of its post. */
function beforeRestore(
  { channel: { recovery }, feed, news: { incident } }: Following,
  arrivals: PreparedArrival[],
): PreparedArrival[] {
  const restoredAt = recovery?.phase === 'read' ? recovery.at : feed.readAt;
  if (!recovery || !hasEnded(incident) || (incident.startedAt ?? Infinity) > restoredAt) return [];
  const state = [incident.isPlanned ? 'maintenance' : 'open'];
  return arrivals.map((arrival) => {
    const item = { ...arrival.item, fields: { ...arrival.item.fields, state } };
    const { subject } = showingIncident(prepare({ ...arrival, item }), incident);
    return { ...arrival, subject };
  });
}

/** Records items that the incident's one post, or its thread, tells of. */
async function addMembers({ queries, feed, subscription, news }: Following, members: PreparedArrival[]): Promise<void> {
  const { id: subscriptionId, channelId } = subscription;
  const ids = await queries.deliveries.add(
    members.map(({ number: itemNumber }) => ({
      channelId,
      subscriptionId,
      feedId: feed.id,
      itemNumber,
      linkDigest: null,
      state: 'duplicate',
      rule: null,
      alert: null,
      story: null,
      stateAt: feed.readAt,
    })),
  );
  const { title, link: url } = news.incident;
  await queries.deliveries.change(ids, { groupedBy: { kind: 'incident', title, url } });
}

function hasPassed({ state, groupedBy }: Delivery): boolean {
  return state !== 'filtered' && state !== 'skipped' && groupedBy?.kind !== 'incident';
}

/**
 * Of the updates that were each posted as an item, as before an upgrade, only the last becomes the incident's post. Or
 * each would get every reply.
 */
function leadsAmong(posts: Delivery[]): Delivery[] {
  const own = posts.filter(({ story }) => story?.incident);
  if (own.length > 0) return own;
  const sent = posts.filter(isSent);
  return (sent.length > 0 ? sent : posts).slice(-1);
}

/** Follows an incident that has passed. After a merge of two feeds, it may have more than one post in the channel. */
async function goOn(following: Following, passed: Delivery[], arrivals: PreparedArrival[]): Promise<Outgoing[]> {
  const here = passed.filter(({ channelId }) => channelId === following.channel.id);
  const leads = leadsAmong(here.filter(({ state }) => state !== 'duplicate'));
  const duplicate = leads.length === 0 ? here.at(-1) : undefined;
  if (here.length === 0 || (duplicate && (await isAbandoned(following, duplicate))))
    return continueHere(following, duplicate ?? passed.findLast(isSent));
  const outgoing: Outgoing[] = [];
  for (const lead of duplicate ? [duplicate] : leads) outgoing.push(...(await reviseLead(following, lead, arrivals)));
  return outgoing;
}

/**
 * Does for one subscription what an incident's news asks for. `arrivals` are its new items, or else its newest one, and
 * `had` the subscription's deliveries of any. What is to be routed as a poll's new items are goes into `fresh`.
 */
async function follow(
  following: Following,
  arrivals: PreparedArrival[],
  had: Delivery[],
  fresh: PreparedArrival[],
): Promise<Outgoing[]> {
  const { queries, feed, channel, news } = following;
  const added = news.added.length > 0 ? arrivals : [];
  const passed = had.filter(hasPassed);
  if (passed.some((one) => one.channelId === channel.id || isSent(one))) {
    await addMembers(following, added);
    return goOn(following, passed, arrivals);
  }
  const open = (some: PreparedArrival[]): PreparedArrival | undefined => opening(following, some, added.length > 0);
  const first = news.isNews ? (open(arrivals) ?? open(beforeRestore(following, arrivals))) : undefined;
  if (!first) {
    // What is said of an incident long after its end is no news to a channel that never had it.
    if (news.isNews) fresh.push(...added);
    return [];
  }
  const others = added.filter(({ number }) => number !== first.number);
  await addMembers(following, others);
  await queries.deliveries.remove(had.filter((one) => one.itemNumber === first.number).map(({ id }) => id));
  if (added.length === 0) return deliverTo(queries, feed, [first], following);
  fresh.push(first);
  return [];
}

/** Under a key that is used again, an item that comes back may have its earlier incident's post. */
function isOfEarlierIncident({ story }: Delivery, { incident }: IncidentNews): boolean {
  const shown = story?.incident;
  return (
    shown !== undefined && !sharesUpdate(shown, incident) && (hasEnded(shown) || shown.startedAt !== incident.startedAt)
  );
}

/** Gives each incident one post, and follows it to its end. Returns the posts, edits and replies. */
export async function followIncidents(
  queries: Queries,
  feed: Feed,
  { incidents, reusesKeys }: StatusNews,
  subscribers: Subscriber[],
  previousReadAt: number,
): Promise<Outgoing[]> {
  const outgoing: Outgoing[][] = [];
  const fresh = new Map(subscribers.map((subscriber): [Subscriber, PreparedArrival[]] => [subscriber, []]));
  for (const news of subscribers.length > 0 ? incidents : []) {
    const items = news.added.length > 0 ? news.added : news.items.slice(0, 1);
    const arrivals = items.map((item) => incidentArrival(item, news.incident, reusesKeys));
    const deliveries = (await queries.deliveries.ofItems(feed.id, news.incident.numbers))
      .filter((delivery) => !reusesKeys || !isOfEarlierIncident(delivery, news))
      .sort((a, b) => a.id - b.id);
    const had = groupBy(deliveries, ({ subscriptionId }) => subscriptionId);
    await inBatches([...fresh], async (batch) => {
      for (const [subscriber, own] of batch) {
        const following = { ...subscriber, queries, feed, news, previousReadAt };
        outgoing.push(await follow(following, arrivals, had.get(subscriber.subscription.id) ?? [], own));
      }
    });
  }
  for (const [subscriber, own] of fresh)
    outgoing.push(await createDeliveries(queries, feed, own, [subscriber], previousReadAt));
  return outgoing.flat();
}
