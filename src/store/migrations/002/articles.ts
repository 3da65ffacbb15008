import { sql } from 'kysely';
import type { Database } from '../../schema.js';

export async function addArticles(db: Database): Promise<void> {
  // No foreign key: its check would lock the feed after a channel, which is the wrong order.
  await db.schema
    .createTable('articles')
    .addColumn('feed_id', 'bigint', (column) => column.notNull())
    .addColumn('item_number', 'bigint', (column) => column.notNull())
    .addColumn('url', 'text', (column) => column.notNull())
    .addColumn('host', 'text', (column) => column.notNull())
    .addColumn('asked_at', 'bigint', (column) => column.notNull())
    .addColumn('extras', 'text')
    .addPrimaryKeyConstraint('articles_key', ['feed_id', 'item_number'])
    .execute();
  await sql`create index articles_host on articles (host, asked_at)`.execute(db);
}
