import { sql, type Selectable } from 'kysely';
import type { Flood } from '../../core/delivery/flood.js';
import { inBatches } from '../../core/runtime/batches.js';
import type { Demand } from '../../core/sources/source.js';
import { inForce } from '../../core/subscriptions/defaults.js';
import type { Defaults, OwnOptions } from '../../core/subscriptions/options.js';
import type { Pause } from '../../core/subscriptions/pause.js';
import type { FeedSubscription, Person, Subscription } from '../../core/subscriptions/subscription.js';
import type { Database, FeedsTable, SubscriptionsTable } from '../schema.js';
import { clause, direct, insertRows, tuples } from './direct.js';
import { toFeed } from './feeds.js';
import { fromJson, toJson } from './json.js';

/** No subscription is read without its channel's defaults, so nothing that uses its options can forget them. */
type Row = Selectable<SubscriptionsTable> & { defaults: string | null };

const DEFAULTS = '(select defaults from channels where channels.id = channel_id)';
const WITH_DEFAULTS = sql.raw<string | null>(DEFAULTS).as('defaults');

function toSubscription(row: Row): Subscription {
  const own = JSON.parse(row.options) as OwnOptions;
  return {
    id: row.id,
    channelId: row.channel_id,
    feedId: row.feed_id,
    typedUrl: row.typed_url,
    options: inForce(own, (fromJson(row.defaults) as Defaults | null) ?? {}),
    own,
    pauses: JSON.parse(row.pauses) as Pause[],
    skipped: row.skipped,
    digestAt: row.digest_at,
    flood: (fromJson(row.flood) as Flood | null) ?? undefined,
    endedAt: row.ended_at,
    addedBy: (fromJson(row.added_by) as Person | null) ?? undefined,
    secretsBy: (fromJson(row.secrets_by) as Subscription['secretsBy'] | null) ?? undefined,
    secrets: JSON.parse(row.secrets) as string[],
  };
}

function toRow(subscription: Omit<Subscription, 'id'>): Omit<Selectable<SubscriptionsTable>, 'id'> {
  return {
    channel_id: subscription.channelId,
    feed_id: subscription.feedId,
    typed_url: subscription.typedUrl,
    options: JSON.stringify(subscription.own),
    every_ms: subscription.options.everyMs ?? null,
    pauses: JSON.stringify(subscription.pauses),
    skipped: subscription.skipped,
    digest_at: subscription.digestAt,
    flood: toJson(subscription.flood) ?? null,
    ended_at: subscription.endedAt,
    added_by: toJson(subscription.addedBy) ?? null,
    secrets_by: toJson(subscription.secretsBy) ?? null,
    secrets: JSON.stringify(subscription.secrets),
  };
}

/** For a row of the outbox or a delivery: its subscription has not ended, or it belongs to none. */
export const IS_WANTED = sql<boolean>`not exists (
  select 1 from subscriptions where subscriptions.id = subscription_id and ended_at is not null)`;

/** Those that have ended are found by their id and by their feed. A channel's are the live ones. */
export class SubscriptionQueries {
  constructor(private readonly db: Database) {}

  private async matching(column: 'id' | 'feed_id' | 'channel_id', ...values: number[]): Promise<Subscription[]> {
    const query = clause`select *, ${() => DEFAULTS} as defaults from subscriptions
      where ${() => column} in ${tuples([values])} order by id`;
    return (await direct<Row>(this.db, query)).map(toSubscription);
  }

  private async withFeeds(subscriptions: Subscription[]): Promise<FeedSubscription[]> {
    const followed = await inBatches(subscriptions, async (batch) => {
      const ids = tuples([batch.map(({ feedId }) => feedId)]);
      const rows = await direct<Selectable<FeedsTable>>(this.db, clause`select * from feeds where id in ${ids}`);
      const feeds = new Map(rows.map((row) => [row.id, toFeed(row)]));
      return batch.flatMap((subscription) => {
        const feed = feeds.get(subscription.feedId);
        return feed ? [{ subscription, feed }] : [];
      });
    });
    return followed.flat();
  }

  async byId(id: number): Promise<FeedSubscription | undefined> {
    return (await this.withFeeds(await this.matching('id', id)))[0];
  }

  async byIds(ids: number[]): Promise<FeedSubscription[]> {
    return this.withFeeds((await inBatches(ids, (batch) => this.matching('id', ...batch))).flat());
  }

  ofFeed(feedId: number): Promise<Subscription[]> {
    return this.matching('feed_id', feedId);
  }

  async ofChannel(channelId: number, which: 'live' | 'all' = 'live'): Promise<FeedSubscription[]> {
    const all = await this.matching('channel_id', channelId);
    return this.withFeeds(all.filter(({ endedAt }) => which === 'all' || endedAt === null));
  }

