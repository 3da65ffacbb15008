import type { FetchResult } from '../src/core/fetch.js';
import type { Feed } from '../src/core/source.js';
import { planPoll } from '../src/core/schedule.js';
import { SECOND_MS } from '../src/core/time.js';
import type { Check } from '../src/store/queries/feeds.js';
import { delay, wakeChannels, type RelayContext } from '../src/relay/context.js';
import { REQUESTS_PER_HOST } from '../src/relay/engine.js';
import { commitPoll } from '../src/relay/polls/commit.js';
import { commitMerge } from './polling/merge.js';
import { isLarge, routeAhead } from '../src/relay/polls/routing.js';

const FEEDS_PER_LOAD = 64;
/** A host with much to do steps back after this long, so that other hosts get their turn. */
const TURN_MS = 60 * SECOND_MS;
const SAVE_CHECKS_AFTER_MS = 2 * SECOND_MS;
/** While one request hangs, the host's other place looks for newly due feeds this often. */
const LOOK_AGAIN_MS = 250;

function quietCheck(feed: Feed, result: FetchResult, context: RelayContext): Check | undefined {
  if (result.kind === 'document' || (result.kind === 'unchanged' && result.movedTo !== undefined)) return undefined;
  const { notice, ...plan } = planPoll(feed, result, context.intervals, context.now(), Math.random());
  return notice ? undefined : { id: feed.id, version: feed.version, ...plan };
}

async function commit(feed: Feed, result: FetchResult, askedAt: number, context: RelayContext): Promise<void> {
  const { store } = context;
  const twin = result.kind !== 'failed' && result.movedTo !== undefined && (await store.feeds.byUrl(result.movedTo));
  if (result.kind === 'document' && result.feed.items.some(isLarge)) {
    const optionSets = (await store.subscriptions.ofFeed(feed.id)).map(({ options }) => options);
    await routeAhead(result.feed.items, optionSets);
  }
  const channels = await store.transaction(async (queries) => {
    if (twin && twin.id !== feed.id) return commitMerge(queries, { feed, twin, reading: result, askedAt }, context);
    const current = await queries.feeds.lock(feed.id, feed.version);
    const url = (result.kind !== 'failed' && result.movedTo) || feed.url;
    return current ? (await commitPoll(queries, { ...current, url }, result, context)).channels : [];
  });
  wakeChannels(context, channels);
}

/** Returns the check to record if the poll changed nothing else. Anything more is committed here. */
async function pollFeed(feed: Feed, context: RelayContext): Promise<Check | undefined> {
  const askedAt = context.now();
  const result = await context.fetcher.poll(feed.url, feed.state.validators);
  if (result.kind === 'failed') {
    if (context.stopping.aborted) return undefined;
    const level = feed.state.failure?.problem.code === result.problem.code ? 'debug' : 'warn';
    context.log[level]({ url: feed.url, problem: result.problem }, 'A feed could not be read');
  }
  const outcome = result.kind === 'failed' ? result.problem.code : result.kind === 'document' ? 'changed' : 'unchanged';
  context.meter?.polled(outcome, askedAt - (feed.nextPollAt ?? askedAt));
  const check = quietCheck(feed, result, context);
  if (check) return check;
  try {
    await commit(feed, result, askedAt, context);
    return undefined;
  } catch (err) {
    if (context.pollHorizon !== undefined) throw err;
    // Backing off like any failure keeps one feed that can't be stored from blocking its host.
    context.log.error({ url: feed.url, err }, 'A poll could not be stored, and will be repeated');
    return quietCheck(feed, { kind: 'failed', problem: { code: 'storage' } }, context);
  }
}

/**
 * Polls a host's due feeds, two at a time. The host is the unit of work because its feeds share connections, and
 * because their unchanged polls can then share a commit. Losing those in a crash costs only a repeated request.
 */
export async function pollHost(host: string, context: RelayContext): Promise<void> {
  const { store, stopping } = context;
  const endAt = context.now() + TURN_MS;
  const running = new Map<number, Promise<void>>();
  const checks: Check[] = [];
  const errors: unknown[] = [];
  let waiting: Feed[] = [];
  let savedAt = context.now();

  async function saveChecks(): Promise<void> {
    savedAt = context.now();
    const batch = checks.splice(0);
    try {
      if (batch.length > 0) await store.transaction(({ feeds }) => feeds.recordChecks(batch));
    } catch (err) {
      if (context.pollHorizon !== undefined) throw err;
      // The feeds stay due while the database takes no writes, and their host must not pay for that.
      context.log.error({ host, err }, 'Polls could not be stored, and will be repeated');
      await delay(context.intervals.minPollIntervalMs, context);
    }
  }

  async function loadDue(): Promise<Feed[]> {
    const busy = new Set(running.keys());
    await saveChecks();
    const due = await store.feeds.dueAt(host, context.pollHorizon ?? context.now(), FEEDS_PER_LOAD);
    return due.filter(({ id }) => !busy.has(id));
  }

  function start(feed: Feed): void {
    const polling = pollFeed(feed, context).then(
      (check) => {
        if (check) checks.push(check);
      },
      (error: unknown) => void errors.push(error),
    );
    running.set(
      feed.id,
      polling.finally(() => running.delete(feed.id)),
    );
  }

  try {
    while (!stopping.aborted && errors.length === 0 && context.now() < endAt) {
      const wasBusy = running.size > 0;
      if (waiting.length === 0) waiting = await loadDue();
      else if (context.now() - savedAt > SAVE_CHECKS_AFTER_MS) await saveChecks();
      waiting.splice(0, REQUESTS_PER_HOST - running.size).forEach(start);
      if (running.size === 0 && !wasBusy) break;
      const hasFreePlace = running.size < REQUESTS_PER_HOST;
      if (running.size > 0)
        await Promise.race([...running.values(), ...(hasFreePlace ? [delay(LOOK_AGAIN_MS, context)] : [])]);
    }
  } finally {
    await Promise.all(running.values());
    await saveChecks();
  }
  if (errors.length > 0) throw errors[0];
}
