import { ApplicationCommandOptionType as OptionType, ChannelType } from 'discord.js';
import type { Attachment, AutocompleteInteraction, ChatInputCommandInteraction } from 'discord.js';
import type { CommandInteractionOption, Interaction } from 'discord.js';
import { MAX_UPLOAD_BYTES, type ChannelTraits, type CommandInput } from '../../core/chat.js';
import type { Access } from '../../core/platform.js';
import { SECOND_MS } from '../../core/time.js';
import { describeExchange, succeeded } from '../transport.js';
import { visibleLine } from './card.js';
import { resolveMentions } from './mentions.js';
import { accessWith, allows, isForum, requiresTag } from './permissions.js';
import { readButtonId, type ButtonOwner } from './reply.js';
import { Responder, type Answerable } from './responder.js';
import { targetOf, userLacks, type InGuild, type Services, type Target } from './target.js';

const DOWNLOAD_TIMEOUT_MS = 30 * SECOND_MS;

type Command = ChatInputCommandInteraction<InGuild> | AutocompleteInteraction<InGuild>;

export async function handleInteraction(services: Services, interaction: Interaction): Promise<void> {
  if (!interaction.inGuild()) return;
  if (interaction.isAutocomplete()) {
    await interaction.respond(await suggest(services, interaction));
  } else if (interaction.isChatInputCommand()) {
    const input = commandInput(services, interaction);
    await converse(services, interaction, input, { channelId: chosenChannel(interaction) });
  } else if (interaction.isButton()) {
    const { action, ...owner } = readButtonId(interaction.customId);
    await converse(services, interaction, { kind: 'button', action }, owner);
  }
}

function givenOptions({ options }: Command): readonly CommandInteractionOption[] {
  return options.getSubcommand(false) ? (options.data[0]?.options ?? []) : options.data;
}

function chosenChannel(interaction: Command): string | undefined {
  return givenOptions(interaction)
    .find(({ type, value }) => type === OptionType.Channel && value)
    ?.value?.toString();
}

function commandInput(services: Services, interaction: ChatInputCommandInteraction<InGuild>): CommandInput {
  const options = givenOptions(interaction);
  const texts = options.filter(({ type }) => type !== OptionType.Channel && type !== OptionType.Attachment);
  const attachment = options.find(({ type }) => type === OptionType.Attachment)?.attachment;
  return {
    kind: 'options',
    name: [interaction.commandName, interaction.options.getSubcommand(false)].filter(Boolean).join(' '),
    options: Object.fromEntries(texts.map(({ name, value }) => [name, String(value)])),
    ...(attachment && { file: () => download(services, attachment) }),
  };
}

async function download({ api }: Services, { url }: Attachment): Promise<Uint8Array> {
  const result = await api.transport.exchange(url, { maxBytes: MAX_UPLOAD_BYTES, timeoutMs: DOWNLOAD_TIMEOUT_MS });
  if (succeeded(result)) return result.body;
  const message = `Could not download the attachment: ${describeExchange(result)}`;
  throw result.kind === 'too-large' ? new RangeError(message) : new Error(message);
}

async function suggest(
  services: Services,
  interaction: AutocompleteInteraction<InGuild>,
): Promise<{ name: string; value: string }[]> {
  const target = await targetOf(services, interaction, chosenChannel(interaction));
  const { manage } = await userLacks(services, target, interaction.user.id);
  if (manage.length > 0) return [];
  const channel = { platform: 'discord', id: target.channel.id } as const;
  const feeds = await services.host.suggestFeeds(channel, interaction.options.getFocused());
  return feeds.map(({ label, value }) => ({ name: visibleLine(label) || value, value }));
}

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
  if (channel.type === ChannelType.GuildAnnouncement) return { announcement: true };
  if (!isForum(channel)) return {};
  const mayModerate = allows(user, 'Manage Threads') && allows(bot, 'Manage Threads');
  const tags = channel.available_tags?.filter(({ moderated }) => mayModerate || !moderated) ?? [];
  return { forum: { tags: tags.map(({ name }) => name), tagRequired: requiresTag(channel) } };
}

async function converse(
  services: Services,
  interaction: Answerable,
  input: CommandInput,
  { channelId, wasManager }: Partial<ButtonOwner>,
): Promise<void> {
  const responder = new Responder(services, interaction);
  await responder.acknowledge();
  const target = await targetOf(services, interaction, channelId);
  const userId = interaction.user.id;
  await services.host.converse({
    input,
    channel: { platform: 'discord', id: target.channel.id },
    spaceId: interaction.guildId,
    userId,
    userLacks: await userLacks(services, target, userId, wasManager),
    user: () => Promise.resolve({ rank: 'manager' }),
    isAmong: () => Promise.resolve(false),
    visibleChannels: () => Promise.resolve(new Map()),
    elsewhere: () => Promise.resolve(undefined),
    access: () => accessTo(services, target),
    traits: () => Promise.resolve(target.isForeign ? {} : traitsOf(target)),
    resolveMentions: (text) => resolveMentions(services.api, interaction, target, text),
    progress: (text) => responder.progress(text),
    reply: (reply) =>
      responder.reply(reply, {
        channelId: target.channel.id,
        wasManager: wasManager || allows(target.user, 'Manage Channels'),
      }),
  });
}
