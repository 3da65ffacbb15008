import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Delivery } from '../core/delivery/delivery.js';
import { addToGroup } from '../core/runtime/batches.js';
import { addedKeys, fullKey, StoryIndex, storyKeys, type Grouping, type StoryKeys } from '../core/stories/grouping.js';
import { MAX_COMPARED, withHeadlineOf } from '../core/stories/kinds.js';
import type { Channel } from '../core/subscriptions/channel.js';
import type { FeedSubscription } from '../core/subscriptions/subscription.js';
import { tellerOf, type Teller } from '../messages/join.js';
import type { Queries } from '../store/index.js';

/** Comparing words takes time, which a long list must not take in one piece. */
const ITEMS_PER_TURN = 20;

interface StoryTx {
  queries: Queries;
  channel: Channel;
  now: number;
  /** Nothing is stored. */
  isPreview?: boolean;
}

function storedKeys(keys: StoryKeys, since: number): { key: string; expiresAt: number }[] {
  return [...keys].flatMap(([kind, own]) =>
    kind.isOptional ? own.map((key) => ({ key: fullKey(kind, key), expiresAt: since + kind.windowMs })) : [],
  );
}

/** Lets later items find the story that `lead` has begun. */
export function saveKeys({ queries, channel }: StoryTx, lead: Teller, keys = storyKeys(lead)): Promise<void> {
  return queries.storyKeys.add(channel.id, lead.id, storedKeys(keys, lead.stateAt));
}

/** A channel's stories for one transaction. It loads only those that share a key with an item, and each of them once. */
export class ChannelStories {
  readonly #index = new StoryIndex<Teller>();
  readonly #tellers = new Map<number, Teller>();
  readonly #feeds = new Map<number | null, FeedSubscription>();
  readonly #claimed = new Set<number>();

  constructor(private readonly tx: StoryTx) {}

  async tellers(deliveries: Delivery[]): Promise<Teller[]> {
    const ids = new Set(deliveries.flatMap(({ subscriptionId: id }) => (id === null || this.#feeds.has(id) ? [] : id)));
    for (const one of await this.tx.queries.subscriptions.byIds([...ids])) this.#feeds.set(one.subscription.id, one);
    return deliveries.map((delivery) => {
      const teller = this.#tellers.get(delivery.id) ?? tellerOf(delivery, this.#feeds.get(delivery.subscriptionId));
      this.#tellers.set(teller.id, teller);
      return teller;
    });
  }

  /** Loads what the channel has had of these items and their links. */
  async loadRepeats(items: Teller[], since: number): Promise<void> {
    const { queries, channel } = this.tx;
    for (const lead of await this.tellers(await queries.deliveries.sentBefore(channel.id, items, since)))
      this.#index.add(lead, storyKeys({ ...lead, groupsStories: false }));
  }

  async #load(keys: string[], arrivedAt: number): Promise<void> {
    const { queries, channel } = this.tx;
    const shared = new Map<number, string[]>();
    for (const { key, deliveryId } of await queries.storyKeys.latest(channel.id, keys, arrivedAt))
      if (!this.#claimed.has(deliveryId)) addToGroup(shared, deliveryId, key);
    const likeliest = [...shared].sort(([, a], [, b]) => a.length - b.length).slice(-MAX_COMPARED);
    const ids = likeliest.map(([id]) => id).sort((a, b) => a - b);
    for (const lead of await this.tellers(await queries.deliveries.standing(channel.id, ids)))
      for (const key of shared.get(lead.id) ?? []) this.#index.addKey(lead, key);
  }

  async find(item: Teller, keys: StoryKeys, arrivedAt: number): Promise<Grouping<Teller> | undefined> {
    for (const [kind, own] of keys) {
      const stored = kind.isOptional ? own.map((key) => fullKey(kind, key)) : [];
      if (stored.length > 0) await this.#load(stored, arrivedAt);
    }
    return this.#index.find(item, keys, arrivedAt);
  }

  addKeys(lead: Teller, keys: StoryKeys): Promise<void> {
    this.#index.add(lead, keys);
    return this.tx.isPreview ? Promise.resolve() : saveKeys(this.tx, lead, keys);
  }

  async #addMember(item: Teller, keys: StoryKeys, { kind, lead }: Grouping<Teller>): Promise<void> {
    await this.addKeys(lead, addedKeys(keys));
    if (kind.name !== 'headline' || !lead.story) return;
    lead.story = withHeadlineOf(lead.story, item);
    if (!this.tx.isPreview) await this.tx.queries.deliveries.change([lead.id], { story: lead.story });
  }

  /** Begins a story with an item that is about to be sent. It counts from now, however long it has waited. */
  claim(item: Teller, keys: StoryKeys): Promise<void> {
    item.stateAt = this.tx.now;
    this.#claimed.add(item.id);
    return this.addKeys(item, keys);
  }

  /** Returns the deliveries that begin a story. `join` puts an item in an earlier one, and says whether it could. */
  async leads(
    deliveries: Delivery[],
    arrivalOf: (item: Teller) => number,
    join: (item: Teller, grouping: Grouping<Teller>) => Promise<boolean>,
  ): Promise<Teller[]> {
    const items = await this.tellers(deliveries);
    await this.loadRepeats(items, Math.min(this.tx.now, ...items.map(arrivalOf)));
    const claimed: Teller[] = [];
    for (const [index, item] of items.entries()) {
      if (index % ITEMS_PER_TURN === ITEMS_PER_TURN - 1) await nextTurn();
      const keys = storyKeys(item);
      const grouping = await this.find(item, keys, arrivalOf(item));
      if (!grouping || !(await join(item, grouping))) {
        await this.claim(item, keys);
        claimed.push(item);
      } else if (grouping.kind.isOptional) await this.#addMember(item, keys, grouping);
    }
    return claimed;
  }

  /** Whether its message is yet to be composed. */
  isClaimed({ id }: Teller): boolean {
    return this.#claimed.has(id);
  }
}
