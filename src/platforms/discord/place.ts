import { ChannelType } from 'discord.js';
import type { ChannelTraits, Place, Rank } from '../../core/chat.js';
import type { Access } from '../../core/platform.js';
import { resolveMentions } from './mentions.js';
import { accessWith, allows, isForum, requiresTag } from './permissions.js';
import { isVisible, targetOf, userLacks, type GuildInteraction, type Services, type Target } from './target.js';

const CHANNEL_ID = /^(?:<#)?(\d{1,20})>?$/;

async function accessTo({ directory }: Services, { channel, bot, isForeign }: Target): Promise<Access> {
  if (isForeign) return accessWith(channel, 0n);
  const told = accessWith(channel, bot);
  const isPrivate = channel.type === ChannelType.PrivateThread;
  // Permissions do not show whether the bot is in a private thread.
  if (bot !== undefined && (told.kind !== 'open' || !isPrivate)) return told;
  const access = await directory.probe(channel.id);
  const isOutside = isPrivate && access.kind === 'unreachable' && access.suspension.code === 'permission';
  return isOutside ? { kind: 'unreachable', suspension: { code: 'not-invited' } } : access;
}

function traitsOf({ channel, user, bot = 0n }: Target): ChannelTraits {
  const threads = allows(bot, 'Create Public Threads');
  if (channel.type === ChannelType.GuildAnnouncement) return { announcement: true, threads };
  if (channel.type === ChannelType.GuildText) return { threads };
  if (!isForum(channel)) return {};
  const mayModerate = allows(user, 'Manage Threads') && allows(bot, 'Manage Threads');
  const tags = channel.available_tags?.filter(({ moderated }) => mayModerate || !moderated) ?? [];
  return { forum: { tags: tags.map(({ name }) => name), tagRequired: requiresTag(channel) } };
}

function rankOf({ guild, user, memberPermissions }: GuildInteraction, target: Target): Rank {
  if (guild?.ownerId === user.id || allows(memberPermissions.bitfield, 'Administrator')) return 'admin';
  return allows(target.user, 'Manage Channels') ? 'manager' : 'member';
}

export async function placeOf(
  services: Services,
  interaction: GuildInteraction,
  target: Target,
  mustManage?: boolean,
): Promise<Place> {
  const { id, username: name } = interaction.user;
  return {
    channel: { platform: 'discord', id: target.channel.id },
    channelName: target.isForeign ? undefined : (target.channel.name ?? undefined),
    user: () => Promise.resolve({ name, rank: rankOf(interaction, target) }),
    userLacks: await userLacks(services, target, id, mustManage),
    access: () => accessTo(services, target),
    traits: () => Promise.resolve(target.isForeign ? {} : traitsOf(target)),
    resolveMentions: (text) => resolveMentions(services.api, interaction, target, text),
  };
}

export async function placeElsewhere(
  services: Services,
  interaction: GuildInteraction,
  typed: string,
): Promise<Place | undefined> {
  const [, id] = CHANNEL_ID.exec(typed.trim()) ?? [];
  if (!id) return undefined;
  const target = await targetOf(services, interaction, id);
  return (await isVisible(services, target, interaction.user.id)) ? placeOf(services, interaction, target) : undefined;
}

/** The gateway's cache answers for all but archived and private threads. Those are asked for one by one, so posts go on. */
export async function visibleChannels(
  services: Services,
  interaction: GuildInteraction,
  ids: string[],
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const id of ids) {
    const target = await targetOf(services, interaction, id);
    if (await isVisible(services, target, interaction.user.id)) names.set(id, target.channel.name ?? id);
  }
  return names;
}
