import { ApplicationCommandOptionType as OptionType } from 'discord.js';
import type { Attachment, AutocompleteInteraction, ChatInputCommandInteraction } from 'discord.js';
import type { CommandInteractionOption, Interaction } from 'discord.js';
import { MAX_UPLOAD_BYTES, type CommandInput, type CommandSpec } from '../../core/chat.js';
import { SECOND_MS } from '../../core/time.js';
import { describeExchange, succeeded } from '../transport.js';
import { visibleLine } from './card.js';
import { DIALOG_LIMITS, readValues } from './form.js';
import { allows } from './permissions.js';
import { placeElsewhere, placeOf, visibleChannels } from './place.js';
import { readCustomId, type ButtonOwner } from './reply.js';
import { Responder, type Answerable } from './responder.js';
import { targetOf, userLacks, type InGuild, type Services } from './target.js';

const DOWNLOAD_TIMEOUT_MS = 30 * SECOND_MS;

type Command = ChatInputCommandInteraction<InGuild> | AutocompleteInteraction<InGuild>;

export async function handleInteraction(services: Services, interaction: Interaction): Promise<void> {
  if (!interaction.inGuild()) return;
  if (interaction.isAutocomplete()) {
    await interaction.respond(await suggest(services, interaction));
  } else if (interaction.isChatInputCommand()) {
    const input = commandInput(services, interaction);
    await converse(services, interaction, input, {
      channelId: chosenChannel(services, interaction),
      opensForm: specOf(services, interaction)?.opensForm,
    });
  } else if (interaction.isButton()) {
    const { action, ...owner } = readCustomId(interaction.customId);
    await converse(services, interaction, { kind: 'button', action }, owner);
  } else if (interaction.isModalSubmit()) {
    const { action, ...owner } = readCustomId(interaction.customId);
    await converse(services, interaction, { kind: 'form', action, values: readValues(interaction) }, owner);
  }
}

function givenOptions({ options }: Command): readonly CommandInteractionOption[] {
  return options.getSubcommand(false) ? (options.data[0]?.options ?? []) : options.data;
}

function nameOf({ commandName, options }: Command): string {
  return [commandName, options.getSubcommand(false)].filter(Boolean).join(' ');
}

function specOf({ host }: Services, interaction: Command): CommandSpec | undefined {
  return host.commands.find(({ name }) => name === nameOf(interaction));
}

/** The option that picks the channel to act on. Another channel that the command takes is one of its values. */
function channelOption(services: Services, interaction: Command): string | undefined {
  return specOf(services, interaction)?.options.find(({ type }) => type === 'channel')?.name;
}

function chosenChannel(services: Services, interaction: Command): string | undefined {
  const chooser = channelOption(services, interaction);
  return givenOptions(interaction)
    .find(({ name, value }) => name === chooser && value)
    ?.value?.toString();
}

function commandInput(services: Services, interaction: ChatInputCommandInteraction<InGuild>): CommandInput {
  const options = givenOptions(interaction);
  const chooser = channelOption(services, interaction);
  const texts = options.filter(({ name, type }) => name !== chooser && type !== OptionType.Attachment);
  const attachment = options.find(({ type }) => type === OptionType.Attachment)?.attachment;
  return {
    kind: 'options',
    name: nameOf(interaction),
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
  const target = await targetOf(services, interaction, chosenChannel(services, interaction));
  const { manage } = await userLacks(services, target, interaction.user.id);
  if (manage.length > 0) return [];
  const channel = { platform: 'discord', id: target.channel.id } as const;
  const feeds = await services.host.suggestFeeds(channel, interaction.options.getFocused());
  return feeds.map(({ label, value }) => ({ name: visibleLine(label) || value, value }));
}

async function converse(
  services: Services,
  interaction: Answerable,
  input: CommandInput,
  { channelId, wasManager, opensForm }: Partial<ButtonOwner> & { opensForm?: boolean },
): Promise<void> {
  const responder = new Responder(services, interaction);
  await responder.begin(opensForm);
  const target = await targetOf(services, interaction, channelId);
  const userId = interaction.user.id;
  await services.host.converse({
    ...(await placeOf(services, interaction, target, wasManager)),
    input,
    spaceId: interaction.guildId,
    userId,
    dialogs: DIALOG_LIMITS,
    // A channel's managers are those whom Discord's own permissions name.
    isAmong: () => Promise.resolve(false),
    visibleChannels: (ids) => visibleChannels(services, interaction, ids),
    elsewhere: (typed) => placeElsewhere(services, interaction, typed),
    progress: (text) => responder.progress(text),
    reply: (reply) =>
      responder.reply(reply, {
        channelId: target.channel.id,
        wasManager: wasManager || allows(target.user, 'Manage Channels'),
      }),
  });
}
