import { sql } from 'kysely';
import type { Database, DatabaseKind } from '../../schema.js';

/** Lets a poll find the items of the previous document, and those that come back, without reading all the others. */
export async function indexItems(db: Database, kind: DatabaseKind): Promise<void> {
  for (const column of ['rule', 'address_key', 'words_key']) {
    await db.schema.alterTable('items').addColumn(column, 'text').execute();
  }
  const digest = (place: number): string =>
    kind === 'postgres'
      ? `split_part(prints, ',', ${place + 1})`
      : `json_extract('["' || replace(prints, ',', '","') || '"]', '$[${place}]')`;
  const [address, words] = [
    [0, 1],
    [2, 3, 4],
  ].map((places) => sql.raw(places.map(digest).join(' || ')));
  await sql`update items set address_key = ${address}, words_key = ${words} where absent_since is not null`.execute(db);
  await db.schema.createIndex('items_absent').on('items').columns(['feed_id', 'absent_since', 'number']).execute();
  for (const key of ['address_key', 'words_key']) {
    const index = db.schema.createIndex(`items_${key}`).on('items').columns(['feed_id', key, 'number']);
    await index.where(key, 'is not', null).execute();
  }
}
