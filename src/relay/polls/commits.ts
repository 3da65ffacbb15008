import type { Channel } from '../../core/model.js';
import { planPoll, type Poll } from '../../core/poll-plan.js';
import type { Feed } from '../../core/source.js';
import { SECOND_MS } from '../../core/time.js';
import { delay, wakeChannels, type RelayContext } from '../context.js';
import { commitPoll } from './commit.js';
import { isLarge, routeAhead } from './routing.js';
import type { Check } from '../../store/queries/feeds.js';
import { commitMerge, isPrivate } from './merge.js';

const FLUSH_AFTER_MS = 2 * SECOND_MS;
const NOT_STORED: Poll = { result: { kind: 'failed', problem: { code: 'storage' } } };

function movedTo({ result }: Poll): string | undefined {
  return 'movedTo' in result ? result.movedTo : undefined;
}

/**
 * Stores one host's polls. Those that change nothing but their feed's own row share a transaction, since losing them
 * in a crash costs only a repeated request.
 */
export class Commits {
  readonly #checks: Check[] = [];
  #flushedAt: number;

  constructor(
    private readonly host: string,
    private readonly context: RelayContext,
  ) {
    this.#flushedAt = context.now();
  }

  async commit(feed: Feed, poll: Poll, askedAt: number): Promise<void> {
    const { intervals } = this.context;
    const now = this.context.now();
    if (poll.result.kind !== 'document' && movedTo(poll) === undefined) {
      const { notice, outageNotice, state, readAt, nextPollAt } = planPoll(feed, poll, intervals, now, Math.random());
      if (!notice && !outageNotice)
        return void this.#checks.push({ id: feed.id, version: feed.version, state, readAt, nextPollAt });
    }
    wakeChannels(this.context, await this.#commitAlone(feed, poll, askedAt));
  }

  /** Backs off from a feed whose poll could not be stored, even if its notice cannot be stored either. */
  async backOff(feed: Feed): Promise<void> {
    const now = this.context.now();
    await this.commit(feed, NOT_STORED, now).catch(() => {
      const { nextPollAt } = planPoll(feed, NOT_STORED, this.context.intervals, now, Math.random());
      this.#checks.push({ ...feed, nextPollAt });
    });
  }

  isFlushDue(): boolean {
    return this.context.now() - this.#flushedAt > FLUSH_AFTER_MS;
  }

  async flush(): Promise<void> {
    const { host, context } = this;
    this.#flushedAt = context.now();
    const batch = this.#checks.splice(0);
    try {
      if (batch.length > 0) await context.store.transaction(({ feeds }) => feeds.recordChecks(batch));
    } catch (err) {
      if (context.pollHorizon !== undefined) throw err;
      // The feeds stay due while the database takes no writes, and their host must not pay for that.
      context.log.error({ host, err }, 'Polls could not be stored, and will be repeated');
      await delay(context.intervals.minPollIntervalMs, context);
    }
  }

  async #commitAlone(feed: Feed, poll: Poll, askedAt: number): Promise<Channel[]> {
    const { context } = this;
    const { store } = context;
    const { result } = poll;
    const target = movedTo(poll);
    const twin =
      target === undefined || target === feed.url ? undefined : await store.feeds.bySource({ ...feed, url: target });
    if (result.kind === 'document' && result.feed.items.some(isLarge)) {
      const optionSets = (await store.subscriptions.ofFeed(feed.id)).map(({ options }) => options);
      await routeAhead(result.feed.items, optionSets);
    }
    return store.transaction(async (queries) => {
      // Merged, each one's channels would see the other's history.
      if (twin && !isPrivate(feed) && !isPrivate(twin))
        return commitMerge(queries, { feed, twin, poll, askedAt }, context);
      const current = await queries.feeds.lock(feed.id, feed.version);
      const url = twin ? feed.url : (target ?? feed.url);
      return current ? (await commitPoll(queries, { ...current, url }, result, context, poll)).channels : [];
    });
  }
}
