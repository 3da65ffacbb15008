import { hasEnded, type Incident } from '../../core/stories/incidents.js';
import type { SubscriptionView } from '../../core/subscriptions/view.js';
import { channelFeeds } from '../subscriptions/lock.js';
import { viewFor, type Viewer } from './subscriptions.js';

/** A status feed, with what its last reading showed as open or planned. */
export interface StatusView {
  subscription: SubscriptionView;
  incidents: Incident[];
  /** What the page says is wrong, unless an open incident tells. */
  trouble?: string;
}

/** The channel's status feeds, whatever their filters and pauses. */
export async function statusPages(viewer: Viewer): Promise<StatusView[]> {
  const { store } = viewer.relay;
  const pages = (await channelFeeds(viewer.channel, store)).filter(({ feed }) => feed.info.isStatus);
  const known = await store.incidents.ofFeeds(pages.map(({ feed }) => feed.id));
  return pages.map((followed) => {
    const incidents = known.get(followed.feed.id)?.filter((incident) => !hasEnded(incident)) ?? [];
    const trouble = incidents.some(({ state }) => state === 'open') ? undefined : followed.feed.info.trouble;
    return { subscription: viewFor(viewer, followed), incidents, trouble };
  });
}
