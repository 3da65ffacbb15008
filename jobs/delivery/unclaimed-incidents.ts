import type { PostedMessage } from '../../src/core/chat/chat-history.js';
import { isSent, type Delivery } from '../../src/core/delivery/delivery.js';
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

/** An incident that its feed remembers, and what has become of its items in one subscription. */
interface Remembered {
  incident: Incident;
  deliveries: Delivery[];
}

/** The feed's incidents that no post of the subscription is known to stand for. */
async function unposted(
  { queries, channel }: ChannelTx,
  { feed, subscription }: FeedSubscription,
): Promise<Remembered[]> {
  const incidents = (await queries.incidents.ofFeeds([feed.id])).get(feed.id) ?? [];
  const all = await queries.deliveries.ofItems(
    feed.id,
    incidents.flatMap(({ numbers }) => numbers),
    channel.id,
  );
  const own = all.filter(({ subscriptionId }) => subscriptionId === subscription.id);
  return incidents
    .map((incident) => ({
      incident,
      deliveries: own.filter(({ itemNumber }) => incident.numbers.includes(itemNumber)),
    }))
    .filter(({ deliveries }) => !deliveries.some(({ state }) => state === 'posted'));
}

function isTitledAs(
  { story, place }: PostedIncident,
  { title, endedAt = Infinity }: Incident,
  followed: FeedSubscription,
): boolean {
  const shown = headline(rewritten({ ...story, title }, followed));
  return endedAt > place.posted.postedAt && contains(story.title, shown) && contains(shown, story.title);
}

/** Its title may have changed since, and a page may give all its incidents one link, under changing hosts. */
function mayStandFor({ story }: PostedIncident, incident: Incident, followed: FeedSubscription): boolean {
  const { title = '', link } = rewritten({ ...story, title: incident.title, link: incident.link }, followed);
  const pathOf = (url = ''): string | undefined => URL.parse(url)?.pathname;
  return contains(story.title, title) || !link || !story.link || pathOf(link) === pathOf(story.link);
}

/** A wrong end is worse than a late one, so all the channel's pages must have been read, and have nothing like it open. */
async function isOver(
  { queries, channel }: ChannelTx,
  found: PostedIncident,
  all: FeedSubscription[],
): Promise<boolean> {
  const pages = all.filter(({ feed }) => feed.info.isStatus);
  const known = await queries.incidents.ofFeeds(pages.map(({ feed }) => feed.id));
  return pages.every((page) => {
    const open = known.get(page.feed.id)?.filter((incident) => !hasEnded(incident)) ?? [];
    const isRead = page.feed.readAt > (channel.recovery?.backupPolledAt ?? Infinity);
    return isRead && !open.some((incident) => mayStandFor(found, incident, page));
  });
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

async function claimInChannel(tx: ChannelTx, feedId: number): Promise<void> {
  const { queries, channel, now } = tx;
  const all = await queries.subscriptions.ofChannel(channel.id);
  const followed = all.find(({ feed }) => feed.id === feedId);
  if (!followed || !isActive(followed.subscription, now)) return;
  // What a template has made cannot be read back.
  if (!followsIncidents(followed.subscription.options) || followed.subscription.options.template !== undefined) return;
  const others = all.filter((one) => one !== followed);
  const names = { own: groupNames(followed), others: others.flatMap(groupNames) };
  const open = openIncidentsIn(await recoveredMessages(tx), names);
  const used = new Set<PostedMessage>();
  for (const found of open) {
    const same = (await unposted(tx, followed)).find(({ incident }) => isTitledAs(found, incident, followed));
    const willClaim = same?.deliveries.some((one) => isSent(one) || one.state === 'waiting' || one.state === 'held');
    if (same ? willClaim : !followed.feed.info.listsOnlyOpen || !(await isOver(tx, found, all))) continue;
    await queries.deliveries.remove(same?.deliveries.map(({ id }) => id) ?? []);
    await adopt(tx, followed, found, same?.incident ?? vanished(found, now));
    used.add(Object.assign(found.place.posted, without(found.place)));
  }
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
