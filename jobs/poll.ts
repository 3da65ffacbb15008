import type { Poll } from '../src/core/polling/plan.js';
import { maskAddress } from '../src/core/secrets/source-secrets.js';
import type { Feed } from '../src/core/sources/source.js';
import type { FetchSession } from '../src/feeds/fetcher.js';
import type { RelayContext } from '../src/relay/context.js';
import { readFeed } from '../src/relay/polls/read.js';
import { claimIncidentPosts } from './delivery/unclaimed-incidents.js';
import { Commits } from './polling/commits.js';
import { forEachDueFeed } from './polling/due-feeds.js';
import { HostConditions } from './polling/host-conditions.js';

function report(feed: Feed, { result }: Poll, askedAt: number, { log, meter }: RelayContext): void {
  if (result.kind === 'waiting') return;
  if (result.kind === 'failed') {
    const level = feed.state.failure?.problem.code === result.problem.code ? 'debug' : 'warn';
    log[level]({ url: maskAddress(feed.url, feed.secrets), problem: result.problem }, 'A feed could not be read');
  }
  const outcome = result.kind === 'failed' ? result.problem.code : result.kind === 'document' ? 'changed' : 'unchanged';
  meter?.polled(outcome, askedAt - (feed.nextPollAt ?? askedAt));
}

/** Polls a host's due feeds. The host is the unit of work because its feeds share connections and limits. */
export async function pollHost(host: string, context: RelayContext): Promise<void> {
  const commits = new Commits(host, context);
  const conditions = new HostConditions(host, context);

  async function pollFeed(feed: Feed, session: FetchSession): Promise<void> {
    const askedAt = context.now();
    const poll = await readFeed(feed, session, context);
    // Stopping aborts requests, which says nothing about the feed or its older pages.
    if (context.stopping.aborted && (poll.result.kind === 'failed' || poll.gap)) return;
    report(feed, poll, askedAt, context);
    await commits.commit(feed, await conditions.consider(feed, poll), askedAt);
    const isRead = poll.result.kind === 'document' || poll.result.kind === 'unchanged';
    if (isRead && feed.info.isStatus) await claimIncidentPosts(feed.id, context);
  }

  await forEachDueFeed(host, commits, context, async (feed, hints) => {
    try {
      await context.fetcher.session((session) => pollFeed(feed, session), hints);
    } catch (err) {
      if (context.pollHorizon !== undefined) throw err;
      context.log.error(
        { url: maskAddress(feed.url, feed.secrets), err },
        'A poll could not be stored, and will be repeated',
      );
      await commits.backOff(feed);
    }
  });
}
