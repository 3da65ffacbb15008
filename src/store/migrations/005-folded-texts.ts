import { sql } from 'kysely';
import type { Database } from '../schema.js';

const PAGE_SIZE = 200;

/** The form in which format 5 keeps a text. */
function folded(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** Items' texts are only ever compared with queries, and the database can look for a word in a folded one. */
export async function foldTexts(db: Database): Promise<void> {
  for (let last = { feed_id: 0, number: 0 }; ;) {
    const rows = await db
      .selectFrom('item_texts')
      .selectAll()
      .where(sql<boolean>`(feed_id, number) > (${last.feed_id}, ${last.number})`)
      .orderBy('feed_id')
      .orderBy('number')
      .limit(PAGE_SIZE)
      .execute();
    const end = rows.at(-1);
    if (!end) return;
    await db
      .insertInto('item_texts')
      .values(rows.map((row) => ({ ...row, text: folded(row.text) })))
      .onConflict((conflict) =>
        conflict.columns(['feed_id', 'number']).doUpdateSet((row) => ({ text: row.ref('excluded.text') })),
      )
      .execute();
    last = end;
  }
}
