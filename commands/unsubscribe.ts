import { paragraph } from '../src/core/message.js';
import { maskUrl } from '../src/core/secrets.js';
import { feedName } from '../src/messages/item.js';
import { endSubscription } from '../src/relay/subscriptions.js';
import { command, FEED } from './support/command.js';
import { changeFeed, findFeed } from './support/find-feed.js';

export const unsubscribe = command('unsubscribe', 'unsubscribe', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  async run({ feed = '' }, context) {
    const followed = await findFeed(feed, context);
    await changeFeed(followed, context, (queries, locked) => endSubscription(queries, locked, context.jobs));
    return { blocks: [paragraph(context.words.unsubscribe.done(feedName(followed), maskUrl(followed.feed.url)))] };
  },
});
