import { setImmediate as nextTurn } from 'node:timers/promises';
import { inBatches } from '../../core/batches.js';
import type { Fingerprint } from '../../core/identity/fingerprint.js';
import type { KnownItem } from '../../core/identity/reconcile.js';
import type { Database, ItemsTable } from '../schema.js';
import { direct, places } from './direct.js';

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

function writePrint({ id, link, title, text, date, details }: Fingerprint): string {
  return `${id},${link},${title},${text},${date},${details}`;
}

function writePrints({ print, earlier }: KnownItem): string {
  return earlier.reduce((written, version) => `${written} ${writePrint(version)}`, writePrint(print));
}

function readPrint(stored: string): Fingerprint {
  const [id = '', link = '', title = '', text = '', date = '', details = ''] = stored.split(',');
  return { id, link, title, text, date, details };
}

export class ItemQueries {
  constructor(private readonly db: Database) {}

  /** In order of number. */
  async known(feedId: number): Promise<KnownItem[]> {
    const known: KnownItem[] = [];
    for (;;) {
      const rows = await direct<Pick<ItemsTable, 'number' | 'prints' | 'absent_since'>>(
        this.db,
        `select number, prints, absent_since from items
         where feed_id = ? and number > ? order by number limit ${PAGE_SIZE}`,
        [feedId, known.at(-1)?.number ?? 0],
      );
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
      const values: unknown[] = [];
      for (const item of batch) {
        const { number, title, link, old, seenAt, absentSince = null } = item;
        values.push(feedId, number, writePrints(item), title, link, Number(old), seenAt, absentSince);
      }
      const columns = 'feed_id, number, prints, title, link, old, seen_at, absent_since';
      return direct(this.db, `insert into items (${columns}) values ${places(batch.length, 8)}`, values);
    });
  }

  /** An item that comes without a label keeps the one that it has. */
  async change(feedId: number, items: (KnownItem & Partial<Pick<ItemLabel, 'title' | 'link'>>)[]): Promise<void> {
    await inBatches(items, async (batch) => {
      for (const item of batch) {
        const label = item.title === undefined ? [] : [item.title, item.link ?? null];
        await direct(
          this.db,
          `update items set prints = ?, absent_since = ? ${label.length > 0 ? ', title = ?, link = ?' : ''}
           where feed_id = ? and number = ?`,
          [writePrints(item), item.absentSince ?? null, ...label, feedId, item.number],
        );
      }
    });
  }

  async forget(feedId: number, numbers: number[]): Promise<void> {
    await inBatches(numbers, (batch) =>
      this.db.deleteFrom('items').where('feed_id', '=', feedId).where('number', 'in', batch).execute(),
    );
  }
}
