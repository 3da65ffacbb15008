import type { FeedItem } from '../../core/feed.js';
import type { Options } from '../../core/options.js';
import { router, type Route } from '../../core/route.js';
import { subjectOf } from '../../messages/story.js';

export default function routeTask({ item, choices }: { item: FeedItem; choices: Options[] }): Route[] {
  const subject = subjectOf(item);
  return choices.map((options) => router(options)(() => subject));
}
