import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, SqliteDriver, type Driver, type SqliteDatabase } from 'kysely';
import type { Connection } from './connection.js';
import { groupCommits } from './group-commit.js';
import type { Schema } from './schema.js';

const BUSY_TIMEOUT_MS = 15_000;
const MAX_CACHED_STATEMENTS = 300;

export function sqlitePath(dataDir: string): string {
  return join(dataDir, 'feedhorn.db');
}

function cachingStatements(sqlite: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, Sqlite.Statement>();
  return {
    close: () => sqlite.close(),
    prepare(text) {
      let statement = statements.get(text);
      if (!statement) {
        if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
        statements.set(text, (statement = sqlite.prepare(text)));
      }
      return statement;
    },
  };
}

function dialect(sqlite: Sqlite.Database): SqliteDialect {
  const config = { database: cachingStatements(sqlite) };
  const driver = Object.assign(new SqliteDriver(config), {
    // A deferred transaction that reads first fails at once, without waiting, when another process has written.
    beginTransaction: () => Promise.resolve(void sqlite.exec('begin immediate')),
    // SQLite rolls back by itself on a full disk, and a second rollback would hide that error.
    rollbackTransaction: () => Promise.resolve(void (sqlite.inTransaction && sqlite.exec('rollback'))),
  } satisfies Partial<Driver>);
  return Object.assign(new SqliteDialect(config), { createDriver: () => driver });
}

export function connectSqlite(path: string): Connection {
  // Feed addresses can hold passwords, so the file is for its owner alone. SQLite gives its side files the same mode.
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const sqlite = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  const db = new Kysely<Schema>({ dialect: dialect(sqlite) });
  let lock: Sqlite.Database | undefined;
  return {
    kind: 'sqlite',
    db,
    prepare() {
      sqlite.exec('pragma journal_mode = wal; pragma synchronous = full; pragma journal_size_limit = 16777216');
      return Promise.resolve();
    },
    transact: groupCommits(db),
    lockForRun() {
      lock = new Sqlite(`${path}.lock`, { timeout: 0 });
      try {
        lock.exec('pragma journal_mode = memory; begin exclusive');
        return Promise.resolve(true);
      } catch (error) {
        if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return Promise.resolve(false);
        throw error;
      }
    },
    async close() {
      await db.destroy();
      lock?.close();
    },
  };
}
