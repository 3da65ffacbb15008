import { digestTime } from '../core/digest-time.js';
import type { ChannelSettings } from '../core/model.js';
import type { Scope } from './scope.js';

const DEFAULTS: ChannelSettings = { language: 'en', timezone: null };

export async function channelSettings({ relay, channel }: Scope): Promise<ChannelSettings> {
  const { language, timezone } = (await relay.store.channels.find(channel)) ?? DEFAULTS;
  return { language, timezone };
}

/** Returns the settings now in force. Digests that are not yet due move to the new time zone. */
export function changeChannelSettings(changes: Partial<ChannelSettings>, scope: Scope): Promise<ChannelSettings> {
  const { relay } = scope;
  return relay.store.transaction(async ({ channels, subscriptions }) => {
    const channel = { ...(await channels.addOrLock(scope.channel, scope.spaceId)), ...changes };
    await channels.change(channel.id, changes);
    const now = relay.now();
    for (const { subscription } of await subscriptions.ofChannel(channel.id)) {
      if (subscription.digestAt === null || subscription.digestAt <= now) continue;
      await subscriptions.save({ ...subscription, digestAt: digestTime(subscription, channel, now) });
    }
    return channel;
  });
}
