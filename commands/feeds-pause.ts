import { parseDuration } from '../src/core/duration.js';
import { paragraph, type Block } from '../src/core/message.js';
import { SECOND_MS } from '../src/core/time.js';
import { formatTime } from '../src/locales/format.js';
import { feedName } from '../src/messages/item.js';
import { refusalText } from '../src/messages/refusal.js';
import { parseSpan } from '../src/relay/option-parsers.js';
import { badOption, unquoted } from '../src/relay/options.js';
import { setPaused } from '../src/relay/subscriptions.js';
import { command, FEED, option, refusalOf, type CommandContext, type Values } from './support/command.js';
import { findFeeds } from './support/find-feed.js';

function readEnd(typed: string, context: CommandContext): number {
  const parsed = parseSpan(unquoted(typed), SECOND_MS);
  if (parsed.kind === 'invalid') throw refusalOf(badOption('for', typed, parsed), context);
  return context.relay.now() + parsed.value;
}

/** `/feeds pause news for 2h` lacks only the `=`. */
function withDuration({ feed = '', for: duration }: Values): Values {
  const [, name, typed = ''] = /^(.*?)(?:^|\s)for\s(.{1,20})$/is.exec(feed) ?? [];
  return duration === undefined && parseDuration(typed) !== undefined
    ? { feed: name, for: typed }
    : { feed, for: duration };
}

export const pause = command('feeds pause', 'pause', {
  options: [FEED, option('for')],
  subject: 'feed',
  hasFreeText: true,
  async run(values, context) {
    const { done, until, already } = context.words.pause;
    const { feed = '', for: duration } = withDuration(values);
    const pausedUntil = duration === undefined ? undefined : readEnd(duration, context);
    const [blocks, refusals]: [Block[], Block[]] = [[], []];
    for (const followed of await findFeeds(feed, context)) {
      const name = feedName(followed);
      const outcome = await setPaused(followed, { paused: true, pausedUntil }, context);
      if (outcome.kind === 'refused') {
        refusals.push(paragraph([{ text: name, bold: true }], ': ', refusalText(outcome.reason, context.words)));
        continue;
      }
      const paused = pausedUntil
        ? until(name, formatTime(pausedUntil, context.audience))
        : done(name, followed.subscription.id);
      blocks.push(paragraph(outcome.kind === 'changed' ? paused : already(name)));
    }
    return { blocks: [...blocks, ...refusals], isRefusal: refusals.length > 0 };
  },
});
