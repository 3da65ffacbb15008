import { sql, type Selectable } from 'kysely';
import { inBatches } from '../../core/batches.js';
import type { Feed, FeedInfo, PollState } from '../../core/model.js';
import type { Database, FeedsTable } from '../schema.js';

/** A poll that changed nothing but the feed's own state and times. */
export type Check = Pick<Feed, 'id' | 'version' | 'state' | 'readAt' | 'nextPollAt'>;
type FeedFields = Omit<Feed, 'id' | 'version'>;

const nextVersion = sql<number>`version + 1`;

export function toFeed(row: Selectable<FeedsTable>): Feed {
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

function toRow(feed: FeedFields): Omit<FeedsTable, 'id' | 'version'> {
  return {
    url: feed.url,
    host: new URL(feed.url).host,
    info: JSON.stringify(feed.info),
    state: JSON.stringify(feed.state),
    every_ms: feed.demand.everyMs,
    by_default: Number(feed.demand.byDefault),
    read_at: feed.readAt,
    next_poll_at: feed.nextPollAt,
  };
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
    const rows = await this.db
      .selectFrom('feeds')
      .selectAll()
      .where('host', '=', host)
      .where('next_poll_at', '<=', now)
      .orderBy('read_at')
      .limit(limit)
      .execute();
    return rows.map(toFeed);
  }

  async byUrl(url: string): Promise<Feed | undefined> {
    const row = await this.db.selectFrom('feeds').selectAll().where('url', '=', url).executeTakeFirst();
    return row && toFeed(row);
  }

  /** Locks the feed and raises its version. With `version`, only if the feed still has that one. */
  async lock(id: number, version?: number): Promise<Feed | undefined> {
    const row = await this.db
      .updateTable('feeds')
      .set({ version: nextVersion })
      .where('id', '=', id)
      .$if(version !== undefined, (query) => query.where('version', '=', version ?? 0))
      .returningAll()
      .executeTakeFirst();
    return row && toFeed(row);
  }

  /** Adds the feed, or locks the one that has its address already. */
  async addOrLock(feed: FeedFields): Promise<{ feed: Feed; isNew: boolean }> {
    const row = await this.db
      .insertInto('feeds')
      .values(toRow(feed))
      .onConflict((conflict) => conflict.column('url').doUpdateSet({ version: sql`feeds.version + 1` }))
      .returningAll()
      .executeTakeFirstOrThrow();
    return { feed: toFeed(row), isNew: row.version === 0 };
  }

  async save(feed: Feed): Promise<void> {
    await this.db.updateTable('feeds').set(toRow(feed)).where('id', '=', feed.id).execute();
  }

  /** A check of a feed that has changed meanwhile is dropped. */
  async recordChecks(checks: Check[]): Promise<void> {
    await inBatches(checks, (batch) => {
      const parameters = batch.map(({ id, version, state, readAt, nextPollAt }) =>
        sql.join([id, version, JSON.stringify(state), readAt, nextPollAt]),
      );
      return sql`
        with checks (id, version, state, read_at, next_poll_at) as (values (${sql.join(parameters, sql`), (`)}))
        update feeds set
          version = feeds.version + 1,
          state = checks.state,
          read_at = cast(checks.read_at as bigint),
          next_poll_at = cast(checks.next_poll_at as bigint)
        from checks
        where feeds.id = cast(checks.id as bigint) and feeds.version = cast(checks.version as bigint)
      `.execute(this.db);
    });
  }

  /** Makes the feed due by `time`. A poll that is under way began too early to count, and will not commit. */
  async hasten(id: number, time: number): Promise<void> {
    await this.db
      .updateTable('feeds')
      .set({
        version: nextVersion,
        next_poll_at: sql`case when next_poll_at > ${time} then ${time} else next_poll_at end`,
      })
      .where('id', '=', id)
      .execute();
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom('feeds').where('id', '=', id).execute();
  }
}
