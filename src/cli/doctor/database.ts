import { existsSync } from 'node:fs';
import { access, constants, stat, statfs } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { sql } from 'kysely';
import type { Config } from '../../config.js';
import type { Log } from '../../core/log.js';
import type { Channel } from '../../core/model.js';
import type { Finding } from '../../core/platform.js';
import { PLATFORM_NAMES, PLATFORMS } from '../../platforms/registry.js';
import { findStall, type Patience } from '../../relay/progress.js';
import { checkedVersion, FORMAT_VERSION } from '../../store/migrations/index.js';
import { ChannelQueries } from '../../store/queries/channels.js';
import { InstallationQueries } from '../../store/queries/installation.js';
import { SubscriptionQueries } from '../../store/queries/subscriptions.js';
import type { Database, DatabaseKind } from '../../store/schema.js';

/** Shorter than the bot's own, so it looks only at work that is later than any fetch can make it. */
const PATIENCE: Patience = { overdueMs: 40_000, stillMs: 8000, lookEveryMs: 500 };
const MIN_FREE_MEGABYTES = 50;
/** Two machines that are each this far from the database's clock still agree on who may send. */
const MAX_CLOCK_GAP_MS = 250;

/** Reports as it goes, and returns the channels that follow a feed. */
type Check = AsyncGenerator<Finding, Channel[]>;

async function checkProgress(db: Database, { services }: Config): Promise<Finding> {
  const installation = new InstallationQueries(db);
  if ((await installation.fact('run')) !== 'always')
    return { level: 'note', text: 'Due work waits for the next "feedhorn run".' };
  const platforms = PLATFORMS.filter(({ name, service }) => !service || name in services).map(({ name }) => name);
  const stall = await findStall({ store: { installation }, platforms, now: Date.now }, PATIENCE);
  if (!stall) return { level: 'ok', text: 'Due work is being done.' };
  const counts = Object.entries(stall).map(([kind, count]) => `${kind}: ${count}`);
  const advice = 'If Feedhorn is stopped, start it. If not, see its log, and check that a worker runs.';
  return { level: 'problem', text: `Overdue work is not being done (${counts.join(', ')}). ${advice}` };
}

async function* checkContents(db: Database, kind: DatabaseKind, place: string, config: Config): Check {
  const version = await checkedVersion(db, kind);
  if (version < FORMAT_VERSION) {
    const plan = version === 0 ? 'sets it up' : 'upgrades its format; check its channels after that';
    yield { level: 'note', text: `${place} can be read. The next start ${plan}.` };
    return [];
  }
  const subscribed: Channel[] = [];
  let total = 0;
  for (const platform of PLATFORM_NAMES) {
    for (const channel of await new ChannelQueries(db).within({ platform })) {
      const count = await new SubscriptionQueries(db).count(channel.id);
      total += count;
      if (count > 0) subscribed.push(channel);
    }
  }
  yield { level: 'ok', text: `${place} can be read. Subscriptions: ${total}. Channels: ${subscribed.length}.` };
  if (total > 0) yield await checkProgress(db, config);
  return subscribed;
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

async function* checkDisk(path: string): AsyncGenerator<Finding> {
  const folder = nearestExisting(dirname(path));
  if (!(await stat(folder)).isDirectory()) throw new Error(`${folder} is not a folder`);
  for (const each of [folder, path].filter(existsSync)) {
    const isWritable = await access(each, constants.W_OK).then(
      () => true,
      () => false,
    );
    if (!isWritable) yield { level: 'problem', text: `This user cannot write to ${each}. Change that, or DATA_DIR.` };
  }
  const { bavail, bsize } = await statfs(folder);
  const megabytes = Math.floor((bavail * bsize) / 1e6);
  if (megabytes < MIN_FREE_MEGABYTES) {
    yield { level: 'problem', text: `The disk of DATA_DIR has only ${megabytes} MB free. Make room on it.` };
  }
}

async function* checkSqlite(config: Config): Check {
  const { openForReading, queryBuilder, sqlitePath } = await import('../../store/sqlite.js');
  const path = resolve(sqlitePath(config.dataDir));
  yield* checkDisk(path);
  if (!existsSync(path)) {
    yield { level: 'note', text: `There is no database yet. The first start creates ${path}.` };
    return [];
  }
  const sqlite = openForReading(path);
  try {
    if (sqlite.pragma('quick_check(1)', { simple: true }) !== 'ok') {
      yield { level: 'problem', text: `${path} is damaged. Restore a backup.` };
    }
    return yield* checkContents(queryBuilder(sqlite), 'sqlite', `The SQLite database ${path}`, config);
  } finally {
    sqlite.close();
  }
}

async function* checkServer(db: Database): AsyncGenerator<Finding> {
  const facts = sql<{ time: number; writable: boolean | null }>`select
    (extract(epoch from clock_timestamp()) * 1000)::bigint as time,
    current_setting('transaction_read_only') = 'off' and has_schema_privilege(current_schema(), 'create') as writable`;
  const askedAt = Date.now();
  const { time = askedAt, writable } = (await facts.execute(db)).rows[0] ?? {};
  const gapMs = Math.max(askedAt - time, time - Date.now());
  if (!writable) {
    const text = 'The user of DATABASE_URL cannot create tables. Make it the owner of the database, on the primary.';
    yield { level: 'problem', text };
  }
  if (gapMs > MAX_CLOCK_GAP_MS) {
    const text = `This machine's clock is ${gapMs} ms from PostgreSQL's. Machines that run Feedhorn must agree: use NTP.`;
    yield { level: 'note', text };
  }
}

async function* checkPostgres(url: string, config: Config, log: Log): Check {
  const connection = (await import('../../store/postgres.js')).connectPostgres(url, log);
  try {
    const channels = yield* checkContents(connection.db, 'postgres', 'The PostgreSQL database', config);
    yield* checkServer(connection.db);
    return channels;
  } finally {
    await connection.close();
  }
}

export function checkDatabase(config: Config, log: Log): Check {
  return config.databaseUrl === undefined ? checkSqlite(config) : checkPostgres(config.databaseUrl, config, log);
}
