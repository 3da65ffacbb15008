import type { Button, Reply } from '../../src/core/chat.js';
import { paragraph, type Span } from '../../src/core/message.js';
import type { Followed } from '../../src/core/model.js';
import { cut } from '../../src/core/text.js';
import { bullets, type CommandContext } from './command.js';
import { feedHeading } from './describe.js';

const FEEDS_PER_PAGE = 50;
const MAX_CAUSE_LENGTH = 120;

interface Listed extends Followed {
  channelName: string;
  /** Why its items do not arrive. */
  trouble?: Span[];
}

async function visibleFeeds({
  conversation,
  relay: { store },
  channel: here,
  words,
}: CommandContext): Promise<Listed[]> {
  const channels = await store.channels.within({
    platform: here.platform,
    spaceId: conversation.spaceId,
    orUnplaced: true,
  });
  const names = await conversation.visibleChannels(channels.map(({ ref }) => ref.id));
  const listed: Listed[][] = [];
  for (const { id, ref, suspension } of channels) {
    const channelName = names.get(ref.id);
    if (channelName === undefined) continue;
    const troubleOf = ({ feed: { state } }: Followed): Span[] | undefined =>
      state.failure
        ? [{ text: cut(words.problem(state.failure.problem), MAX_CAUSE_LENGTH) }]
        : suspension
          ? words.suspension(suspension)
          : undefined;
    listed.push(
      (await store.subscriptions.ofChannel(id)).map((one) => ({ ...one, channelName, trouble: troubleOf(one) })),
    );
  }
  return listed
    .flat()
    .sort((a, b) => Number(!a.trouble) - Number(!b.trouble) || a.channelName.localeCompare(b.channelName));
}

/** The feeds of every channel that the asker can see, failing ones first. */
export async function overview(asked: number, context: CommandContext): Promise<Reply> {
  const { words, relay } = context;
  const feeds = await visibleFeeds(context);
  if (feeds.length === 0) return { blocks: [paragraph(words.overview.empty)] };
  const pages = Math.ceil(feeds.length / FEEDS_PER_PAGE);
  const page = Math.min(pages, Math.max(1, asked));
  const lines: Span[][] = [];
  for (const one of feeds.slice((page - 1) * FEEDS_PER_PAGE, page * FEEDS_PER_PAGE)) {
    const heading = feedHeading(one, await relay.store.deliveries.counts(one.subscription.id), context);
    lines.push([
      { text: `#${one.channelName} ` },
      ...heading,
      ...(one.trouble ? [{ text: '\n' }, ...one.trouble] : []),
    ]);
  }
  const channels = new Set(feeds.map(({ subscription }) => subscription.channelId)).size;
  const heading = words.overview.heading(feeds.length, channels, feeds.filter(({ trouble }) => trouble).length);
  const buttons: Button[] = [];
  if (page > 1) buttons.push({ label: words.list.previous, action: `all ${page - 1}` });
  if (page < pages) buttons.push({ label: words.list.next, action: `all ${page + 1}` });
  const more = page < pages ? [{ text: ' ' }, ...words.overview.more(page + 1)] : [];
  return {
    blocks: [paragraph(heading), bullets(lines)],
    footer: pages > 1 ? [...words.list.page(page, pages), ...more] : undefined,
    buttons,
  };
}
