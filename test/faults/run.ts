import { installation } from '../support/program.js';
import { until } from '../support/wait.js';
import { contentsOf } from './audit.js';
import { startChats, type Chats } from './chats.js';
import { startCluster } from './cluster.js';
import { dice } from './dice.js';
import { peak, tally, timeToPost, timeToSettle } from './figures.js';
import type { Scene, Shape } from './havoc.js';
import { startNewsroom } from './newsroom.js';
import { startSingle } from './single.js';

export const SHAPES = ['single', 'redis', 'cluster'] as const;
const DRAIN_MS = 120_000;

export interface Plan {
  shape: (typeof SHAPES)[number];
  seed: number;
  /** The run goes on until it has had both. */
  kills: number;
  deliveries: number;
  channels: { discord: number; slack: number };
  /** The mean time between two changes of any feed. */
  newsGapMs: number;
  faultShare: number;
  mishapEvery: number;
  /** Takes away what the guarantee rests on, to show that the audit can fail. */
  withoutHistory?: boolean;
  onProgress?(kills: number, deliveries: number): void;
}

function violations({ simulators }: Chats) {
  const all = simulators.flatMap(({ platform, violations }) => violations.map((text) => `${platform} ${text}`));
  const isPace = (text: string) => text.includes(' rate: ');
  return {
    content: all.filter((text) => !isPace(text)),
    pace: tally(all.filter(isPace).map((text) => text.replace(/ (in )?C?\d{9,}$/, ''))),
  };
}

async function play(plan: Plan, scene: Scene, shape: Shape) {
  const { chats, newsroom } = scene;
  const publishing = new AbortController();
  const published = newsroom.publish(plan.newsGapMs, chats.isShown, publishing.signal);
  chats.faultShare = plan.faultShare;
  try {
    for (let turn = 0; turn < plan.kills || chats.deliveries() < plan.deliveries; turn++) {
      await shape.strike(turn);
      plan.onProgress?.(turn + 1, chats.deliveries());
    }
  } finally {
    publishing.abort();
    await published;
  }
  chats.faultShare = 0;
  await Promise.all(shape.members.map(({ program }) => program.ready()));
  // A last item in every feed goes behind whatever is still in doubt, so a repeat cannot come after the count.
  newsroom.addToEveryFeed();
  const isDrained = () => newsroom.feeds.every(({ items }) => items.every(chats.isShown));
  // What never arrives is counted as lost.
  await until(isDrained, 'every item', DRAIN_MS).catch(() => undefined);
}

/** Runs the built program through the plan's faults. Every figure comes from the simulators and the feeds' hosts. */
export async function faultRun(plan: Plan) {
  const newsroom = await startNewsroom(plan.seed);
  const chats = await startChats(plan.seed, newsroom, plan.channels.discord, plan.channels.slack);
  const site = installation(chats.env);
  const events: string[] = [];
  const scene: Scene = { site, chats, newsroom, chance: dice(plan.seed, 'havoc'), note: (name) => events.push(name) };
  let shape: Shape | undefined;
  try {
    shape = await (plan.shape === 'cluster'
      ? startCluster(scene, plan.mishapEvery)
      : startSingle(scene, plan.shape === 'redis'));
    const { members, unshared } = shape;
    await Promise.all(members.map(({ program }) => program.ready()));
    await chats.subscribe();
    if (plan.withoutHistory) for (const { simulator, id } of chats.channels) simulator.setHistoryReadable(id, false);
    const begunAt = Date.now();
    await play(plan, scene, shape);
    const answersCommands = await chats.answersCommands();
    const exitCodes = await Promise.all(members.map((member) => member.stop()));

    const stored = chats.channels.flatMap((channel) => channel.stored);
    const attempts = chats.channels.flatMap((channel) => channel.attempts);
    const crowded = newsroom.crowdedAt.filter((at) => !unshared.some(({ from, to }) => from <= at && at <= to));
    const { content, pace } = violations(chats);
    return {
      /** Each of these must be empty. */
      failures: {
        lost: chats.findings('lost'),
        repeated: chats.findings('repeated'),
        outOfOrder: chats.findings('outOfOrder'),
        unedited: chats.findings('unedited'),
        unexpected: chats.findings('unexpected'),
        contentViolations: content,
        thirdRequestsToAHost: crowded.map((at) => `${at - begunAt} ms into the run`),
        crashes: [...members.flatMap(({ crashes }) => crashes), ...exitCodes.filter((code) => code !== 0).map(String)],
        unansweredCommands: answersCommands ? [] : ['/feeds list'],
      },
      seconds: Math.round((Date.now() - begunAt) / 1000),
      deliveries: chats.deliveries(),
      messages: tally(stored.map((one) => (one.replyTo ? 'replies' : contentsOf(one).length > 1 ? 'lists' : 'items'))),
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
    await Promise.all([shape?.stop(), chats.stop(), newsroom.stop()]);
  }
}
