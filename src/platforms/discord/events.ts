import { GatewayDispatchEvents as Event, type GatewayDispatchPayload } from 'discord-api-types/v10';
import type { PlatformEvent } from '../../core/chat.js';

/** What a gateway packet means for delivery. */
export function eventsOf(packet: GatewayDispatchPayload, botId: string | undefined): PlatformEvent[] {
  switch (packet.t) {
    case Event.ChannelDelete:
    case Event.ThreadDelete:
      return [{ kind: 'closed', channelId: packet.d.id, suspension: { code: 'gone' } }];
    case Event.GuildDelete:
      return packet.d.unavailable ? [] : [{ kind: 'closed', spaceId: packet.d.id, suspension: { code: 'gone' } }];
    case Event.ThreadCreate:
      // Without `newly_created`, the bot was added to a private thread.
      return packet.d.newly_created ? [] : [{ kind: 'reopened', channelId: packet.d.id }];
    case Event.ThreadUpdate:
      return [{ kind: 'reopened', channelId: packet.d.id }];
    case Event.ChannelUpdate:
      // A channel's permissions are also those of its threads, and only the server's id reaches all of those.
      return [
        { kind: 'reopened', channelId: packet.d.id },
        ...(packet.d.guild_id ? [{ kind: 'reopened', spaceId: packet.d.guild_id } as const] : []),
      ];
    case Event.GuildCreate:
    case Event.GuildUpdate:
      return [{ kind: 'reopened', spaceId: packet.d.id }];
    case Event.GuildRoleUpdate:
    case Event.GuildRoleDelete:
      return [{ kind: 'reopened', spaceId: packet.d.guild_id }];
    case Event.GuildMemberUpdate:
      return packet.d.user.id === botId ? [{ kind: 'reopened', spaceId: packet.d.guild_id }] : [];
    default:
      return [];
  }
}
