import { sql, type Selectable } from 'kysely';
import { inBatches } from '../../core/batches.js';
import type { Feed, FeedInfo, PollState } from '../../core/source.js';
import type { Database, FeedsTable } from '../schema.js';
import { direct, places } from './direct.js';

/** A poll that changed nothing but the feed's own state and times. */
export type Check = Pick<Feed, 'id' | 'version' | 'state' | 'readAt' | 'nextPollAt'>;
type FeedFields = Omit<Feed, 'id' | 'version'>;

type Row = Selectable<FeedsTable>;

const COLUMNS = 'url, host, info, state, every_ms, by_default, read_at, next_poll_at';

export function toFeed(row: Row): Feed {
  return {
    id: row.id,
    url: row.url,
    version: row.version,
    info: JSON.parse(row.info) as FeedInfo,
    state: JSON.parse(row.state) as PollState,
    demand: { everyMs: row.every_ms, byDefault: row.by_default === 1 },
    readAt: row.read_at,
    nextPollAt: row.next_poll_at,
  };
}

/** In the order of `COLUMNS`. */
function toValues({ url, info, state, demand, readAt, nextPollAt }: FeedFields): unknown[] {
  const texts = [url, new URL(url).host, JSON.stringify(info), JSON.stringify(state)];
  return [...texts, demand.everyMs, Number(demand.byDefault), readAt, nextPollAt];
}

export class FeedQueries {
  constructor(private readonly db: Database) {}

  async dueHosts(now: number): Promise<string[]> {
    const rows = await this.db
      .selectFrom('feeds')
      // The expression keeps SQLite from walking the whole index on host to spare itself the grouping.
      .select(sql<string>`host || ''`.as('due_host'))
      .where('next_poll_at', '<=', now)
      .groupBy('due_host')
      .orderBy((expression) => expression.fn.min('next_poll_at'))
      .execute();
    return rows.map((row) => row.due_host);
  }

  /** Those read longest ago come first, so that a host which allows few requests starves none of its feeds. */
  async dueAt(host: string, now: number, limit: number): Promise<Feed[]> {
    const text = 'select * from feeds where host = ? and next_poll_at <= ? order by read_at limit ?';
    return (await direct<Row>(this.db, text, [host, now, limit])).map(toFeed);
  }

  async byUrl(url: string): Promise<Feed | undefined> {
    const row = await this.db.selectFrom('feeds').selectAll().where('url', '=', url).executeTakeFirst();
    return row && toFeed(row);
  }

  /** Locks the feed and raises its version. With `version`, only if the feed still has that one. */
  async lock(id: number, version?: number): Promise<Feed | undefined> {
    const [row] = await direct<Row>(
      this.db,
      'update feeds set version = version + 1 where id = ? and version = coalesce(?, version) returning *',
      [id, version ?? null],
    );
    return row && toFeed(row);
  }

  /** Adds the feed, or locks the one that has its address already. */
  async addOrLock(feed: FeedFields): Promise<{ feed: Feed; isNew: boolean }> {
    const [row] = (await direct<Row>(
      this.db,
      `insert into feeds (${COLUMNS}) values ${places(1, 8)}
       on conflict (url) do update set version = feeds.version + 1 returning *`,
      toValues(feed),
    )) as [Row];
    return { feed: toFeed(row), isNew: row.version === 0 };
  }

  async save(feed: Feed): Promise<void> {
    await direct(this.db, `update feeds set (${COLUMNS}) = ${places(1, 8)} where id = ?`, [...toValues(feed), feed.id]);
  }

  /** A check of a feed that has changed meanwhile is dropped. */
  async recordChecks(checks: Check[]): Promise<void> {
    await inBatches(checks, (batch) => {
      const values: unknown[] = [];
      for (const { id, version, state, readAt, nextPollAt } of batch) {
        values.push(id, version, JSON.stringify(state), readAt, nextPollAt);
      }
      const text = `
        with checks (id, version, state, read_at, next_poll_at) as (values ${places(batch.length, 5)})
        update feeds set
          version = feeds.version + 1,
          state = checks.state,
          read_at = cast(checks.read_at as bigint),
          next_poll_at = cast(checks.next_poll_at as bigint)
        from checks
        where feeds.id = cast(checks.id as bigint) and feeds.version = cast(checks.version as bigint)`;
      return direct(this.db, text, values);
    });
  }

  /** Makes the feed due by `time`. A poll that is under way began too early to count, and will not commit. */
  async hasten(id: number, time: number): Promise<void> {
    await this.db
      .updateTable('feeds')
      .set({
        version: sql`version + 1`,
        next_poll_at: sql`case when next_poll_at > ${time} then ${time} else next_poll_at end`,
      })
      .where('id', '=', id)
      .execute();
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom('feeds').where('id', '=', id).execute();
  }
}
