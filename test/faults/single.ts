import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from '../support/services.js';
import { until } from '../support/wait.js';
import { Member } from './crew.js';
import { kill, type Scene, type Shape } from './havoc.js';
import { redisMishaps } from './mishaps.js';

/** Every so many lives last long enough to show a settling that misses its target. */
const LONG_LIFE = { every: 25, durationMs: 13_000 };

/** One process on SQLite, with its jobs in process or on BullMQ. */
export async function startSingle(scene: Scene, withRedis: boolean): Promise<Shape> {
  const redis = withRedis ? await startRedis() : undefined;
  const member = new Member(scene.site, [], redis && { REDIS_URL: redis.url });
  const hasPosted = () =>
    scene.chats.channels.some(({ stored }) => (stored.at(-1)?.storedAt ?? 0) > member.startedAt.at(-1)!);
  const spells = { recoveredAt: member.startedAt, unshared: [] };
  return {
    members: [member],
    ...spells,
    mishaps: redis ? redisMishaps(scene, redis, spells) : {},
    async strike(turn) {
      // So that every restart has its time to the first post.
      await until(hasPosted, 'a post after the restart', 90_000);
      if (turn % LONG_LIFE.every === LONG_LIFE.every - 1) await sleep(LONG_LIFE.durationMs);
      await kill(scene, turn, member, () => member);
    },
    stop: async () => redis?.stop(),
  };
}
