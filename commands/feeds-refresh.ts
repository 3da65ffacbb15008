import { paragraph } from '../src/core/message.js';
import { feedName } from '../src/messages/item.js';
import { reserveFetch } from '../src/relay/scope.js';
import { accepted, command, FEED } from './support/command.js';
import { findFeed } from './support/find-feed.js';

export const refresh = command('feeds refresh', 'refresh', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  async run({ feed = '' }, context) {
    const followed = await findFeed(feed, context);
    await accepted(reserveFetch(context), context);
    await context.relay.store.transaction(({ feeds }) => feeds.hasten(followed.feed.id, context.relay.now()));
    return { blocks: [paragraph(feedName(followed))] };
  },
});
