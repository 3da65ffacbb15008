import type { FeedItem, ParsedFeed } from '../core/feed.js';
import type { Followed } from '../core/model.js';
import type { Options } from '../core/options.js';
import { refused, type Refused } from '../core/outcomes.js';
import { maskUrl } from '../core/secrets.js';
import { feedName, itemMessage } from '../messages/item.js';
import { storyOf } from '../messages/story.js';
import { wakeChannels } from './context.js';
import { withoutConditions } from './polls/read.js';
import { reserveFetch, type Scope } from './scope.js';
import { withSubscription } from './subscriptions.js';

const RECENT_ITEMS = 10;

/** Newest first. Items without dates keep the document's order. */
export function recentItems({ items }: ParsedFeed): FeedItem[] {
  return items.toSorted((a, b) => (b.published ?? 0) - (a.published ?? 0)).slice(0, RECENT_ITEMS);
}

/** Posts the feed's newest item, with no mention. `trial` holds options to try without saving them. */
export async function postNewestItem(
  followed: Followed,
  trial: Options,
  scope: Scope,
): Promise<{ kind: 'queued' } | Refused> {
  const { relay } = scope;
  const { url, variant } = followed.feed;
  const reservation = await reserveFetch(scope);
  if (reservation.kind === 'refused') return reservation;
  const result = await relay.fetcher.poll(url, withoutConditions(followed.feed), variant);
  if (result.kind === 'failed') return refused({ code: 'unreadable', url: maskUrl(url), problem: result.problem });
  const [item] = result.kind === 'document' ? recentItems(result.feed) : [];
  if (!item) return refused({ code: 'no-items', feed: feedName(followed) });

  const outcome = await withSubscription(followed, scope, async ({ outbox }, { subscription, feed, channel }) => {
    const options = { ...subscription.options, ...(trial.style && { template: undefined }), ...trial };
    const message = itemMessage(storyOf(item, options), { subscription: { ...subscription, options }, feed }, channel);
    await outbox.add([{ channelId: channel.id, lane: 'urgent', task: { kind: 'note', message } }], relay.now());
    return { kind: 'queued', channel } as const;
  });
  if (outcome.kind === 'queued') wakeChannels(relay, [outcome.channel]);
  return outcome;
}
