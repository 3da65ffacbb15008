import type { FeedItem } from '../../src/core/feed.js';
import type { Options } from '../../src/core/model.js';
import { router, type Route } from '../../src/core/route.js';
import { subjectOf } from './story.js';

export default function routeTask({ item, choices }: { item: FeedItem; choices: Options[] }): Route[] {
  return choices.map((options) => router(options)(() => subjectOf(item)));
}
