import { paragraph } from '../src/core/message.js';
import { optionsText } from '../src/relay/options.js';
import { command, FEED } from './support/command.js';
import { findFeed } from './support/find-feed.js';

export const edit = command('feeds edit', 'edit', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  posts: true,
  async run({ feed = '' }, context) {
    const { id, options } = (await findFeed(feed, context)).subscription;
    return {
      blocks: [paragraph([{ text: `/feeds set ${id} ${optionsText(options, context.channel.platform)}`, code: true }])],
    };
  },
});
