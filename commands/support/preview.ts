import { paragraph, type Block } from '../../src/core/message.js';
import type { Followed } from '../../src/core/model.js';
import { spansText } from '../../src/core/text.js';
import { feedName } from '../../src/messages/item.js';
import { refusalText } from '../../src/messages/refusal.js';
import { withoutConditions } from '../../src/relay/polls/read.js';
import { reserveFetch } from '../../src/relay/scope.js';
import type { CommandContext } from './command.js';
import { filterPreview } from './describe.js';

/** With `all`, the preview covers this many feeds, and a few items of each. */
const MAX_PREVIEWED = 10;
const ITEMS_FOR_EACH = 3;

async function previewOne(followed: Followed, isAlone: boolean, context: CommandContext): Promise<Block[]> {
  const { relay, words } = context;
  const result = await relay.fetcher.poll(followed.feed.url, withoutConditions(followed.feed), followed.feed.variant);
  const blocks =
    result.kind === 'failed'
      ? [paragraph(words.set.noPreview(words.problem(result.problem)))]
      : result.kind === 'document'
        ? await filterPreview(result.feed, followed.subscription.options, context, isAlone ? undefined : ITEMS_FOR_EACH)
        : [];
  return isAlone ? blocks : [paragraph([{ text: feedName(followed), bold: true }]), ...blocks];
}

/** The options are saved by now, so whatever keeps the preview from being made is only remarked on. */
export async function preview(feeds: Followed[], context: CommandContext): Promise<Block[]> {
  const reservation = await reserveFetch(context);
  if (reservation.kind === 'refused') {
    return [paragraph(context.words.set.noPreview(spansText(refusalText(reservation.reason, context.words))))];
  }
  return (
    await Promise.all(feeds.slice(0, MAX_PREVIEWED).map((one) => previewOne(one, feeds.length === 1, context)))
  ).flat();
}
