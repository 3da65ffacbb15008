import { randomBytes } from 'node:crypto';
import { sql, type Selectable } from 'kysely';
import { inBatches } from '../../core/batches.js';
import type { Message } from '../../core/message.js';
import type { OutboxRow, Task } from '../../core/model.js';
import type { PlatformName } from '../../core/platform.js';
import type { Database, OutboxTable } from '../schema.js';
import { fromJson, toJson } from './json.js';

export interface Outgoing {
  channelId: number;
  task: Task;
}

export type Progress = Partial<
  Pick<OutboxRow, 'message' | 'fallbackLevel' | 'startedAt' | 'unconfirmedSince' | 'misses'>
>;

export interface Backlog {
  platform: PlatformName;
  depth: number;
  oldestAt: number;
}

/** 24 characters as text, within the 25 of a Discord nonce. */
const KEY_BYTES = 12;

function toOutboxRow(row: Selectable<OutboxTable>): OutboxRow {
  const message = fromJson(row.message) as Message | null;
  const task = { kind: row.kind, deliveryId: row.entry_id, subscriptionId: row.subscription_id, listId: row.list_id };
  return {
    id: row.id,
    priority: row.priority,
    key: row.key,
    task: { ...task, message } as Task,
    message,
    fallbackLevel: row.plainness,
    startedAt: row.started_at,
    unconfirmedSince: row.doubt_at,
    misses: row.misses,
  };
}

export class OutboxQueries {
  constructor(private readonly db: Database) {}

  /** Adds the tasks in order. The caller has locked their channels. */
  async add(outgoing: Outgoing[], now: number, priority = 0): Promise<void> {
    await inBatches(outgoing, async (batch) => {
      const rows = batch.map(({ channelId, task }) => ({
        channel_id: channelId,
        priority,
        key: randomBytes(KEY_BYTES).toString('hex'),
        kind: task.kind,
        subscription_id: 'subscriptionId' in task ? task.subscriptionId : null,
        entry_id: 'deliveryId' in task ? task.deliveryId : null,
        list_id: 'listId' in task ? task.listId : null,
        message: task.kind === 'note' || task.kind === 'reply' ? toJson(task.message) : null,
        created_at: now,
      }));
      await this.db.insertInto('outbox').values(rows).execute();
      await this.db
        .updateTable('channels')
        .set({ pending: 1 })
        .where('id', 'in', [...new Set(batch.map(({ channelId }) => channelId))])
        .execute();
    });
  }

  async first(channelId: number): Promise<OutboxRow | undefined> {
    const row = await this.db
      .selectFrom('outbox')
      .selectAll()
      .where('channel_id', '=', channelId)
      .orderBy('priority')
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
    return row && toOutboxRow(row);
  }

  async has(id: number): Promise<boolean> {
    return (await this.db.selectFrom('outbox').select('id').where('id', '=', id).executeTakeFirst()) !== undefined;
  }

  /** The subscription's items that could still go into a list, in order. */
  waitingItems(subscriptionId: number): Promise<{ id: number; deliveryId: number }[]> {
    return this.db
      .selectFrom('outbox')
      .select(['id', 'entry_id as deliveryId'])
      .where('subscription_id', '=', subscriptionId)
      .where('kind', '=', 'item')
      .orderBy('id')
      .$narrowType<{ deliveryId: number }>()
      .execute();
  }

  async change(id: number, progress: Progress): Promise<void> {
    await this.db
      .updateTable('outbox')
      .set({
        message: toJson(progress.message),
        plainness: progress.fallbackLevel,
        started_at: progress.startedAt,
        doubt_at: progress.unconfirmedSince,
        misses: progress.misses,
      })
      .where('id', '=', id)
      .execute();
  }

  async remove(ids: number[]): Promise<void> {
    await inBatches(ids, (batch) => this.db.deleteFrom('outbox').where('id', 'in', batch).execute());
  }

  /** Drops what waits for a subscription, except a message that may be on its way. */
  async removeOf(subscriptionId: number): Promise<void> {
    await this.db
      .deleteFrom('outbox')
      .where('subscription_id', '=', subscriptionId)
      .where('doubt_at', 'is', null)
      .execute();
  }

  backlogs(): Promise<Backlog[]> {
    return this.db
      .selectFrom('outbox')
      .innerJoin('channels', 'channels.id', 'outbox.channel_id')
      .select(['platform', sql<number>`count(*)`.as('depth'), sql<number>`min(created_at)`.as('oldestAt')])
      .groupBy('platform')
      .execute();
  }
}
