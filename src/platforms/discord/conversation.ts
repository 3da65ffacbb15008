import {
  ApplicationCommandOptionType as OptionType,
  ChannelType,
  InteractionResponseType as ResponseType,
  InteractionType,
  MessageFlags,
} from 'discord-api-types/v10';
import type { ChannelTraits, CommandInput } from '../../core/chat.js';
import type { Access } from '../../core/platform.js';
import { accessWith, probe } from './access.js';
import { visibleLine } from './card.js';
import { requiresTag } from './directory.js';
import { isInGuild, type GivenOption, type GuildInteraction, type Interaction, type Session } from './interaction.js';
import { resolveMentions } from './mentions.js';
import { allows, isForum } from './permissions.js';
import { readButtonId, type ButtonOwner } from './reply.js';
import { Responder } from './responder.js';
import { targetOf, userLacks, type Target } from './target.js';

export async function handleInteraction(session: Session, interaction: Interaction): Promise<void> {
  if (!isInGuild(interaction)) return;
  const responder = new Responder(session, interaction);
  if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
    const choices = await suggest(session, interaction);
    await responder.acknowledge(ResponseType.ApplicationCommandAutocompleteResult, { choices });
  } else if (interaction.type === InteractionType.ApplicationCommand) {
    await responder.acknowledge(ResponseType.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    await converse(session, interaction, responder, commandInput(session, interaction), {
      channelId: chosenChannel(interaction),
    });
  } else if (interaction.type === InteractionType.MessageComponent) {
    await responder.acknowledge(ResponseType.DeferredMessageUpdate);
    const { action, ...owner } = readButtonId(interaction.data.custom_id ?? '');
    await converse(session, interaction, responder, { kind: 'button', action }, owner);
  }
}

function readCommand({ data }: GuildInteraction): { name: string; options: GivenOption[] } {
  const { name = '', options = [] } = data;
  const subcommand = options.find(({ type }) => type === OptionType.Subcommand);
  return subcommand ? { name: `${name} ${subcommand.name}`, options: subcommand.options ?? [] } : { name, options };
}

function optionOf(interaction: GuildInteraction, matches: (option: GivenOption) => unknown): string | undefined {
  return readCommand(interaction).options.find(matches)?.value?.toString();
}

function chosenChannel(interaction: GuildInteraction): string | undefined {
  return optionOf(interaction, ({ type, value }) => type === OptionType.Channel && value);
}

function commandInput({ api }: Session, interaction: GuildInteraction): CommandInput {
  const { name, options } = readCommand(interaction);
  const texts = options.filter(({ type }) => type !== OptionType.Channel && type !== OptionType.Attachment);
  const attachmentId = optionOf(interaction, ({ type }) => type === OptionType.Attachment);
  const attachment = interaction.data.resolved?.attachments?.[attachmentId ?? ''];
  return {
    kind: 'options',
    name,
    options: Object.fromEntries(texts.map((option) => [option.name, String(option.value)])),
    ...(attachment && { file: () => api.transport.download(attachment) }),
  };
}

async function suggest(session: Session, interaction: GuildInteraction): Promise<{ name: string; value: string }[]> {
  const target = await targetOf(session, interaction, chosenChannel(interaction));
  const { manage } = await userLacks(session, target, interaction.member.user.id);
  if (manage.length > 0) return [];
  const typed = optionOf(interaction, ({ focused }) => focused) ?? '';
  const feeds = await session.host.suggestFeeds({ platform: 'discord', id: target.channel.id }, typed);
  return feeds.map(({ label, value }) => ({ name: visibleLine(label) || value, value }));
}

async function accessTo({ directory }: Session, { channel, bot, isForeign }: Target): Promise<Access> {
  if (isForeign) return accessWith(channel, 0n);
  const told = accessWith(channel, bot);
  const isPrivate = channel.type === ChannelType.PrivateThread;
  // Permissions do not show whether the bot is in a private thread.
  if (bot !== undefined && (told.kind !== 'open' || !isPrivate)) return told;
  const access = await probe(directory, channel.id);
  const isOutside = isPrivate && access.kind === 'unreachable' && access.suspension.code === 'permission';
  return isOutside ? { kind: 'unreachable', suspension: { code: 'not-invited' } } : access;
}

function traitsOf({ channel, user, bot = 0n }: Target): ChannelTraits {
  if (channel.type === ChannelType.GuildAnnouncement) return { announcement: true };
  if (!isForum(channel)) return {};
  const mayModerate = allows(user, 'Manage Threads') && allows(bot, 'Manage Threads');
  const tags = channel.available_tags?.filter(({ moderated }) => mayModerate || !moderated) ?? [];
  return { forum: { tags: tags.map(({ name }) => name), tagRequired: requiresTag(channel) } };
}

async function converse(
  session: Session,
  interaction: GuildInteraction,
  responder: Responder,
  input: CommandInput,
  { channelId, wasManager }: Partial<ButtonOwner>,
): Promise<void> {
  const target = await targetOf(session, interaction, channelId);
  const userId = interaction.member.user.id;
  await session.host.converse({
    input,
    channel: { platform: 'discord', id: target.channel.id },
    spaceId: interaction.guild_id,
    userId,
    userLacks: await userLacks(session, target, userId, wasManager),
    access: () => accessTo(session, target),
    traits: () => Promise.resolve(target.isForeign ? {} : traitsOf(target)),
    resolveMentions: (text) => resolveMentions(session, interaction.guild_id, target, text),
    progress: (text) => responder.progress(text),
    reply: (reply) =>
      responder.reply(reply, {
        channelId: target.channel.id,
        wasManager: wasManager || allows(target.user, 'Manage Channels'),
      }),
  });
}
