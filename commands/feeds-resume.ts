import { command, FEED } from './support/command.js';
import { setPaused } from './support/pausing.js';

export const resume = command('feeds resume', 'resume', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  posts: true,
  run({ feed = '' }, context) {
    const { resumed, notPaused } = context.words.pause;
    return setPaused(feed, false, context, (name, { paused, skipped }) =>
      paused ? resumed(name, skipped) : notPaused(name),
    );
  },
});
