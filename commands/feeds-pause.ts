import { parseDuration } from '../src/core/duration.js';
import { paragraph, type Block } from '../src/core/message.js';
import { fold } from '../src/core/text.js';
import { SECOND_MS } from '../src/core/time.js';
import { formatTime } from '../src/locales/format.js';
import { feedName } from '../src/messages/item.js';
import { refusalText } from '../src/messages/refusal.js';
import { parseSpan } from '../src/relay/option-parsers.js';
import { badOption, unquoted } from '../src/relay/options.js';
import { channelFeeds, setPaused } from '../src/relay/subscriptions.js';
import { command, FEED, option, refusalOf, type CommandContext, type Values } from './support/command.js';
import { findFeeds } from './support/find-feed.js';

function readEnd(typed: string, context: CommandContext): number {
  const parsed = parseSpan(unquoted(typed), SECOND_MS);
  if (parsed.kind === 'invalid') throw refusalOf(badOption('for', typed, parsed), context);
  return context.relay.now() + parsed.value;
}

/** `/feeds pause news for 2h` lacks only the `=`. So does `news 2h`, unless that is a feed's title. */
async function withDuration({ feed = '', for: duration }: Values, { channel, relay }: CommandContext): Promise<Values> {
  const [, name, typed = ''] =
    /^(.*?)(?:^|\s)for\s(.{1,20})$/is.exec(feed) ?? /^(.*?)(?:^|\s)(\d+ ?\p{L}{1,10})$/su.exec(feed) ?? [];
  if (duration !== undefined || parseDuration(typed) === undefined) return { feed, for: duration };
  const isTitle = (await channelFeeds(channel, relay.store)).some((one) => fold(feedName(one)).includes(fold(feed)));
  return isTitle ? { feed } : { feed: name, for: typed };
}

export const pause = command('feeds pause', 'pause', {
  options: [FEED, option('for')],
  subject: 'feed',
  hasFreeText: true,
  async run(values, context) {
    const { done, until, already } = context.words.pause;
    const { feed = '', for: duration } = await withDuration(values, context);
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
