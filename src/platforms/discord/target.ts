import { ChannelType, PermissionFlagsBits, Routes } from 'discord-api-types/v10';
import type { Conversation } from '../../core/chat.js';
import { cachedBot, cachedChannel, cachedGuild } from './cache.js';
import type { ChannelFacts, GuildFacts, Member } from './directory.js';
import type { GuildInteraction, Session } from './interaction.js';
import { isUnsupported } from './outcome.js';
import { allows, isForum, isThread, lacking, neededToPost, permissionsOf, type Permission } from './permissions.js';

/** The channel that a command acts on, and what the user and the bot may do there. */
export interface Target {
  channel: ChannelFacts;
  /** Whether the command was typed in this channel. */
  isHere: boolean;
  /** The channel is in another server, or nothing shows that it is in this one. */
  isForeign: boolean;
  user: bigint;
  bot: bigint | undefined;
}

export async function guildOf({ client, directory }: Session, id: string): Promise<GuildFacts | undefined> {
  const cached = cachedGuild(client, id);
  if (cached) return cached;
  const answer = await directory.guild(id);
  return answer.kind === 'ok' ? answer.body : undefined;
}

/** Goes by the interaction, then by the gateway's cache, and asks Discord only for what both leave open. */
export async function targetOf(session: Session, interaction: GuildInteraction, chosenId?: string): Promise<Target> {
  const { client, directory } = session;
  const { guild_id: guildId, member } = interaction;
  const hereId = interaction.channel?.id ?? interaction.channel_id ?? '';
  const id = chosenId ?? hereId;
  const isHere = id === hereId;
  const given = isHere
    ? {
        ...interaction.channel,
        guild_id: guildId,
        permissions: member.permissions,
        app_permissions: interaction.app_permissions,
      }
    : interaction.data.resolved?.channels?.[id];

  let channel: ChannelFacts = { id, type: ChannelType.GuildText, ...cachedChannel(client, id), ...given };
  if (!channel.guild_id || (isForum(channel) && !channel.available_tags)) {
    const answer = await directory.channel(id);
    if (answer.kind === 'ok') channel = { ...channel, ...answer.body };
  }
  if (channel.guild_id !== guildId) return { channel, isHere, isForeign: true, user: 0n, bot: 0n };
  if (channel.available_tags) directory.remember(channel);

  const holder = isThread(channel) && channel.parent_id ? cachedChannel(client, channel.parent_id) : channel;
  const guild = cachedGuild(client, guildId);
  const granted = (told: string | undefined, who: Member | undefined): bigint | undefined => {
    if (told !== undefined) return BigInt(told);
    return who && guild && holder?.permission_overwrites && permissionsOf(who, guild, holder.permission_overwrites);
  };
  const isAdministrator = BigInt(member.permissions ?? 0) & PermissionFlagsBits.Administrator;
  return {
    channel,
    isHere,
    isForeign: false,
    user: isAdministrator || (granted(given?.permissions, { id: member.user.id, roles: member.roles ?? [] }) ?? 0n),
    bot: granted(given?.app_permissions, cachedBot(client, guildId)),
  };
}

export async function userLacks(
  { api }: Session,
  target: Target,
  userId: string,
  mustManage = false,
): Promise<Conversation['userLacks']> {
  const { channel, isHere, user } = target;
  // Where it is typed, the server's own settings decide who may use a command.
  const manage: Permission[] = !isHere ? ['View Channel', 'Manage Channels'] : mustManage ? ['Manage Channels'] : [];
  const post = neededToPost(channel).filter((permission) => !isHere || permission !== 'View Channel');
  if (channel.type === ChannelType.PrivateThread && !isHere && !target.isForeign && !allows(user, 'Manage Threads')) {
    const membership = await api.get(Routes.threadMembers(channel.id, userId));
    if (membership.kind !== 'ok' && !isUnsupported(membership)) {
      manage.push('Manage Threads');
      post.push('Manage Threads');
    }
  }
  if (channel.thread_metadata?.locked) post.push('Manage Threads');
  return { manage: lacking(user, manage), post: lacking(user, [...new Set(post)]) };
}
