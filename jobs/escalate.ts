import type { ChannelSettings, Entry, Story, Subscription } from '../src/core/model.js';
import type { Queries } from '../src/store/index.js';
import type { Outgoing } from '../src/store/queries/outbox.js';
import { urgentNotice } from './messages/notices.js';

/**
 * An urgent story that the channel already has is not posted again, but its mention must still go out: once, in a
 * reply to the message that `told` it.
 */
export async function escalate(
  queries: Queries,
  told: Pick<Entry, 'id' | 'alert'>,
  story: Story,
  { id: subscriptionId, channelId, options }: Subscription,
  settings: ChannelSettings,
): Promise<Outgoing[]> {
  if (told.alert === 'urgent' || !options.mention) return [];
  await queries.entries.change([told.id], { alert: 'urgent' });
  const message = { ...urgentNotice(story, settings), mentions: options.mention };
  return [{ channelId, task: { kind: 'reply', entryId: told.id, subscriptionId, message } }];
}
