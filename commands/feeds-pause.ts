import { command, FEED } from './support/command.js';
import { setPaused } from './support/pausing.js';

export const pause = command('feeds pause', 'pause', {
  options: [FEED],
  subject: 'feed',
  hasFreeText: true,
  run({ feed = '' }, context) {
    const { done, already } = context.words.pause;
    return setPaused(feed, true, context, (name, { paused, id }) => (paused ? already(name) : done(name, id)));
  },
});
