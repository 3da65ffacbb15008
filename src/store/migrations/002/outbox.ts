import { sql, type ColumnDefinitionBuilder } from 'kysely';
import type { Database } from '../../schema.js';

const startingAt = (value: number) => (column: ColumnDefinitionBuilder) => column.notNull().defaultTo(value);

/** Lanes, follow-up work of any kind, and what a restore needs. */
export async function extendOutbox(db: Database): Promise<void> {
  await db.schema.alterTable('outbox').addColumn('lane', 'integer', startingAt(1)).execute();
  await db.schema.alterTable('outbox').addColumn('not_before', 'bigint', startingAt(0)).execute();
  await sql`update outbox set lane = 2 where kind = 'edit'`.execute(db);
  await sql`update outbox set lane = 0
    where kind = 'item' and entry_id in (select id from entries where alert = 'urgent')`.execute(db);
  await sql`drop index outbox_channel_id_priority_id`.execute(db);
  await sql`create index outbox_order on outbox (channel_id, lane, priority, id)`.execute(db);
  await sql`create index outbox_unconfirmed on outbox (channel_id) where doubt_at is not null`.execute(db);
  await sql`create index outbox_entry_id on outbox (entry_id)`.execute(db);

  await sql`update lists set listing = replace(listing, '"entryId":', '"deliveryId":')`.execute(db);

  await db.schema.alterTable('channels').addColumn('due_at', 'bigint', startingAt(0)).execute();
  await db.schema.alterTable('channels').addColumn('leased_at', 'bigint', startingAt(0)).execute();
  await db.schema.alterTable('channels').addColumn('recovery', 'text').execute();
  await db.schema.alterTable('subscriptions').addColumn('flood', 'text').execute();

  await sql`alter table crossposts add column kind text not null default 'crosspost'`.execute(db);
  await sql`alter table crossposts add column summary text not null default ''`.execute(db);

  await db.schema
    .createTable('recovered')
    .addColumn('channel_id', 'bigint', (column) => column.notNull().references('channels.id').onDelete('cascade'))
    .addColumn('message_id', 'text', (column) => column.notNull())
    .addColumn('message', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('recovered_key', ['channel_id', 'message_id'])
    .execute();
  await db.schema
    .createTable('installation')
    .addColumn('name', 'text', (column) => column.primaryKey())
    .addColumn('value', 'text', (column) => column.notNull())
    .execute();
}
