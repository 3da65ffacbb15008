import { sql } from 'kysely';
import { Fault } from '../../core/runtime/fault.js';
import type { Database, DatabaseKind } from '../schema.js';
import { initial } from './001-initial.js';
import { format2 } from './002/index.js';
import { format3 } from './003/index.js';
import { format4 } from './004/index.js';
import { foldTexts } from './005-folded-texts.js';
import { findMissingSecrets } from './missing-secrets.js';

/** A format version is a position in this list. A released migration never changes; add a new one at the end. */
const MIGRATIONS = [initial, format2, format3, format4, foldTexts];
export const FORMAT_VERSION = MIGRATIONS.length;
const MIGRATION_LOCK = 0x6665_6501;

export function refuseNewerFormat(version: number): void {
  if (version > FORMAT_VERSION) {
    throw new Fault(
      `The database is from a newer release of Feedhorn (format ${version}; this one reads up to ${FORMAT_VERSION}). ` +
        'It was left untouched. Upgrade Feedhorn, or restore a backup made by this release.',
    );
  }
}

/** Only reads, so that a database from a newer release stays untouched. */
export async function checkedVersion(db: Database, kind: DatabaseKind): Promise<number> {
  const tables = await (
    kind === 'sqlite'
      ? sql`select 1 from sqlite_master where name = 'migrations'`
      : sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'migrations'`
  ).execute(db);
  if (tables.rows.length === 0) return 0;
  const last = await db.selectFrom('migrations').select('version').orderBy('version', 'desc').executeTakeFirst();
  const version = last?.version ?? 0;
  refuseNewerFormat(version);
  return version;
}

/** Applies all missing migrations in one transaction, so that a crash leaves the old format or the new one. */
export async function migrate(db: Database, kind: DatabaseKind): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    if (kind === 'postgres') await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
    const applied = await checkedVersion(transaction, kind);
    await transaction.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .addColumn('applied_at', 'bigint', (column) => column.notNull())
      .execute();
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < applied) continue;
      await migration(transaction, kind);
      await transaction
        .insertInto('migrations')
        .values({ version: index + 1, applied_at: Date.now() })
        .execute();
    }
    // No migration can do this, since the rules for secrets may change.
    await findMissingSecrets(transaction);
  });
}
