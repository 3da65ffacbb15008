import type { Database } from '../schema.js';

export class CrosspostQueries {
  constructor(private readonly db: Database) {}

  async add(channelId: number, messageId: string, now: number): Promise<void> {
    await this.db
      .insertInto('crossposts')
      .values({ channel_id: channelId, message_id: messageId, due_at: now })
      .execute();
  }

  async dueChannels(now: number): Promise<number[]> {
    const rows = await this.db.selectFrom('crossposts').select('channel_id').where('due_at', '<=', now).execute();
    return [...new Set(rows.map((row) => row.channel_id))];
  }

  first(channelId: number): Promise<{ id: number; messageId: string; dueAt: number } | undefined> {
    return this.db
      .selectFrom('crossposts')
      .select(['id', 'message_id as messageId', 'due_at as dueAt'])
      .where('channel_id', '=', channelId)
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
  }

  async postpone(channelId: number, until: number): Promise<void> {
    await this.db.updateTable('crossposts').set({ due_at: until }).where('channel_id', '=', channelId).execute();
  }

  /** Keeps the channel's newest `keep`, for a feed that publishes faster than Discord lets it crosspost. */
  async trim(channelId: number, keep: number): Promise<void> {
    const ofChannel = this.db.selectFrom('crossposts').select('id').where('channel_id', '=', channelId);
    await this.db
      .deleteFrom('crossposts')
      .where('channel_id', '=', channelId)
      .where('id', 'not in', ofChannel.orderBy('id', 'desc').limit(keep))
      .execute();
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom('crossposts').where('id', '=', id).execute();
  }
}
