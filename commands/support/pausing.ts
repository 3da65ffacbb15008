import type { Reply } from '../../src/core/chat.js';
import { paragraph, type Span } from '../../src/core/message.js';
import type { Subscription } from '../../src/core/model.js';
import { feedName } from '../../src/messages/item.js';
import type { CommandContext } from './command.js';
import { changeFeed, findFeeds } from './find-feed.js';

/** Pauses or resumes the feeds that `typed` names. `tell` words the result from the state that each had before. */
export async function setPaused(
  typed: string,
  paused: boolean,
  context: CommandContext,
  tell: (name: string, before: Subscription) => Span[],
): Promise<Reply> {
  const reply: Reply = { blocks: [] };
  for (const followed of await findFeeds(typed, context)) {
    const before = await changeFeed(followed, context, async ({ subscriptions }, { subscription }) => {
      if (subscription.paused !== paused) await subscriptions.save({ ...subscription, paused, skipped: 0 });
      return subscription;
    });
    reply.blocks.push(paragraph(tell(feedName(followed), before)));
  }
  return reply;
}
