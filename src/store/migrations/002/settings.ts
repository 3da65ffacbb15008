import { sql, type ColumnDefinitionBuilder } from 'kysely';
import type { Database, DatabaseKind } from '../../schema.js';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** More settings of sources, channels and subscriptions, and the log of their changes. */
export async function addSettings(db: Database, kind: DatabaseKind): Promise<void> {
  const columns = [
    ['feeds', 'variant', 'text'],
    ['hosts', 'state', 'text'],
    ['channels', 'name', 'text'],
    ['channels', 'quiet', 'text'],
    ['channels', 'managers', 'text'],
    ['subscriptions', 'paused_until', 'bigint'],
    ['subscriptions', 'added_by', 'text'],
    ['subscriptions', 'secrets_by', 'text'],
  ] as const;
  for (const [table, name, type] of columns) await db.schema.alterTable(table).addColumn(name, type).execute();
  await sql`create index subscriptions_paused_until on subscriptions (paused_until) where paused_until is not null`.execute(
    db,
  );
  // Format 1 gave English to every channel that had not chosen.
  await sql`update channels set language = '' where language = 'en'`.execute(db);

  await db.schema
    .createTable('changes')
    .addColumn('id', kind === 'sqlite' ? 'integer' : 'bigserial', (id) =>
      kind === 'sqlite' ? id.primaryKey().autoIncrement() : id.primaryKey(),
    )
    .addColumn('channel_id', 'bigint', (column) => column.notNull().references('channels.id').onDelete('cascade'))
    .addColumn('request', 'text', required)
    .addColumn('at', 'bigint', required)
    .addColumn('person', 'text', required)
    .addColumn('change', 'text', required)
    .addColumn('undo', 'text')
    .execute();
  await sql`create index changes_channel_id on changes (channel_id, id)`.execute(db);
}
