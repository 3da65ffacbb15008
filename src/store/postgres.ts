import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { Fault, reasonOf } from '../core/fault.js';
import type { Log } from '../core/log.js';
import type { Connection } from './connection.js';
import type { Schema } from './schema.js';

const RUN_LOCK = 0x6665_6502;
const RELOCK_AFTER_MS = 1000;

export function connectPostgres(url: string, log: Log, place = 'the PostgreSQL database of DATABASE_URL'): Connection {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config: pg.PoolConfig = {
    connectionString: url,
    application_name: 'feedhorn',
    types,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    // A worker that freezes inside a transaction would otherwise keep its row locks for ever.
    idle_in_transaction_session_timeout: 5000,
  };
  const noteLoss = (err: Error): void => log.debug({ err }, 'Lost a database connection');
  const pool = new pg.Pool(config).on('error', noteLoss).on('connect', (client) => client.on('error', noteLoss));
  // The driver's own words, such as "connect ECONNREFUSED", could be about any server.
  const connect = (): Promise<pg.PoolClient> =>
    pool.connect().catch((error: unknown) => {
      throw new Fault(`Cannot connect to ${place}: ${reasonOf(error)}`);
    });
  const db = new Kysely<Schema>({ dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() } }) });

  let lockClient: pg.Client | undefined;
  let relockTimer: NodeJS.Timeout | undefined;
  let isClosed = false;

  async function lock(): Promise<boolean> {
    const client = (lockClient = new pg.Client(config).on('error', noteLoss));
    let isTaken = false;
    try {
      await client.connect();
      const result = await client.query<{ taken: boolean }>('select pg_try_advisory_lock($1) as taken', [RUN_LOCK]);
      isTaken = result.rows[0]?.taken === true;
      return isTaken;
    } finally {
      // The lock ends with its connection, as when the server restarts.
      if (isTaken) client.once('end', relock);
      else await client.end();
    }
  }

  function relock(): void {
    if (isClosed) return;
    relockTimer = setTimeout(() => void lock().then((isTaken) => isTaken || relock(), relock), RELOCK_AFTER_MS);
  }

  return {
    kind: 'postgres',
    db,
    prepare: () => Promise.resolve(),
    transact: (work) => db.transaction().execute(work),
    lockForRun: lock,
    async close() {
      isClosed = true;
      clearTimeout(relockTimer);
      await Promise.all([db.destroy(), lockClient?.end()]);
    },
  };
}
