import { hasServices, startPostgres, startRedis } from '../../test/support/services.js';
import type { Bench } from '../support/report.js';
import { measureRounds } from '../support/rounds.js';

export async function services(bench: Bench): Promise<void> {
  if (!hasServices('redis', 'postgres')) return;
  const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
  bench.defer(() => Promise.all([redis.stop(), postgres.stop()]));
  await measureRounds(bench, 'BullMQ, SQLite', { settings: { REDIS_URL: redis.url } });
  await redis.wipe();
  const DATABASE_URL = await postgres.createDatabase();
  await measureRounds(bench, 'BullMQ, PostgreSQL', { settings: { REDIS_URL: redis.url, DATABASE_URL } });
}