  /** The channel's subscriptions whose feeds are in an outage that has been announced. */
  async inOutage(channelId: number): Promise<Subscription[]> {
    const query = this.db
      .selectFrom('subscriptions')
      .innerJoin('feeds', 'feeds.id', 'feed_id')
      .selectAll('subscriptions')
      .select(WITH_DEFAULTS);
    return (await query.where('channel_id', '=', channelId).where('in_outage', '=', 1).execute()).map(toSubscription);
  }

  /** The ids of the feed's channels that keep what their history showed after a restore. */
  async restoredChannels(feedId: number): Promise<number[]> {
    const query = clause`select channels.id from subscriptions join channels on channels.id = channel_id
      where feed_id = ${feedId} and ended_at is null and recovery is not null`;
    return (await direct<{ id: number }>(this.db, query)).map(({ id }) => id);
  }

  async find(channelId: number, feedId: number): Promise<Subscription | undefined> {
    const row = await this.db
      .selectFrom('subscriptions')
      .selectAll()
      .select(WITH_DEFAULTS)
      .where('feed_id', '=', feedId)
      .where('channel_id', '=', channelId)
      .where('ended_at', 'is', null)
      .executeTakeFirst();
    return row && toSubscription(row);
  }

  async count(channelId: number): Promise<number> {
    const { count } = await this.db
      .selectFrom('subscriptions')
      .select(sql<number>`count(*)`.as('count'))
      .where('channel_id', '=', channelId)
      .where('ended_at', 'is', null)
      .executeTakeFirstOrThrow();
    return count;
  }

  /** What the live subscriptions ask for. Undefined when the feed has no subscription at all. */
  async demand(feedId: number): Promise<Demand | undefined> {
    const { shortest, total, plain } = await this.db
      .selectFrom('subscriptions')
      .select([
        sql<number | null>`min(case when ended_at is null then every_ms end)`.as('shortest'),
        sql<number>`count(*)`.as('total'),
        sql<number>`count(case when ended_at is null and every_ms is null then 1 end)`.as('plain'),
      ])
      .where('feed_id', '=', feedId)
      .executeTakeFirstOrThrow();
    return total === 0 ? undefined : { everyMs: shortest, byDefault: plain > 0 };
  }

  async channelsWithDigestDue(now: number): Promise<number[]> {
    const rows = await this.db
      .selectFrom('subscriptions')
      .select('channel_id')
      .where('digest_at', '<=', now)
      .where(sql<boolean>`(select is_recovering from channels where id = channel_id) = 0`)
      .execute();
    return [...new Set(rows.map((row) => row.channel_id))];
  }

  async endedBefore(time: number): Promise<number[]> {
    const rows = await this.db.selectFrom('subscriptions').select('id').where('ended_at', '<=', time).execute();
    return rows.map(({ id }) => id);
  }

  /** Whether at least `count` of the channel's feeds are due, and so about to bring what news they have. */
  async areFeedsDue(channelId: number, count: number, now: number): Promise<boolean> {
    const { rows } = await sql`select 1 from feeds where next_poll_at <= ${now} and exists (
      select 1 from subscriptions where feed_id = feeds.id and channel_id = ${channelId} and ended_at is null) limit ${count}`.execute(
      this.db,
    );
    return rows.length === count;
  }

  async add(subscription: Omit<Subscription, 'id'>): Promise<Subscription> {
    const [id] = (await insertRows(this.db, 'subscriptions', [toRow(subscription)])) as [number];
    return { ...subscription, id };
  }

  async save(subscription: Subscription): Promise<void> {
    await this.db.updateTable('subscriptions').set(toRow(subscription)).where('id', '=', subscription.id).execute();
  }

  /** Ties a feed's deliveries, or those of one subscription, to another feed's items. `numbers` pairs old and new. */
  async moveDeliveries(fromId: number, intoId: number, numbers: [number, number][], id?: number): Promise<void> {
    await inBatches(numbers, (batch) => {
      const query = clause`
        with pairs (old_number, new_number) as (values ${tuples(batch)})
        update deliveries set feed_id = ${intoId}, item_number = cast(pairs.new_number as bigint) from pairs
        where feed_id = ${fromId} and item_number = cast(pairs.old_number as bigint)
        ${id === undefined ? clause`` : clause`and subscription_id = ${id}`}`;
      return direct(this.db, query);
    });
  }

  /** Cuts loose the deliveries whose items the subscription's new feed lacks. */
  async detachDeliveries({ id, feedId }: Subscription, expiresAt: number): Promise<void> {
    await this.db
      .updateTable('deliveries')
      .set({ feed_id: feedId, item_number: sql`-id`, expires_at: expiresAt })
      .where('subscription_id', '=', id)
      .where('feed_id', '!=', feedId)
      .execute();
  }

  /** Gives one subscription's deliveries and waiting messages to another, and removes the first. */
  async absorb(fromId: number, intoId: number): Promise<void> {
    for (const table of ['deliveries', 'outbox'] as const) {
      await this.db.updateTable(table).set({ subscription_id: intoId }).where('subscription_id', '=', fromId).execute();
    }
    await this.remove(fromId);
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom('subscriptions').where('id', '=', id).execute();
  }
}
