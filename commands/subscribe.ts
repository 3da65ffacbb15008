import type { FoundFeed } from '../src/core/fetch.js';
import { paragraph, type Block } from '../src/core/message.js';
import type { Options } from '../src/core/options.js';
import { maskUrl } from '../src/core/secrets.js';
import { blocksText, cut, oneLine } from '../src/core/text.js';
import { findAddresses } from '../src/feeds/address-list.js';
import { readAddress } from '../src/feeds/address.js';
import { addressOf, feedName, headline } from '../src/messages/item.js';
import { storyOf } from '../src/messages/story.js';
import { bullets, command, option, Refusal, type CommandContext } from './support/command.js';
import { filterPreview, optionLines, recentItems } from './support/describe.js';
import { echo } from './support/echo.js';
import { channelFeeds } from './support/find-feed.js';
import { byAddress, changeOptions, follow, type Following } from './support/follow.js';
import { requireAccess, spendFetch } from './support/guards.js';
import { OPTION_SPECS, readOptions } from './support/options.js';

const MAX_PREVIEW_LENGTH = 250;
const MAX_OTHER_FEEDS = 8;

/** An address may hold a space, but not one before an option's name: that is an option in the wrong notation or field. */
function refuseStrayOption(typed: string, { words, audience }: CommandContext): void {
  for (const { 1: name = '', index } of typed.matchAll(/\s-{0,2}([a-z]+)(?=[:=\s]|$)(?![^<]*>)/gi)) {
    if (!OPTION_SPECS.some((spec) => spec.name === name.toLowerCase())) continue;
    const proper = audience.ref.platform === 'discord' ? `url:… ${name}:…` : `<url> ${name}=…`;
    throw new Refusal(words.mistake.surplus(echo(typed.slice(index).trim()), `/subscribe ${proper}`));
  }
}

function addressFrom(typed: string, context: CommandContext): string {
  const { words } = context;
  refuseStrayOption(typed, context);
  const address = readAddress(typed);
  if (/\s/.test(typed) && findAddresses(typed).length > 1) throw new Refusal(words.subscribe.severalUrls);
  if (address.kind === 'failed')
    throw new Refusal(words.mistake.unreadable(echo(typed), words.problem(address.problem)));
  return address.url;
}

function newestItem({ document }: FoundFeed, { words }: CommandContext): Block[] {
  const [item] = recentItems(document.feed);
  if (!item) return [paragraph(words.subscribe.noItems)];
  const story = storyOf(item, {});
  const text = story.title ? cut(oneLine(blocksText(story.body)), MAX_PREVIEW_LENGTH) : '';
  const title = { text: headline(story), url: addressOf(story), bold: true };
  return [paragraph(words.subscribe.newest), { kind: 'quote', spans: text ? [title, { text: `\n${text}` }] : [title] }];
}

function otherFeeds({ others }: FoundFeed, { words }: CommandContext): Block[] {
  const lines = others
    .slice(0, MAX_OTHER_FEEDS)
    .map(({ url, title }) => [
      ...(title ? [{ text: `${cut(title, MAX_PREVIEW_LENGTH)}: ` }] : []),
      { text: maskUrl(url), code: true },
    ]);
  return lines.length > 0 ? [paragraph(words.subscribe.others), bullets(lines)] : [];
}

function confirmation(following: Following, changes: Options, context: CommandContext): Block[] {
  const { done, already } = context.words.subscribe;
  const details = Object.keys(changes).length > 0 ? optionLines(following.subscription, context) : [];
  return [(following.isNew ? done : already)(feedName(following), following.subscription.id), ...details].map((line) =>
    paragraph(line),
  );
}

export const subscribe = command('subscribe', 'subscribe', {
  options: [option('url', { required: true }), ...OPTION_SPECS],
  subject: 'url',
  posts: true,
  async run(values, context) {
    const { conversation, jobs, words, maxFeeds } = context;
    const typedUrl = addressFrom(values.url ?? '', context);
    const changes = await readOptions(values, context);
    const warnings = await requireAccess(context);
    const feeds = await channelFeeds(context);
    const known = byAddress(feeds).get(typedUrl);
    const hasQuery = Boolean(changes.filter ?? changes.urgent);
    if (known && !hasQuery) {
      const following = { ...(await changeOptions(known, changes, context)), isNew: false };
      return { blocks: [...confirmation(following, changes, context), ...warnings] };
    }
    if (!known && feeds.length >= maxFeeds) throw new Refusal(words.mistake.tooManyFeeds(maxFeeds));
    if (!known && !changes.tags && (await conversation.traits()).forum?.tagRequired) {
      throw new Refusal(words.suspension({ code: 'tag-required' }));
    }

    await spendFetch(context);
    const found = await jobs.fetcher.find(known?.feed.url ?? typedUrl);
    if (found.kind === 'failed')
      throw new Refusal(words.mistake.unreadable(maskUrl(typedUrl), words.problem(found.problem)));
    const following = await follow(found, { typedUrl, changes }, context);
    const preview = hasQuery
      ? await filterPreview(found.document.feed, following.subscription.options, context)
      : newestItem(found, context);
    return {
      blocks: [...confirmation(following, changes, context), ...preview, ...otherFeeds(found, context), ...warnings],
    };
  },
});
