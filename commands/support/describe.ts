import type { ParsedFeed } from '../../src/core/feed.js';
import { paragraph, type Block, type Span } from '../../src/core/message.js';
import type { Followed, Subscription } from '../../src/core/model.js';
import type { Options } from '../../src/core/options.js';
import { shownAddress } from '../../src/core/secret-parts.js';
import { formatTime } from '../../src/locales/format.js';
import { feedName } from '../../src/messages/item.js';
import { subscriptionHealth } from '../../src/messages/subscription-health.js';
import { optionsText } from '../../src/relay/options.js';
import { itemRouter, routeAhead } from '../../src/relay/polls/routing.js';
import { labelOf } from '../../src/relay/polls/seen-items.js';
import { recentItems } from '../../src/relay/recent-items.js';
import type { DeliveryCounts } from '../../src/store/queries/deliveries.js';
import { bullets, type CommandContext } from './command.js';

type Reader = Pick<CommandContext, 'words' | 'audience'>;

export function itemLink({ title, link }: { title: string; link: string | null }): Span {
  return { text: title || (link ?? '…'), url: link ?? undefined };
}

export async function filterPreview(
  feed: ParsedFeed,
  options: Options,
  { words }: Reader,
  count?: number,
): Promise<Block[]> {
  const items = recentItems(feed).slice(0, count);
  const route = itemRouter(options, await routeAhead(items, [options]));
  const judged = items.map((item) => ({ item, ...route(item) }));
  if (judged.length === 0) return [paragraph(words.subscribe.noItems)];
  const lines = judged.map(({ item, state, alert }) => [
    { text: state === 'filtered' ? '✗ ' : alert === 'urgent' ? '✓ 🔔 ' : '✓ ' },
    { ...itemLink(labelOf(item)), strike: state === 'filtered' },
  ]);
  const passing = judged.filter(({ state }) => state !== 'filtered').length;
  const warning = passing === 0 ? [paragraph(words.set.nonePass)] : [];
  return [paragraph(words.set.wouldPass(passing, judged.length)), bullets(lines), ...warning];
}

/** The options in force, and what follows from them. */
export function optionLines(
  { options, digestAt }: Pick<Subscription, 'options' | 'digestAt'>,
  { words, audience }: Reader,
): Span[][] {
  const text = optionsText(options, audience.ref.platform);
  const lines = [text ? words.set.options(text) : words.set.defaults];
  if (digestAt !== null) lines.push(words.set.digestAt(formatTime(digestAt, audience)));
  if (digestAt !== null && audience.timezone === null) lines.push(words.set.noTimezone);
  return lines;
}

/** A feed's id, name and health, with its address below. */
export function feedHeading(followed: Followed, counts: DeliveryCounts, { audience }: Reader): Span[] {
  const { icon, text } = subscriptionHealth(followed, counts, audience);
  return [
    { text: `${icon} ` },
    { text: String(followed.subscription.id), code: true },
    { text: ' ' },
    { text: feedName(followed), bold: true },
    { text: ` · ${text}\n` },
    { text: shownAddress(followed), code: true },
  ];
}

/** Says why the channel gets nothing, if it is suspended. */
export async function suspensionNote(
  feeds: Followed[],
  { relay: { store }, channel, words }: CommandContext,
): Promise<Block[]> {
  const suspension = (await store.channels.find(channel))?.suspension;
  if (!suspension) return [];
  let waiting = 0;
  for (const { subscription } of feeds) waiting += (await store.deliveries.counts(subscription.id)).waiting;
  return [paragraph('⚠️ ', words.suspension(suspension), ' ', words.status.suspended(waiting))];
}
