import type { FeedDocument } from '../core/fetch.js';
import type { Fingerprint } from '../core/identity/fingerprint.js';
import type { Poll } from '../core/poll-plan.js';
import type { Feed, Variant } from '../core/source.js';
import type { FetchSession } from '../feeds/fetcher.js';
import type { RelayContext } from './context.js';
import { catchUp, withMissedItems } from './polls/catch-up.js';
import { feedInfo } from './polls/commit.js';
import type { Kinship } from './polls/missed-items.js';
import { withoutConditions } from './polls/read.js';
import { placeOf, type Reading } from './sources.js';

const COMPARED_ITEMS = 2000;

/** What it takes to go from one source to another with no gap and no repeat. */
export interface Handover {
  reading: Reading;
  kinship: Kinship;
  /** The new source's document, with the older pages that the subscription has missed. */
  document: FeedDocument;
  hasGap?: boolean;
  /** The same document's prints under the old encoding. */
  prints?: Fingerprint[];
  /** The old source's last poll, where its items cannot be told in the new one. */
  lastPoll?: Poll;
}

/** Makes the requests that a change of source needs beside reading the new one. */
export async function planHandover(
  from: Feed,
  reading: Reading,
  variant: Variant | undefined,
  session: FetchSession,
  relay: RelayContext,
): Promise<Handover> {
  const { url, document } = reading;
  const keepsTitle = feedInfo(document.feed).title === from.info.title;
  const keepsSelector = variant?.select === from.variant?.select;
  const plain = { reading, document, kinship: keepsTitle ? 'moved' : 'other' } as const;
  if (from.state.unread) return { ...plain, kinship: 'other' };
  if (keepsSelector && variant?.encoding === from.variant?.encoding) {
    const kinship = url === from.url || (keepsTitle && placeOf(url) === placeOf(from.url)) ? 'rotated' : plain.kinship;
    const known = await relay.store.feeds.latestPrints(from.id, COMPARED_ITEMS);
    const whole =
      kinship === 'other'
        ? undefined
        : await withMissedItems({ url, variant, readAt: from.readAt }, known, document, session);
    return { reading, kinship, document: whole?.result ?? document, hasGap: kinship === 'rotated' && whole?.hasGap };
  }
  // The old source is read second, so that an item which appears in between is repeated rather than lost.
  const old = await session.poll(from.url, withoutConditions(from), from.variant);
  if (old.kind !== 'document') return { ...plain, kinship: url === from.url ? 'moved' : plain.kinship };
  const lastPoll = await catchUp(from, old, session, relay);
  const isSameList =
    keepsSelector &&
    old.validators.bodyDigest === document.validators.bodyDigest &&
    lastPoll.result === old &&
    old.prints.length === document.prints.length;
  return isSameList
    ? { ...plain, kinship: 'continued', prints: old.prints }
    : { ...plain, kinship: 'reread', lastPoll };
}
