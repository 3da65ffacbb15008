import type { Database, DatabaseKind } from './schema.js';

/** What differs between SQLite and PostgreSQL. */
export interface Connection {
  kind: DatabaseKind;
  db: Database;
  /** Prepares a database of a known format for writing. */
  prepare(): Promise<void>;
  /** Commits durably before it resolves. `work` may run twice, so it changes nothing but the database. */
  transact<T>(work: (transaction: Database) => Promise<T>): Promise<T>;
  /** Takes a lock that the system frees when the process dies. False if another process has it. */
  lockForRun(): Promise<boolean>;
  close(): Promise<void>;
}
