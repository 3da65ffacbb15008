import type { Platform } from '../src/core/platform.js';
import { MINUTE_MS } from '../src/core/time.js';
import type { RelayContext } from '../src/relay/context.js';
import { awaitSlot } from './deliver.js';

/** Ten hours' worth, at the ten an hour that Discord allows. */
const MAX_WAITING = 100;

/** Crossposts a channel's messages. It has its own queue, so that Discord's low limit for this delays no post. */
export async function publish(channelId: number, platform: Platform, context: RelayContext): Promise<void> {
  const { store, log, stopping } = context;
  while (!stopping.aborted) {
    const [channel, next] = [await store.channels.byId(channelId), await store.crossposts.first(channelId)];
    if (!channel || !next) return;
    let waitUntil = next.dueAt;
    if (waitUntil <= context.now()) {
      const outcome =
        (await awaitSlot(platform, 'post', context)) ?? (await platform.publish?.(channel.ref.id, next.messageId));
      if (outcome?.kind !== 'retry' && outcome?.kind !== 'unknown') {
        if (outcome?.kind !== 'posted')
          log.warn({ channel: channel.ref, outcome }, 'A message could not be crossposted');
        await store.transaction(({ crossposts }) => crossposts.remove(next.id));
        continue;
      }
      waitUntil = context.now() + Math.ceil((outcome.kind === 'retry' && outcome.afterMs) || MINUTE_MS);
    }
    return store.transaction(async ({ crossposts }) => {
      await crossposts.trim(channelId, MAX_WAITING);
      await crossposts.postpone(channelId, waitUntil);
    });
  }
}
