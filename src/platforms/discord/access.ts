import type { Access, SuspensionReason } from '../../core/platform.js';
import type { ChannelFacts, Directory } from './directory.js';
import { isUnsupported, readFailure } from './outcome.js';
import { allows, DESTINATIONS, lacking, neededToPost } from './permissions.js';

const HISTORY = 'Read Message History';

/** Whether the bot can post in a channel. Where its permissions are unknown, a post will tell. */
export function accessWith(channel: ChannelFacts, granted: bigint | undefined): Access {
  const blocked = (suspension: SuspensionReason): Access => ({ kind: 'unreachable', suspension });
  if (!DESTINATIONS.includes(channel.type)) return blocked({ code: 'wrong-type' });
  if (channel.thread_metadata?.locked && !allows(granted ?? 0n, 'Manage Threads')) return blocked({ code: 'locked' });
  if (granted === undefined) return { kind: 'open' };
  const missing = lacking(granted, [...neededToPost(channel), 'Embed Links']);
  if (missing.length > 0) return blocked({ code: 'permission', missing });
  return allows(granted, HISTORY) ? { kind: 'open' } : { kind: 'open', missingForHistory: HISTORY };
}

export async function probe(directory: Directory, channelId: string): Promise<Access> {
  const channel = await directory.channel(channelId);
  if (channel.kind !== 'ok') return isUnsupported(channel) ? { kind: 'open' } : readFailure(channel);
  const granted = await directory.botPermissions(channel.body);
  if (granted.kind === 'ok') return accessWith(channel.body, granted.body);
  return granted.kind === 'refused' && granted.status !== 401
    ? accessWith(channel.body, undefined)
    : readFailure(granted);
}
