import type { Block } from '../src/core/message.js';
import type { Followed } from '../src/core/model.js';
import { feedName } from '../jobs/messages/item.js';
import { command, FEED, paragraph, Refusal, type CommandContext } from './support/command.js';
import { filterPreview, optionLines } from './support/describe.js';
import { findFeeds } from './support/find-feed.js';
import { changeOptions } from './support/follow.js';
import { spendFetch } from './support/guards.js';
import { checkKeptMention, OPTION_SPECS, readOptions } from './support/options.js';

/** The options are saved by now, so whatever keeps the preview from being made is only remarked on. */
async function preview({ feed, subscription }: Followed, context: CommandContext): Promise<Block[]> {
  const { jobs, words } = context;
  try {
    await spendFetch(context);
  } catch (error) {
    if (error instanceof Refusal) return [paragraph(words.set.noPreview(error.message))];
    throw error;
  }
  const result = await jobs.fetcher.poll(feed.url, {});
  if (result.kind === 'failed') return [paragraph(words.set.noPreview(words.problem(result.problem)))];
  return result.kind === 'document' ? filterPreview(result.feed, subscription.options, context) : [];
}

export const set = command('feeds set', 'set', {
  options: [FEED, ...OPTION_SPECS],
  subject: 'feed',
  posts: true,
  async run(values, context) {
    const { words } = context;
    const feeds = await findFeeds(values.feed ?? '', context);
    const changes = await readOptions(values, context);
    for (const { subscription } of feeds) await checkKeptMention(subscription.options, changes, context);
    const changed: Followed[] = [];
    for (const followed of feeds) changed.push(await changeOptions(followed, changes, context));

    const [only] = changed.length === 1 ? changed : [];
    const isChanged = Object.keys(changes).length > 0;
    const done = only ? words.set.done(feedName(only)) : words.set.doneAll(changed.length);
    const lines = [isChanged ? done : words.mistake.nothingChanged, ...(only ? optionLines(only, context) : [])];
    const blocks = lines.map((line) => paragraph(line));
    return {
      blocks: only && (changes.filter ?? changes.urgent) ? [...blocks, ...(await preview(only, context))] : blocks,
    };
  },
});
