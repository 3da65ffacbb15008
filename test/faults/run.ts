import { installation } from '../support/program.js';
import type { StoredMessage } from '../support/simulator.js';
import { until } from '../support/wait.js';
import { contentsOf, deliveriesOf } from './audit.js';
import { startChats, type Audience, type Chats } from './chats.js';
import { startCluster } from './cluster.js';
import { dice } from './dice.js';
import { peak, tally, timeToPost, timeToSettle } from './figures.js';
import type { Scene, Shape } from './havoc.js';
import { machineMishaps, movableClock, worldMishaps } from './mishaps.js';
import { startNewsroom } from './newsroom.js';
import { startSingle } from './single.js';
import { startStories } from './stories.js';

export const SHAPES = ['single', 'redis', 'cluster'] as const;
const DRAIN_MS = 90_000;

export interface Plan {
  shape: (typeof SHAPES)[number];
  seed: number;
  /** The run goes on until it has had both. */
  kills: number;
  deliveries: number;
  feeds: number;
  channels: Audience;
  /** The mean time between two changes of any feed. */
  newsGapMs: number;
  faultShare: number;
  /** Adds channels for stories and status pages: of cards, or of each style. */
  stories?: 'cards' | 'all';
  /** The names of the mishaps, by default all that the shape can have. They are spread among the kills. */
  mishaps?: string[];
  /** Takes away what the guarantee rests on, to show that the audit can fail. */
  withoutHistory?: boolean;
  onProgress?(text: string): void;
}

function violations({ simulators }: Chats) {
  const all = simulators.flatMap(({ platform, violations }) => violations.map((text) => `${platform} ${text}`));
  const isPace = (text: string) => text.includes(' rate: ');
  return {
    content: all.filter((text) => !isPace(text)),
    pace: tally(all.filter(isPace).map((text) => text.replace(/ (in )?C?\d{9,}$/, ''))),
  };
}

function formOf(message: StoredMessage) {
  if (message.replyTo) return 'replies';
  const feeds = contentsOf(message).map((name) => /\d+/.exec(name)![0]);
  return new Set(feeds).size > 1 ? 'lists across feeds' : feeds.length > 1 ? 'lists' : 'items';
}

/** Returns what the program did not do in time, which ends the faults early. */
async function play(plan: Plan, scene: Scene, shape: Shape) {
  const { chats, newsroom } = scene;
  const mishaps = { ...worldMishaps(scene), ...shape.mishaps, ...machineMishaps(scene, shape) };
  const names = plan.mishaps ?? Object.keys(mishaps);
  const allReady = () => Promise.all(shape.members.map(({ program }) => program.ready()));
  const stalls: string[] = [];
  let [happened, current] = [0, 'kills'];
  async function nextMishap() {
    current = names[happened++]!;
    await allReady();
    await mishaps[current]!();
    scene.note(current);
    plan.onProgress?.(`${current}, ${chats.deliveries()} deliveries`);
    current = 'kills';
  }

  const publishing = new AbortController();
  const published = newsroom.publish(plan.newsGapMs, chats.isShown, publishing.signal);
  const reported = scene.stories?.publish(plan.newsGapMs, publishing.signal);
  chats.faultShare = plan.faultShare;
  try {
    for (let turn = 0; turn < plan.kills || chats.deliveries() < plan.deliveries; turn++) {
      if (happened < names.length && turn >= (happened * plan.kills) / names.length) await nextMishap();
      await shape.strike(turn);
    }
    while (happened < names.length) await nextMishap();
  } catch (error) {
    stalls.push(`${current}: ${(error as Error).message}`);
  }
  publishing.abort();
  await Promise.all([published, reported]);
  chats.faultShare = 0;
  await allReady();
  // A last item in every feed goes behind whatever is still in doubt, so a repeat cannot come after the count.
  newsroom.addToEveryFeed();
  const isDrained = () =>
    newsroom.feeds.every(({ items }) => items.every(chats.isShown)) &&
    chats.findings('unedited').length + chats.readers.lost().length === 0;
  // What never arrives is counted as lost.
  await until(isDrained, 'every item', DRAIN_MS).catch(() => undefined);
  await scene.stories?.releaseDigests();
  scene.stories?.advance();
  await until(() => scene.stories?.isShown() !== false, 'every story', DRAIN_MS).catch(() => undefined);
  return stalls;
}

