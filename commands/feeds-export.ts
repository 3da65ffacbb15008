import { paragraph } from '../src/core/message.js';
import { exportOpml } from '../src/relay/imports.js';
import { mayUseSecrets, secretsOf } from '../src/relay/permissions.js';
import { channelFeeds } from '../src/relay/subscriptions.js';
import { command, Refusal } from './support/command.js';

export const exportCommand = command('feeds export', 'export', {
  onlyLooks: true,
  options: [],
  async run(_values, context) {
    const { words, audience } = context;
    const all = await channelFeeds(context.channel, context.relay.store);
    if (all.length === 0) throw new Refusal(words.list.empty);
    const feeds = all.filter((followed) => mayUseSecrets(followed, context.actor));
    const blocks = [paragraph(words.export.done(feeds.length))];
    if (feeds.length < all.length) blocks.push(paragraph(words.export.withheld(all.length - feeds.length)));
    if (feeds.some((followed) => secretsOf(followed).length > 0)) blocks.push(paragraph(words.export.secrets));
    return { blocks, file: { name: 'feedhorn.opml', text: exportOpml(feeds, audience.ref.platform) } };
  },
});
