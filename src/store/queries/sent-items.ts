import type { Story } from '../../core/delivery/story.js';
import { printable } from '../../core/text/text.js';
import type { Database } from '../schema.js';
import { clause, direct, kindOf, limit, tuples, type Clause } from './direct.js';
import { fromJson } from './json.js';

/** A delivery that reached its channel, with what is kept of its item. */
export interface SentItem {
  id: number;
  at: number;
  feedId: number;
  /** These are null if the item is forgotten, and `text` also if it had none or came before texts were kept. */
  title: string | null;
  link: string | null;
  /** In comparable form. */
  text: string | null;
}

const PAGE_SIZE = 250;
const MAX_LITERALS = 8;
/** Word for word the condition of the index `deliveries_sent`, or SQLite would not use it. */
const IS_SENT = clause`state in ('posted', 'duplicate')`;

export function newestFirst(a: Pick<SentItem, 'id' | 'at'>, b: Pick<SentItem, 'id' | 'at'>): number {
  return b.at - a.at || b.id - a.id;
}

/** Which of a channel's items a search reads. */
export interface SentRange {
  channelId: number;
  since: number;
  /** A text that has none of these may come as an empty one. */
  literals?: string[];
}

/** PostgreSQL is quicker to look for a word in a text than to hand it over, which SQLite is not. */
function textColumn(db: Database, literals: string[] | undefined): Clause {
  if (kindOf(db) === 'sqlite' || !literals || literals.length > MAX_LITERALS) return clause`text`;
  // It refuses some characters, even in a parameter.
  if (literals.some((one) => printable(one) !== one)) return clause`text`;
  const hasAny = literals.reduce((others, one) => clause`${others} or strpos(text, ${one}) > 0`, clause`false`);
  return clause`case when ${hasAny} then text when text is not null then '' end`;
}

export class SentItemQueries {
  constructor(private readonly db: Database) {}

  /** Newest first, the page of the channel's items since a time that follows `last`. */
  async page({ channelId, since, literals }: SentRange, last?: Pick<SentItem, 'id' | 'at'>): Promise<SentItem[]> {
    const isOlder = last ? clause`and (state_at, id) < (${last.at}, ${last.id})` : clause``;
    const sent = clause`select id, state_at, feed_id, item_number from deliveries
      where channel_id = ${channelId} and ${IS_SENT} and state_at >= ${since} ${isOlder}
      order by state_at desc, id desc ${limit(PAGE_SIZE)}`;
    const items = await direct<SentItem>(
      this.db,
      clause`select id, state_at as at, sent.feed_id as "feedId", title, link, ${textColumn(this.db, literals)} as text
        from (${sent}) as sent
        left join items on items.feed_id = sent.feed_id and items.number = item_number
        left join item_texts on item_texts.feed_id = sent.feed_id and item_texts.number = item_number`,
    );
    // The database would copy each text to sort them.
    return items.sort(newestFirst);
  }

  /** By id, for at most a page of deliveries. */
  async stories(ids: number[]): Promise<Map<number, Story | null>> {
    const query = clause`select id, story from deliveries where id in ${tuples([ids])}`;
    const rows = ids.length > 0 ? await direct<{ id: number; story: string | null }>(this.db, query) : [];
    return new Map(rows.map(({ id, story }) => [id, fromJson(story) as Story | null]));
  }

  async hasAny(channelId: number, since: number): Promise<boolean> {
    const query = clause`select 1 from deliveries
      where channel_id = ${channelId} and ${IS_SENT} and state_at >= ${since} order by state_at desc limit 1`;
    return (await direct(this.db, query)).length > 0;
  }
}
