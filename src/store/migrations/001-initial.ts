import { sql, type ColumnDefinitionBuilder, type CreateTableBuilder } from 'kysely';
import type { Database, DatabaseKind } from '../schema.js';

type Column = ColumnDefinitionBuilder;

const required = (column: Column): Column => column.notNull();
const counter = (column: Column): Column => column.notNull().defaultTo(0);
const partOf = (table: string) => (column: Column) => column.notNull().references(`${table}.id`).onDelete('cascade');

export async function initial(db: Database, kind: DatabaseKind): Promise<void> {
  const withId = (name: string): CreateTableBuilder<string, 'id'> =>
    kind === 'sqlite'
      ? db.schema.createTable(name).addColumn('id', 'integer', (column) => column.primaryKey().autoIncrement())
      : db.schema.createTable(name).addColumn('id', 'bigserial', (column) => column.primaryKey());

  const tables = [
    withId('feeds')
      .addColumn('url', 'text', (column) => column.notNull().unique())
      .addColumn('host', 'text', required)
      .addColumn('version', 'bigint', counter)
      .addColumn('info', 'text', required)
      .addColumn('state', 'text', required)
      .addColumn('every_ms', 'bigint')
      .addColumn('by_default', 'integer', required)
      .addColumn('read_at', 'bigint', required)
      .addColumn('next_poll_at', 'bigint'),
    db.schema
      .createTable('items')
      .addColumn('feed_id', 'bigint', partOf('feeds'))
      .addColumn('number', 'bigint', required)
      .addColumn('prints', 'text', required)
      .addColumn('title', 'text', required)
      .addColumn('link', 'text')
      .addColumn('old', 'integer', required)
      .addColumn('seen_at', 'bigint', required)
      .addColumn('absent_since', 'bigint')
      .addPrimaryKeyConstraint('items_key', ['feed_id', 'number'])
      // Keeps a feed's items together, in one tree and not two.
      .$call((table) => (kind === 'sqlite' ? table.modifyEnd(sql`without rowid`) : table)),
    db.schema
      .createTable('hosts')
      .addColumn('host', 'text', (column) => column.primaryKey())
      .addColumn('rest_until', 'bigint', required),
    withId('channels')
      .addColumn('platform', 'text', required)
      .addColumn('external_id', 'text', required)
      .addColumn('space_id', 'text')
      .addColumn('language', 'text', (column) => column.notNull().defaultTo('en'))
      .addColumn('timezone', 'text')
      .addColumn('obstacle', 'text')
      .addColumn('gone_since', 'bigint')
      .addColumn('failures', 'integer', counter)
      .addColumn('last_message_id', 'text')
      .addColumn('pending', 'integer', counter)
      .addColumn('ready_at', 'bigint', counter)
      .addColumn('holder', 'text')
      .addColumn('held_until', 'bigint', counter)
      .addUniqueConstraint('channels_ref', ['platform', 'external_id']),
    withId('subscriptions')
      .addColumn('channel_id', 'bigint', partOf('channels'))
      .addColumn('feed_id', 'bigint', (column) => column.notNull().references('feeds.id'))
      .addColumn('typed_url', 'text', required)
      .addColumn('options', 'text', required)
      .addColumn('every_ms', 'bigint')
      .addColumn('paused', 'integer', counter)
      .addColumn('skipped', 'integer', counter)
      .addColumn('digest_at', 'bigint'),
    withId('lists').addColumn('channel_id', 'bigint', partOf('channels')).addColumn('listing', 'text', required),
    withId('entries')
      .addColumn('channel_id', 'bigint', partOf('channels'))
      .addColumn('subscription_id', 'bigint')
      .addColumn('feed_id', 'bigint', required)
      .addColumn('item_number', 'bigint', required)
      .addColumn('link_digest', 'text')
      .addColumn('state', 'text', required)
      .addColumn('rule', 'text')
      .addColumn('detail', 'text')
      .addColumn('story', 'text')
      .addColumn('alert', 'text')
      .addColumn('list_id', 'bigint')
      .addColumn('message_id', 'text')
      .addColumn('edits', 'integer', counter)
      .addColumn('state_at', 'bigint', required)
      .addColumn('expires_at', 'bigint'),
    withId('outbox')
      .addColumn('channel_id', 'bigint', partOf('channels'))
      .addColumn('priority', 'integer', required)
      .addColumn('key', 'text', required)
      .addColumn('kind', 'text', required)
      .addColumn('subscription_id', 'bigint')
      .addColumn('entry_id', 'bigint')
      .addColumn('list_id', 'bigint')
      .addColumn('message', 'text')
      .addColumn('plainness', 'integer', counter)
      .addColumn('started_at', 'bigint')
      .addColumn('doubt_at', 'bigint')
      .addColumn('misses', 'integer', counter)
      .addColumn('created_at', 'bigint', required),
    withId('crossposts')
      .addColumn('channel_id', 'bigint', partOf('channels'))
      .addColumn('message_id', 'text', required)
      .addColumn('due_at', 'bigint', required),
    withId('pushes')
      .addColumn('feed_id', 'bigint', (column) => column.unique().references('feeds.id').onDelete('set null'))
      .addColumn('token', 'text', (column) => column.unique())
      .addColumn('public_url', 'text')
      .addColumn('registration', 'text')
      .addColumn('hub_host', 'text', required)
      .addColumn('due_at', 'bigint', required)
      .addColumn('poll_at', 'bigint'),
  ];
  for (const table of tables) await table.execute();

  const indexes: [table: string, ...columns: string[]][] = [
    ['feeds', 'next_poll_at', 'host'],
    ['feeds', 'host', 'next_poll_at'],
    ['channels', 'pending', 'ready_at'],
    ['subscriptions', 'channel_id'],
    ['subscriptions', 'feed_id', 'channel_id'],
    ['entries', 'feed_id', 'item_number', 'channel_id'],
    ['entries', 'channel_id', 'link_digest'],
    ['entries', 'subscription_id', 'state'],
    ['outbox', 'channel_id', 'priority', 'id'],
    ['outbox', 'subscription_id', 'kind'],
    ['crossposts', 'due_at'],
    ['pushes', 'due_at', 'hub_host'],
  ];
  for (const [table, ...columns] of indexes) {
    await db.schema
      .createIndex([table, ...columns].join('_'))
      .on(table)
      .columns(columns)
      .execute();
  }
  // Nearly every row has none of these, and statistics of a whole index would talk SQLite out of using it.
  const sparseIndexes = [
    ['subscriptions', 'digest_at'],
    ['entries', 'list_id'],
    ['entries', 'expires_at'],
    ['pushes', 'poll_at'],
  ] as const;
  for (const [table, column] of sparseIndexes) {
    await db.schema
      .createIndex(`${table}_${column}`)
      .on(table)
      .column(column)
      .where(sql.ref(column), 'is not', null)
      .execute();
  }
}
