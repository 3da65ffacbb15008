import { paragraph } from '../src/core/message.js';
import { maskUrl } from '../src/core/secrets.js';
import { wakeChannels } from '../src/relay/context.js';
import { feedName, itemMessage } from '../src/messages/item.js';
import { storyOf } from '../src/messages/story.js';
import { command, FEED, Refusal } from './support/command.js';
import { recentItems } from './support/describe.js';
import { changeFeed, findFeed } from './support/find-feed.js';
import { requireAccess, spendFetch } from './support/guards.js';
import { OPTION_SPECS, readOptions } from './support/options.js';

export const test = command('feeds test', 'test', {
  // A style or template given here is tried without being saved.
  options: [FEED, ...OPTION_SPECS.filter(({ name }) => name === 'style' || name === 'template')],
  subject: 'feed',
  posts: true,
  async run(values, context) {
    const { jobs, words } = context;
    const followed = await findFeed(values.feed ?? '', context);
    const trial = await readOptions(values, context);
    await requireAccess(context);
    await spendFetch(context);
    const result = await jobs.fetcher.poll(followed.feed.url, {});
    if (result.kind === 'failed')
      throw new Refusal(words.mistake.unreadable(maskUrl(followed.feed.url), words.problem(result.problem)));
    const [item] = result.kind === 'document' ? recentItems(result.feed) : [];
    if (!item) throw new Refusal(words.test.noItems(feedName(followed)));

    const channel = await changeFeed(followed, context, async ({ outbox }, { subscription, feed, channel }) => {
      const options = { ...subscription.options, ...(trial.style && { template: undefined }), ...trial };
      const message = itemMessage(storyOf(item, {}), { subscription: { ...subscription, options }, feed }, channel);
      await outbox.add([{ channelId: channel.id, task: { kind: 'note', message } }], jobs.now());
      return channel;
    });
    wakeChannels(jobs, [channel]);
    return { blocks: [paragraph(words.test.done(feedName(followed)))] };
  },
});
