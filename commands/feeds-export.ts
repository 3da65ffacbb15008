import { paragraph } from '../src/core/message.js';
import { maskUrl } from '../src/core/secrets.js';
import { exportOpml } from '../src/relay/imports.js';
import { channelFeeds } from '../src/relay/subscriptions.js';
import { command, Refusal } from './support/command.js';

export const exportCommand = command('feeds export', 'export', {
  options: [],
  async run(_values, context) {
    const { words, audience } = context;
    const feeds = await channelFeeds(context.channel, context.relay.store);
    if (feeds.length === 0) throw new Refusal(words.list.empty);
    const blocks = [paragraph(words.export.done(feeds.length))];
    if (feeds.some(({ feed }) => maskUrl(feed.url) !== feed.url)) blocks.push(paragraph(words.export.secrets));
    return { blocks, file: { name: 'feedhorn.opml', text: exportOpml(feeds, audience.ref.platform) } };
  },
});
