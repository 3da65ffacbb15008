import { comparable } from '../../core/query/comparable.js';
import { withoutSecrets, withSecretsMasked } from '../../core/secrets/filter.js';
import type { Feed } from '../../core/sources/source.js';
import type { Change } from '../../core/subscriptions/audit-log.js';
import { ELLIPSIS } from '../../core/text/text.js';
import type { Database } from '../schema.js';
import { IncidentQueries } from './incidents.js';

/** Stores a locked feed's secrets, and takes them out of what it brought while they were not known. */
export async function saveSecrets(db: Database, feed: Feed, secrets: string[]): Promise<Feed> {
  const info = withoutSecrets(feed.info, secrets);
  const values = { secrets: JSON.stringify(secrets), info: JSON.stringify(info) };
  await db.updateTable('feeds').set(values).where('id', '=', feed.id).execute();

  const labels = db.selectFrom('items').select(['number', 'title', 'link']).where('feed_id', '=', feed.id);
  for (const { number, ...label } of await labels.execute()) {
    const safe = { link: null, ...withoutSecrets<Partial<typeof label>>(label, secrets) };
    if (safe.title === label.title && safe.link === label.link) continue;
    await db.updateTable('items').set(safe).where('feed_id', '=', feed.id).where('number', '=', number).execute();
  }
  const texts = db.selectFrom('item_texts').select(['number', 'text']).where('feed_id', '=', feed.id);
  for (const { number, text } of await texts.execute()) {
    // Folding has spelled out the ellipsis by which half of a secret is found.
    const safe = { text: comparable(withoutSecrets({ text: text.replaceAll('...', ELLIPSIS) }, secrets).text) };
    if (safe.text !== text)
      await db
        .updateTable('item_texts')
        .set(safe)
        .where('feed_id', '=', feed.id)
        .where('number', '=', number)
        .execute();
  }
  const incidents = new IncidentQueries(db);
  const remembered = (await incidents.ofFeeds([feed.id])).get(feed.id);
  if (remembered) await incidents.save(feed.id, withoutSecrets(remembered, secrets));
  const subscriptions = db.selectFrom('subscriptions').select('id').where('feed_id', '=', feed.id);
  // Another feed's post in the channel may link to this feed's item, or its item name this feed's post as its story.
  const channels = db.selectFrom('subscriptions').select('channel_id').where('feed_id', '=', feed.id);
  const stories = db
    .selectFrom('deliveries')
    .select(['id', 'story', 'grouped_by'])
    .where((row) => row.or([row('subscription_id', 'in', subscriptions), row('channel_id', 'in', channels)]));
  const scrubbed = (json: string | null): string | null =>
    json && JSON.stringify(withoutSecrets(JSON.parse(json) as object, secrets));
  for (const { id, story, grouped_by } of await stories.execute()) {
    const safe = { story: scrubbed(story), grouped_by: scrubbed(grouped_by) };
    if (safe.story !== story || safe.grouped_by !== grouped_by)
      await db.updateTable('deliveries').set(safe).where('id', '=', id).execute();
  }
  return { ...feed, secrets, info };
}

/** Masks them in the logs of the feed's channels too, which have its address and its name. */
export async function maskAuditLog(db: Database, feed: Feed, secrets: string[]): Promise<void> {
  const channels = db.selectFrom('subscriptions').select('channel_id').where('feed_id', '=', feed.id);
  const entries = db.selectFrom('audit_log').select(['id', 'change']).where('channel_id', 'in', channels);
  for (const { id, change } of await entries.execute()) {
    const { kind, ...words } = JSON.parse(change) as Change;
    const safe = JSON.stringify({ kind, ...withSecretsMasked(words, secrets) });
    if (safe !== change) await db.updateTable('audit_log').set({ change: safe }).where('id', '=', id).execute();
  }
}
