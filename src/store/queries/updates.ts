import { sql } from 'kysely';
import type { Delivery } from '../../core/delivery/delivery.js';
import { ACTIVE_LANES, LANES, type OutboxRow } from '../../core/delivery/outbox.js';
import type { Database } from '../schema.js';
import { IS_WANTED } from './subscriptions.js';

/** Each deferred lane is this far behind the lane that its rows return to. */
const LANE_OFFSET = ACTIVE_LANES.length;

/** The outbox rows that wait for a time of their own, and hold up no others. The caller has locked their channel. */
export class DeferredQueries {
  constructor(private readonly db: Database) {}

  /** Takes a row out of its lane until then. */
  async defer(id: number, until: number): Promise<void> {
    await this.db
      .updateTable('outbox')
      .set({ lane: sql`lane + ${sql.lit(LANE_OFFSET)}`, not_before: until })
      .where('id', '=', id)
      .where('lane', '<', LANE_OFFSET)
      .execute();
  }

  /** Gives the rows whose time has come their old places. */
  async resumeDue(channelId: number, now: number): Promise<void> {
    await this.db
      .updateTable('outbox')
      .set({ lane: sql`lane - ${sql.lit(LANE_OFFSET)}` })
      .where('channel_id', '=', channelId)
      .where('lane', '>=', LANE_OFFSET)
      .where('not_before', '<=', now)
      .execute();
  }

  /** Has the subscription's updates that wait looked at again. */
  async hastenUpdates(subscriptionId: number, now: number): Promise<void> {
    const rows = this.db.updateTable('outbox').where('subscription_id', '=', subscriptionId);
    await rows.set({ not_before: now }).where('kind', '=', 'update').execute();
  }

  async nextDueAt(channelId: number): Promise<number | undefined> {
    const row = await this.db
      .selectFrom('outbox')
      .select('not_before')
      .where('channel_id', '=', channelId)
      .where('lane', '>=', LANE_OFFSET)
      .where(IS_WANTED)
      .orderBy('not_before')
      .limit(sql.lit(1))
      .executeTakeFirst();
    return row?.not_before;
  }

  /** When the delivery's post or one of its replies is sent again, if one is deferred for that. */
  async repeatDueAt({ id, channelId, listId }: Delivery): Promise<number | undefined> {
    const row = await this.db
      .selectFrom('outbox')
      .select('not_before')
      .where('channel_id', '=', channelId)
      .where('lane', '>=', LANE_OFFSET)
      .where('copies', '>', 0)
      .where((eb) => eb.or([eb('delivery_id', '=', id), ...(listId === null ? [] : [eb('list_id', '=', listId)])]))
      .executeTakeFirst();
    return row?.not_before;
  }

  async hasUpdate(deliveryId: number): Promise<boolean> {
    const rows = this.db.selectFrom('outbox').select('id').where('delivery_id', '=', deliveryId);
    return (await rows.where('kind', '=', 'update').executeTakeFirst()) !== undefined;
  }

  /** The rows that have just been put in the place of `row`. */
  async replacementsOf(channelId: number, { lane, priority }: OutboxRow): Promise<number[]> {
    const rows = await this.db
      .selectFrom('outbox')
      .select('id')
      .where('channel_id', '=', channelId)
      .where('lane', '=', LANES.indexOf(lane))
      .where('priority', '=', priority - 1)
      .where('started_at', 'is', null)
      .execute();
    return rows.map(({ id }) => id);
  }
}
