import { paragraph, type Block } from '../src/core/message.js';
import { feedName } from '../src/messages/item.js';
import { refusalText } from '../src/messages/refusal.js';
import { setPaused } from '../src/relay/subscriptions.js';
import { command, FEED } from './support/command.js';
import { findFeeds } from './support/find-feed.js';

export const resume = command('feeds resume', 'resume', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  posts: true,
  async run({ feed = '' }, context) {
    const { resumed, notPaused } = context.words.pause;
    const [blocks, refusals]: [Block[], Block[]] = [[], []];
    for (const followed of await findFeeds(feed, context)) {
      const name = feedName(followed);
      const outcome = await setPaused(followed, { paused: false }, context);
      if (outcome.kind === 'refused') {
        refusals.push(paragraph([{ text: name, bold: true }], ': ', refusalText(outcome.reason, context.words)));
        continue;
      }
      blocks.push(paragraph(outcome.kind === 'changed' ? resumed(name, outcome.skipped) : notPaused(name)));
    }
    return { blocks: [...blocks, ...refusals], isRefusal: refusals.length > 0 };
  },
});
