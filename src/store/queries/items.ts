import { setImmediate as nextTurn } from 'node:timers/promises';
import { inBatches } from '../../core/batches.js';
import type { Fingerprint } from '../../core/identity/fingerprint.js';
import type { KnownItem } from '../../core/identity/reconcile.js';
import type { Database } from '../schema.js';

/** What `/feeds why` needs to find an item and to tell of it. */
export interface ItemLabel {
  number: number;
  title: string;
  link: string | null;
  /** It turned up too old to be news. */
  old: boolean;
  seenAt: number;
}

const PAGE_SIZE = 2000;

function writePrints({ print, earlier }: KnownItem): string {
  return [print, ...earlier].map(({ id, link, title, text, date }) => [id, link, title, text, date].join()).join(' ');
}

function readPrint(stored: string): Fingerprint {
  const [id = '', link = '', title = '', text = '', date = ''] = stored.split(',');
  return { id, link, title, text, date };
}

export class ItemQueries {
  constructor(private readonly db: Database) {}

  /** In order of number. */
  async known(feedId: number): Promise<KnownItem[]> {
    const known: KnownItem[] = [];
    for (;;) {
      const rows = await this.db
        .selectFrom('items')
        .select(['number', 'prints', 'absent_since'])
        .where('feed_id', '=', feedId)
        .where('number', '>', known.at(-1)?.number ?? 0)
        .orderBy('number')
        .limit(PAGE_SIZE)
        .execute();
      for (const { number, prints, absent_since } of rows) {
        const [current = '', ...earlier] = prints.split(' ');
        known.push({
          number,
          print: readPrint(current),
          earlier: earlier.map(readPrint),
          absentSince: absent_since ?? undefined,
        });
      }
      if (rows.length < PAGE_SIZE) return known;
      await nextTurn();
    }
  }

  async labels(feedId: number): Promise<ItemLabel[]> {
    const rows = await this.db
      .selectFrom('items')
      .select(['number', 'title', 'link', 'old', 'seen_at'])
      .where('feed_id', '=', feedId)
      .orderBy('number')
      .execute();
    return rows.map(({ old, seen_at, ...row }) => ({ ...row, old: old === 1, seenAt: seen_at }));
  }

  async add(feedId: number, items: (KnownItem & ItemLabel)[]): Promise<void> {
    await inBatches(items, (batch) => {
      const rows = batch.map((item) => ({
        feed_id: feedId,
        number: item.number,
        prints: writePrints(item),
        title: item.title,
        link: item.link,
        old: Number(item.old),
        seen_at: item.seenAt,
        absent_since: item.absentSince ?? null,
      }));
      return this.db.insertInto('items').values(rows).execute();
    });
  }

  async change(feedId: number, items: (KnownItem & Partial<Pick<ItemLabel, 'title' | 'link'>>)[]): Promise<void> {
    await inBatches(items, async (batch) => {
      for (const item of batch) {
        await this.db
          .updateTable('items')
          .set({
            prints: writePrints(item),
            absent_since: item.absentSince ?? null,
            title: item.title,
            link: item.link,
          })
          .where('feed_id', '=', feedId)
          .where('number', '=', item.number)
          .execute();
      }
    });
  }

  async forget(feedId: number, numbers: number[]): Promise<void> {
    await inBatches(numbers, (batch) =>
      this.db.deleteFrom('items').where('feed_id', '=', feedId).where('number', 'in', batch).execute(),
    );
  }
}
