import type { Database, DatabaseKind } from '../../schema.js';
import { addArticles } from './articles.js';
import { indexItems } from './items.js';
import { addSettings } from './settings.js';
import { extendOutbox } from './outbox.js';
import { separatePrivateFeeds } from './private-feeds.js';

export async function format2(db: Database, kind: DatabaseKind): Promise<void> {
  for (const step of [indexItems, extendOutbox, addSettings, addArticles, separatePrivateFeeds]) await step(db, kind);
}
