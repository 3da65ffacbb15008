import { openScope, type Scope } from '../../commands/support/command.js';
import type { RelayContext } from '../relay/context.js';
import { readMentionText, type ChannelRef } from '../core/chat.js';
import { Fault } from '../core/fault.js';
import { en } from '../locales/en.js';
import { TERMINAL_CHANNEL } from '../platforms/terminal/index.js';

export function readChannel(text = 'terminal'): ChannelRef {
  const [, platform, id] = /^(discord(?=:\d+$)|slack):([a-z\d]+)$/i.exec(text.trim()) ?? [];
  if (text.trim().toLowerCase() === 'terminal') return TERMINAL_CHANNEL;
  if (platform && id && (platform.toLowerCase() === 'discord' || id === id.toUpperCase())) {
    return { platform: platform.toLowerCase() === 'discord' ? 'discord' : 'slack', id };
  }
  throw new Fault(
    `--channel ${text} is not a channel. Use terminal, discord:<channel id> or slack:<channel id>, ` +
      'with the id (such as 1234567890 or C0123ABCD) and not the name.',
  );
}

export function channelText({ platform, id }: ChannelRef): string {
  return platform === 'terminal' ? platform : `${platform}:${id}`;
}

/** The operator at the shell, whom no limit on feeds or mentions binds. */
export async function shellScope(channel: ChannelRef, jobs: RelayContext): Promise<Scope> {
  const resolveMentions: Scope['conversation']['resolveMentions'] = (text) =>
    Promise.resolve(readMentionText(channel.platform, text));
  return { ...(await openScope({ channel, resolveMentions }, jobs, Infinity)), words: en };
}
