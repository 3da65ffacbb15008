import { timeLeftMs, type Article } from '../src/core/articles.js';
import type { Extras } from '../src/core/model.js';
import { deliveryQueue, type RelayContext } from '../src/relay/context.js';

const ACCEPT_PAGES = 'text/html, application/xhtml+xml';

async function read({ url }: Article, timeoutMs: number, { fetcher, log }: RelayContext): Promise<Extras> {
  const { articleMeta, MAX_HEAD_BYTES } = await import('../src/feeds/page/meta.js');
  const page = await fetcher.download(url, { timeoutMs, maxBytes: MAX_HEAD_BYTES, accept: ACCEPT_PAGES });
  if (page.kind === 'failed') {
    log.debug({ host: new URL(url).host, problem: page.problem.code }, 'An article could not be read');
    return {};
  }
  const isTurnedAway = page.url !== url && /^\/$|\/(?:log-?in|sign-?in|consent)\b/i.test(new URL(page.url).pathname);
  return isTurnedAway || !/html/i.test(page.contentType ?? 'html') ? {} : articleMeta(page);
}

/**
 * Reads the articles of one host that posts wait for. It takes one at a time, which leaves the host's other request to
 * its feeds. No sweep makes up for a lost job: a post goes out at its deadline in any case.
 */
export async function readArticles(host: string, context: RelayContext): Promise<void> {
  const { store, engine, stopping } = context;
  const awaited = (await store.articles.ofHost(host)).filter((article) => timeLeftMs(article, context.now()) > 0);
  for (const article of awaited) {
    const timeoutMs = timeLeftMs(article, context.now());
    if (timeoutMs === 0) continue;
    const extras = await read(article, timeoutMs, context);
    if (stopping.aborted) return;
    await store.transaction(({ articles }) => articles.save(article, extras));
    for (const { id, platform } of await store.deliveries.channelsAwaiting(awaited)) {
      engine.wake(deliveryQueue(platform), [String(id)]);
    }
  }
}
