import { sql } from 'kysely';
import { initial } from '../../src/store/migrations/001-initial.js';
import { TABLES } from '../../src/store/schema.js';
import type { Rig } from './rig.js';

/** Replaces the rig's database with these rows in format 1, and starts again at the time of their last poll. */
export async function upgradeFromFormat1(rig: Rig, tables: Record<string, any[]>) {
  const { db, kind } = rig.app.store.connection;
  for (const table of Object.keys(TABLES)
    .reverse()
    .filter((name) => name !== 'migrations'))
    await sql.raw(`drop table ${table} ${kind === 'postgres' ? 'cascade' : ''}`).execute(db);
  await db.deleteFrom('migrations').where('version', '>', 1).execute();
  await initial(db, kind);
  for (const [table, rows] of Object.entries(tables)) {
    await db
      .insertInto(table as any)
      .values(rows)
      .execute();
    if (kind === 'postgres' && table !== 'items') await sql`select setval(${`${table}_id_seq`}, 100)`.execute(db);
  }
  await rig.setClock(new Date(tables.feeds![0].read_at).toISOString());
}
