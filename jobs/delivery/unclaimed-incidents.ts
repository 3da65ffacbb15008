import type { PostedMessage } from '../../src/core/chat/chat-history.js';
import type { Delivery, DeliveryState } from '../../src/core/delivery/delivery.js';
import { asLeft, hasEnded, type Incident } from '../../src/core/stories/incidents.js';
import { isActive, type FeedSubscription } from '../../src/core/subscriptions/subscription.js';
import { incidentStory, startedBy } from '../../src/messages/incident.js';
import { headline } from '../../src/messages/item.js';
import { groupNames } from '../../src/messages/listing.js';
import { openIncidentsIn, type PostedIncident } from '../../src/messages/posted-incidents.js';
import { without } from '../../src/messages/posted-items.js';
import { contains } from '../../src/messages/posted-words.js';
import { rewritten } from '../../src/messages/replace.js';
import { bodyLength } from '../../src/messages/story.js';
import type { RelayContext } from '../../src/relay/context.js';
import { followsIncidents } from '../../src/relay/incidents/arrival.js';
import type { ChannelTx } from './lease.js';
import { enqueueMissed } from './missed-updates.js';
import { recoveredMessages, settleAsPosted } from './recovery.js';

/** Items are numbered from 1. */
const NO_ITEM = 0;

/** An incident that a status feed of the channel remembers, and what has become of its items there. */
interface Remembered {
  page: FeedSubscription;
  incident: Incident;
  deliveries: Delivery[];
}

async function rememberedIn({ queries, channel }: ChannelTx, page: FeedSubscription): Promise<Remembered[]> {
  const { feed, subscription } = page;
  const incidents = (await queries.incidents.ofFeeds([feed.id])).get(feed.id) ?? [];
  const numbers = incidents.flatMap((incident) => incident.numbers);
  const all = await queries.deliveries.ofItems(feed.id, numbers, channel.id);
  const own = all.filter(({ subscriptionId }) => subscriptionId === subscription.id);
  return incidents.map((incident) => ({
    page,
    incident,
    deliveries: own.filter(({ itemNumber }) => incident.numbers.includes(itemNumber)),
  }));
}

function isTitledAs({ story, place }: PostedIncident, { page, incident }: Remembered): boolean {
  const shown = headline(rewritten({ ...story, title: incident.title }, page));
  const wasOpen = (incident.endedAt ?? Infinity) > place.posted.postedAt;
  return wasOpen && contains(story.title, shown) && contains(shown, story.title);
}

/** Its title may have changed since, and a page may give all its incidents one link, under changing hosts. */
function mayStandFor({ story }: PostedIncident, { page, incident }: Remembered): boolean {
  const { title = '', link } = rewritten({ ...story, title: incident.title, link: incident.link }, page);
  const pathOf = (url: string): string | undefined => URL.parse(url)?.pathname;
  return contains(story.title, title) || !link || !story.link || pathOf(link) === pathOf(story.link);
}

/** An incident that came and went while the restored database was not looking. Planned work may have been called off. */
function vanished({ story: { title, link, published }, isPlanned, details }: PostedIncident, now: number): Incident {
  const told = {
    key: '',
    numbers: [],
    title,
    link,
    startedAt: published,
    components: [details.join(' · ')],
    updates: [],
  };
  return asLeft({ ...told, state: 'open', isPlanned: isPlanned || undefined }, !isPlanned, now);
}

/** Gives the post a delivery, through which it is followed like any other. */
async function adopt(
  tx: ChannelTx,
  followed: FeedSubscription,
  found: PostedIncident,
  incident: Incident,
): Promise<void> {
  const [{ queries, channel, now }, { feed, subscription }, { place }] = [tx, followed, found];
  const story = startedBy(
    incidentStory(found.story, incident, bodyLength(subscription.options)),
    place.posted.postedAt,
  );
  const [itemNumber = NO_ITEM] = incident.numbers;
  const ids = await queries.deliveries.add([
    {
      channelId: channel.id,
      subscriptionId: subscription.id,
      feedId: feed.id,
      itemNumber,
      linkDigest: null,
      state: 'posted',
      rule: null,
      alert: null,
      story,
      stateAt: now,
    },
  ]);
  // Its words have been rewritten once already.
  const isEditable = !place.line && subscription.options.replace === undefined;
  for (const delivery of await queries.deliveries.byIds(ids))
    await enqueueMissed(tx, await settleAsPosted(tx, { ...delivery, story }, place, isEditable), followed, place);
  await queries.deliveries.expireItems(feed.id, [NO_ITEM], now);
}

/** Adopts the post, unless an item will claim it. A wrong end is worse than none, so any doubt leaves it open. */
async function claim(
  tx: ChannelTx,
  followed: FeedSubscription,
  found: PostedIncident,
  pages: FeedSubscription[],
): Promise<boolean> {
  const known: Remembered[] = [];
  for (const page of pages) known.push(...(await rememberedIn(tx, page)));
  const has = ({ deliveries }: Remembered, ...states: DeliveryState[]): boolean =>
    deliveries.some(({ state }) => states.includes(state));
  const titled = known.filter((one) => isTitledAs(found, one) && !has(one, 'posted'));
  if (titled.some((one) => has(one, 'waiting', 'held', 'sending'))) return false;
  const same = titled.find(({ page }) => page === followed);
  const mayBeOpen = known.some((one) => !hasEnded(one.incident) && mayStandFor(found, one));
  if (!same && (mayBeOpen || !followed.feed.info.listsOnlyOpen)) return false;
  await tx.queries.deliveries.remove(same?.deliveries.map(({ id }) => id) ?? []);
  await adopt(tx, followed, found, same?.incident ?? vanished(found, tx.now));
  return true;
}

async function claimInChannel(tx: ChannelTx, feedId: number): Promise<void> {
  const { queries, channel, now } = tx;
  const all = await queries.subscriptions.ofChannel(channel.id);
  const pages = all.filter(({ feed }) => feed.info.isStatus);
  const followed = pages.find(({ feed }) => feed.id === feedId);
  // Two feeds may have one name, so any of them may yet claim a post.
  const areRead = pages.every(({ feed }) => feed.readAt > (channel.recovery?.backupPolledAt ?? Infinity));
  if (!followed || !areRead || !isActive(followed.subscription, now)) return;
  // What a template has made cannot be read back.
  if (!followsIncidents(followed.subscription.options) || followed.subscription.options.template !== undefined) return;
  const names = { own: groupNames(followed), others: all.filter((one) => one !== followed).flatMap(groupNames) };
  const used = new Set<PostedMessage>();
  for (const found of openIncidentsIn(await recoveredMessages(tx), names))
    if (await claim(tx, followed, found, pages)) used.add(Object.assign(found.place.posted, without(found.place)));
  await queries.recovered.save(channel.id, [...used]);
}

/**
 * After a restore, an incident's post is known again when its item comes to be sent. This sees to the posts that no item
 * will claim, as it has left its page or no longer passes the filter. The page must have just been read.
 */
export async function claimIncidentPosts(feedId: number, context: RelayContext): Promise<void> {
  for (const channelId of await context.store.subscriptions.restoredChannels(feedId)) {
    await context.store.transaction(async (queries) => {
      const [[channel], now] = [await queries.channels.lock([channelId]), context.now()];
      const platform = channel && context.platforms.get(channel.ref.platform);
      if (platform) await claimInChannel({ queries, channel, platform, now }, feedId);
    });
  }
}
