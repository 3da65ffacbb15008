import type { Database } from '../schema.js';

export class HostQueries {
  constructor(private readonly db: Database) {}

  /** Each resting host, and when its rest ends. */
  async resting(now: number): Promise<Map<string, number>> {
    const rows = await this.db.selectFrom('hosts').selectAll().where('rest_until', '>', now).execute();
    return new Map(rows.map((row) => [row.host, row.rest_until]));
  }

  /** Never shortens a rest. */
  async rest(host: string, until: number): Promise<void> {
    await this.db
      .insertInto('hosts')
      .values({ host, rest_until: until })
      .onConflict((conflict) =>
        conflict.column('host').doUpdateSet({ rest_until: until }).where('hosts.rest_until', '<', until),
      )
      .execute();
  }

  async prune(now: number): Promise<void> {
    await this.db.deleteFrom('hosts').where('rest_until', '<=', now).execute();
  }
}
