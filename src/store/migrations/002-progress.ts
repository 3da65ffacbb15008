import { sql } from 'kysely';
import type { Database } from '../schema.js';

export async function progress(db: Database): Promise<void> {
  await db.schema.alterTable('items').addColumn('rule', 'text').execute();
  await db.schema.createIndex('items_feed_id_absent_since').on('items').columns(['feed_id', 'absent_since']).execute();
  await db.schema.alterTable('hosts').addColumn('state', 'text').execute();
  await sql`update lists set listing = replace(listing, '"entryId":', '"deliveryId":')`.execute(db);
}
