import type { Client } from 'discord.js';
import type { ChannelFacts, GuildFacts, Member } from './directory.js';

/** A channel as the gateway last told it. A thread carries its parent's overwrites. */
export function cachedChannel(client: Client, id: string): ChannelFacts | undefined {
  const channel = client.channels.cache.get(id);
  if (!channel || channel.isDMBased()) return undefined;
  const holder = channel.isThread() ? channel.parent : channel;
  return {
    id,
    type: channel.type,
    guild_id: channel.guildId,
    parent_id: channel.parentId,
    flags: channel.flags.bitfield,
    permission_overwrites: holder?.permissionOverwrites.cache.map((overwrite) => ({
      id: overwrite.id,
      allow: overwrite.allow.bitfield,
      deny: overwrite.deny.bitfield,
    })),
    ...(channel.isThread() && { thread_metadata: { locked: channel.locked ?? false } }),
    ...(channel.isThreadOnly() && { available_tags: channel.availableTags }),
  };
}

export function cachedGuild(client: Client, id: string): GuildFacts | undefined {
  const guild = client.guilds.cache.get(id);
  if (!guild?.roles.cache.size) return undefined;
  const roles = guild.roles.cache.map((role) => ({
    id: role.id,
    name: role.name,
    mentionable: role.mentionable,
    permissions: role.permissions.bitfield,
  }));
  return { id, ownerId: guild.ownerId, roles };
}

export function cachedBot(client: Client, guildId: string): Member | undefined {
  const bot = client.guilds.cache.get(guildId)?.members.me;
  return bot ? { id: bot.id, roles: [...bot.roles.cache.keys()] } : undefined;
}
