import { paragraph, type Block } from '../src/core/message.js';
import { feedName } from '../src/messages/item.js';
import { setPaused } from '../src/relay/subscriptions.js';
import { accepted, command, FEED } from './support/command.js';
import { findFeeds } from './support/find-feed.js';

export const pause = command('feeds pause', 'pause', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  async run({ feed = '' }, context) {
    const { done, already } = context.words.pause;
    const blocks: Block[] = [];
    for (const followed of await findFeeds(feed, context)) {
      const name = feedName(followed);
      const outcome = await accepted(setPaused(followed, true, context), context);
      blocks.push(paragraph(outcome.kind === 'changed' ? done(name, followed.subscription.id) : already(name)));
    }
    return { blocks };
  },
});
