import type { FeedItem } from '../../core/feed.js';
import type { Options } from '../../core/options.js';
import type { Subject } from '../../core/query/index.js';
import { router, type Route } from '../../core/route.js';
import { inThread, LARGE_BYTES } from '../../feeds/threads.js';
import { prepare } from './prepared.js';
import type routeTask from './route-task.js';

const TASK = new URL('./route-task.js', import.meta.url);

const routedAhead = new WeakMap<FeedItem, Map<string, Route | undefined>>();

function keyOf({ filter, urgent, digest }: Options): string {
  return JSON.stringify([filter, urgent, digest]);
}

export function isLarge({ summaryHtml = '', contentHtml = '' }: FeedItem): boolean {
  return summaryHtml.length + contentHtml.length > LARGE_BYTES;
}

/** Searches large items in a worker thread, so that `itemRouter` has its answers for these options at once. */
export async function routeAhead(items: FeedItem[], optionSets: Options[]): Promise<void> {
  const withQuery = optionSets.filter(({ filter, urgent }) => (filter ?? urgent) !== undefined);
  const choices = [...new Map(withQuery.map((options) => [keyOf(options), options])).values()];
  if (choices.length === 0) return;
  for (const item of items.filter(isLarge)) {
    const routes = await inThread<typeof routeTask>('large', TASK, { item, choices });
    routedAhead.set(item, new Map(choices.map((options, index) => [keyOf(options), routes[index]])));
  }
}

/** Returns a function that says where an item goes under `options`. `subject` spares converting the item again. */
export function itemRouter(options: Options): (item: FeedItem, subject?: () => Subject) => Route {
  const route = router(options);
  return (item, subject = prepare({ item }).subject) => routedAhead.get(item)?.get(keyOf(options)) ?? route(subject);
}