/** Runs the built program through the plan's faults. Every figure comes from the simulators and the feeds' hosts. */
export async function faultRun(plan: Plan) {
  const newsroom = await startNewsroom(plan.seed, plan.feeds);
  const chats = await startChats(plan.seed, newsroom, plan.channels);
  const stories = plan.stories && (await startStories(plan.seed, chats, newsroom, plan.stories === 'all'));
  const site = installation({ ...chats.env, DEFAULT_ENRICH: 'never' });
  const events: string[] = [];
  const scene: Scene = {
    site,
    chats,
    newsroom,
    stories,
    chance: dice(plan.seed, 'havoc'),
    moveClock: movableClock(site),
    note: (name) => events.push(name),
  };
  let shape: Shape | undefined;
  try {
    shape = await (plan.shape === 'cluster' ? startCluster(scene) : startSingle(scene, plan.shape === 'redis'));
    const { members, unshared } = shape;
    await Promise.all(members.map(({ program }) => program.ready()));
    await Promise.all([chats.subscribe(), stories?.subscribe()]);
    if (plan.withoutHistory) for (const { simulator, id } of chats.channels) simulator.setHistoryReadable(id, false);
    if (plan.withoutHistory) chats.readers.hideHistory();
    const begunAt = Date.now();
    const stalls = await play(plan, scene, shape);
    const answersCommands = await chats.answersCommands();
    const missedBySearch = await chats.missedBySearch();
    const exitCodes = await Promise.all(members.map((member) => member.stop()));

    const stored = chats.channels.flatMap((channel) => channel.stored);
    const attempts = [...chats.channels.flatMap((channel) => channel.attempts), ...chats.readers.attempts()];
    const crowded = newsroom.crowdedAt.filter((at) => !unshared.some(({ from, to }) => from <= at && at <= to));
    const { content, pace } = violations(chats);
    return {
      /** Each of these must be empty. */
      failures: {
        lost: chats.findings('lost'),
        repeated: chats.findings('repeated'),
        outOfOrder: chats.findings('outOfOrder'),
        unedited: chats.findings('unedited'),
        unmentioned: chats.findings('unmentioned'),
        unexpected: chats.findings('unexpected'),
        lostAlerts: chats.readers.lost(),
        surplusAlerts: chats.readers.surplus(),
        missedBySearch,
        stalls,
        stories: stories?.findings() ?? [],
        contentViolations: content,
        thirdRequestsToAHost: crowded.map((at) => `${at - begunAt} ms into the run`),
        crashes: [...members.flatMap(({ crashes }) => crashes), ...exitCodes.filter((code) => code !== 0).map(String)],
        unansweredCommands: answersCommands ? [] : ['/feeds list'],
      },
      seconds: Math.round((Date.now() - begunAt) / 1000),
      deliveries: chats.deliveries(),
      alerts: chats.readers.count(),
      messages: tally(stored.map(formOf)),
      published: tally(
        newsroom.feeds.flatMap(({ items }) =>
          items.filter((item) => deliveriesOf(item).length > 0).map(({ kind }) => kind),
        ),
      ),
      ofStories: stories?.figures(),
      olderPagesRead: newsroom.olderPagesRead,
      wrong304s: newsroom.wrong304s,
      deletedRepeats: stored.filter(({ deleted }) => deleted).length,
      historyOfRepeats: chats.historyOfRepeats(),
      events: tally(events),
      faults: tally(attempts.flatMap(({ fault }) => fault ?? [])),
      paceViolations: pace,
      mostDiscordRequestsInASecond: peak(chats.discordRequestsAt, 1000),
      hostRequests: newsroom.requests(),
      thirdRequestsAfterRedisLossOrThaw: newsroom.crowdedAt.length - crowded.length,
      restartToPost: timeToPost(chats, shape, begunAt),
      settleError: timeToSettle(chats, newsroom, shape, ['drop-reply', 'error-after-store', 'error-before-store']),
      settleKill: timeToSettle(chats, newsroom, shape, ['kill', 'freeze']),
      settleHangWithItsTimeout: timeToSettle(chats, newsroom, shape, ['hang']),
    };
  } finally {
    await site.remove();
    await Promise.all([shape?.stop(), chats.stop(), newsroom.stop(), stories?.stop()]);
  }
}
