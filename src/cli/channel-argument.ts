import type { ChannelRef } from '../core/chat.js';
import { Fault } from '../core/fault.js';
import { platformEntry, PLATFORMS } from '../platforms/registry.js';
import { TERMINAL_CHANNEL } from '../platforms/terminal/index.js';

export function readChannel(text?: string): ChannelRef {
  if (text === undefined) return TERMINAL_CHANNEL;
  const [, typedName = '', id] = /^([^:]*)(?::(.*))?$/.exec(text.trim()) ?? [];
  const entry = PLATFORMS.find(({ name }) => name === typedName.toLowerCase());
  const pattern = entry?.notation.channelId;
  if (entry && (pattern ? pattern.test(id ?? '') : id === undefined))
    return { platform: entry.name, id: id ?? entry.name };
  const forms = PLATFORMS.flatMap(({ name, notation }) => (notation.channelId ? `${name}:<channel id>` : []));
  throw new Fault(
    `--channel ${text} is not a channel. Use ${TERMINAL_CHANNEL.id}, ${forms.join(' or ')}, ` +
      'with the id (such as 1234567890 or C0123ABCD) and not the name.',
  );
}

export function channelText({ platform, id }: ChannelRef): string {
  return platformEntry(platform).notation.channelId ? `${platform}:${id}` : platform;
}
