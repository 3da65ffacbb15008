import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres, startRedis } from '../support/services.js';
import { keyOf, type Attempt } from './chats.js';
import { Member } from './crew.js';
import { afterStoring, ambush, kill, unsharing, type Mishaps, type Scene, type Shape } from './havoc.js';
import { redisMishaps } from './mishaps.js';
import { startRelay, type Tap } from './relay.js';

const WORKERS = 3;
const KEY = /(?:"nonce":"|%22key%22%3A%22)([\da-f]{24})/;
const IS_REPLY = /message_reference|thread_ts/;
/** Past a job's lock and a channel's hold. */
const FREEZE_MS = 5000;
/** In turn shorter and longer than a request may take, so that the woken sender reads its answer or gives up on it. */
const STALLS_MS = [8000, 12_000];
/** A woken worker is left alive this long, to delete its repeat. */
const RETRACT_MS = 6000;

/** `--role bot` and three workers on PostgreSQL and Redis. */
export async function startCluster(scene: Scene): Promise<Shape> {
  const { site, chats, chance } = scene;
  const [redis, postgres] = [await startRedis(), await startPostgres()];
  const shared = { REDIS_URL: redis.url, DATABASE_URL: await postgres.createDatabase() };
  const senders = new Map<string | undefined, Member>();
  const senderOf = ({ message }: Attempt) => senders.get(keyOf(message));
  const relays: { stop(): void }[] = [];
  const workers: Member[] = [];
  const recoveredAt: number[] = [];
  const unshared: Shape['unshared'] = [];
  let onLeaving: ((worker: Member, key: string, text: string, hold: (until: Promise<unknown>) => void) => void) | void;
  let stalls = 0;

  for (let index = 0; index < WORKERS; index++) {
    const tap: Tap = (text) => {
      const key = KEY.exec(text)?.[1];
      if (!key) return undefined;
      senders.set(key, workers[index]!);
      let held: Promise<unknown> | undefined;
      onLeaving?.(workers[index]!, key, text, (until) => (held = until));
      return held;
    };
    const [discord, slack] = [
      await startRelay(chats.env.DISCORD_API_URL, tap),
      await startRelay(site.env.SLACK_API_URL!, tap),
    ];
    relays.push(discord, slack);
    const env = { ...shared, DISCORD_API_URL: discord.url, SLACK_API_URL: slack.url };
    workers.push(new Member(site, ['--role', 'worker'], env));
  }
  const bot = new Member(site, ['--role', 'bot'], shared);

  async function freeze(worker: Member, thawing: Promise<unknown>) {
    worker.signal('SIGSTOP');
    await thawing;
    await unsharing({ unshared }, async () => worker.signal('SIGCONT'));
  }

  async function restart(server: { down(): Promise<void>; up(): Promise<void> }) {
    await server.down();
    await sleep(chance.between(200, 4000));
    await server.up();
    recoveredAt.push(Date.now());
  }

  const mishaps: Mishaps = {
    'worker frozen after storing': () =>
      afterStoring(scene, (attempt) => {
        const sender = senderOf(attempt);
        if (sender) attempt.fault = 'freeze';
        return sender && freeze(sender, sleep(FREEZE_MS));
      }),
    'Redis restarted': () => unsharing({ unshared }, () => restart(redis)),
    // The relay holds the request, as if the worker had frozen between its last look at the hold and the write.
    'worker frozen while sending': () => {
      const [durationMs, mark] = [STALLS_MS[stalls++ % STALLS_MS.length]!, chance.pick(['nonce', 'event_type'])];
      return ambush<Parameters<Exclude<typeof onLeaving, void>>>(
        (hook) => (onLeaving = hook),
        (worker, key, text, hold) => {
          if (IS_REPLY.test(text) || !text.includes(mark)) return undefined;
          chats.spared.add(key);
          const thawing = sleep(durationMs);
          hold(thawing);
          return freeze(worker, thawing).then(() => sleep(RETRACT_MS));
        },
      );
    },
    'Redis wiped': () => afterStoring(scene, () => unsharing({ unshared }, redis.wipe)),
    'PostgreSQL restarted': () => afterStoring(scene, () => restart(postgres)),
    ...redisMishaps(scene, redis, { recoveredAt, unshared }),
  };

  return {
    members: [bot, ...workers],
    databaseUrl: shared.DATABASE_URL,
    mishaps,
    recoveredAt,
    unshared,
    async strike(turn) {
      await kill(scene, turn, chance.pick(workers), senderOf);
      await Promise.all(workers.map(({ program }) => program.ready()));
    },
    async stop() {
      for (const relay of relays) relay.stop();
      await Promise.all([redis.stop(), postgres.stop()]);
    },
  };
}
