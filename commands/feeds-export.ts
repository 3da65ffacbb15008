import { paragraph } from '../src/core/message.js';
import type { Followed } from '../src/core/model.js';
import type { PlatformName } from '../src/core/platform.js';
import { maskUrl } from '../src/core/secrets.js';
import { writeOpml } from '../src/feeds/opml.js';
import { feedName } from '../src/messages/item.js';
import { command, Refusal } from './support/command.js';
import { channelFeeds } from './support/find-feed.js';
import { writeOptions } from './support/options.js';

export function exportOpml(feeds: Followed[], platform: PlatformName): string {
  const listed = feeds.map((followed) => {
    const { subscription, feed } = followed;
    const options = { ...writeOptions(subscription.options, platform), ...(subscription.paused && { paused: 'yes' }) };
    return { url: feed.url, title: feedName(followed), siteUrl: feed.info.link, options };
  });
  return writeOpml('Feedhorn', listed);
}

export const exportCommand = command('feeds export', 'export', {
  options: [],
  async run(_values, context) {
    const { words, audience } = context;
    const feeds = await channelFeeds(context);
    if (feeds.length === 0) throw new Refusal(words.list.empty);
    const blocks = [paragraph(words.export.done(feeds.length))];
    if (feeds.some(({ feed }) => maskUrl(feed.url) !== feed.url)) blocks.push(paragraph(words.export.secrets));
    return { blocks, file: { name: 'feedhorn.opml', text: exportOpml(feeds, audience.ref.platform) } };
  },
});
