import { startDiscord } from '../../test/support/discord/index.js';
import type { Simulator } from '../../test/support/simulator.js';
import { rss, startSite, type RssItem } from '../../test/support/site.js';
import { startSlack } from '../../test/support/slack/index.js';
import { stories, story } from '../../test/support/stories.js';
import { until } from '../../test/support/wait.js';
import { measuredInstallation } from '../support/measure.js';
import { judge, type Bench } from '../support/report.js';

const EDITS = [15, 150];
const BACKLOGS = [350, 3500];
const PATIENCE_MS = 180_000;

/** A channel at the platform's real limits that follows a busy feed, and one with alerts. Both are polled every second. */
async function startChannel(bench: Bench, chat: Simulator) {
  const site = await startSite();
  const home = measuredInstallation({ ...chat.env, DEFAULT_ENRICH: 'never' });
  bench.defer(() => Promise.all([home.remove(), chat.stop(), site.stop()]));
  const [channel, role] = [chat.addChannel(), chat.addRole('oncall')];
  const program = await home.start();
  await until(() => chat.isReady());
  for (const path of ['/news', '/alerts']) {
    site.serve(path, rss([]));
    await chat.command(channel, 'subscribe', { url: site.url(path), urgent: 'critical', mention: role.typed });
  }
  const messages = () => chat.messages(channel);
  return {
    messages,
    listed: () => messages().flatMap(({ links }) => links.filter((link) => /\/\d+$/.test(link))),
    publish: (items: RssItem[]) => site.serve('/news', rss(items)),
    /** From publishing to the post, so with up to 1.5 s until the poll. */
    async timeAlert(label: string, isStillBehind: boolean) {
      const publishedAt = Date.now();
      site.serve('/alerts', rss([story('alert', { title: 'Critical hole' })]));
      const post = await until(() => messages().find(({ pings }) => pings.includes(role.id)), 'the alert', PATIENCE_MS);
      judge(
        `Urgent post ${isStillBehind ? 'behind' : 'just after'} ${label}, ${chat.platform}`,
        (post.storedAt - publishedAt) / 1000,
        ' s',
        'at most',
        5,
      );
      await program.stop();
    },
  };
}

async function behindBacklog(bench: Bench, chat: Simulator, count: number): Promise<void> {
  const { publish, listed, timeAlert } = await startChannel(bench, chat);
  publish(stories(1, count));
  await until(() => listed().length > 0, 'the first list', PATIENCE_MS);
  await timeAlert(`a backlog of ${count.toLocaleString('en')}`, listed().length < count);
}

/** Each item first gets a post of its own, ten at a time, while the platform's rate is `lifted`. */
async function behindEdits(
  bench: Bench,
  chat: Simulator,
  count: number,
  lifted: (isLifted: boolean) => void,
): Promise<void> {
  const { publish, messages, listed, timeAlert } = await startChannel(bench, chat);
  // Were most of the feed to change, that would count as the whole feed's change, which is no update.
  const unchanged = stories(count + 1, 2 * count);
  lifted(true);
  for (let posted = 0; posted < count;) {
    publish(stories(1, (posted = Math.min(count, posted + 10))));
    await until(() => messages().length >= posted, 'the posts', PATIENCE_MS);
  }
  publish([...unchanged, ...stories(1, count)]);
  await until(() => listed().includes(unchanged[0]!.link!), 'the lists', PATIENCE_MS);
  lifted(false);
  publish([...unchanged, ...stories(1, count).map((item) => ({ ...item, title: `${item.title}, corrected` }))]);
  const edited = () => messages().filter(({ edits }) => edits > 0).length;
  await until(() => edited() > 0, 'the first edit', PATIENCE_MS);
  await timeAlert(`${count} edits`, edited() < count);
}

export async function urgent(bench: Bench): Promise<void> {
  for (const count of BACKLOGS) {
    await behindBacklog(bench, await startDiscord(), count);
    await behindBacklog(bench, await startSlack(), count);
  }
  for (const count of EDITS) {
    const discord = await startDiscord();
    const { channel } = discord.limits;
    await behindEdits(
      bench,
      discord,
      count,
      (isLifted) => (discord.limits.channel = isLifted ? { count: Infinity, windowMs: 0 } : channel),
    );
    // The program keeps to Slack's rate by itself.
    await behindEdits(bench, await startSlack(), count, () => undefined);
  }
}
