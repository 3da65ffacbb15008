import { PlatformBusyError, type CommandInput, type Conversation, type Place, type Reply } from '../../core/chat.js';
import type { Form } from '../../core/form.js';
import { paragraph, type Block } from '../../core/message.js';
import { fold } from '../../core/text.js';
import type { Membership } from './access.js';
import type { Api } from './api.js';
import type { Directory, NamedChannel } from './directory.js';
import { sendFile } from './files.js';
import { DIALOG_LIMITS, renderForm } from './form.js';
import { resolveMentions } from './mentions.js';
import { unreachable } from './outcome.js';
import { renderReply } from './render-reply.js';
import { Responder, type Origin } from './responder.js';
import type { UploadForms } from './upload-form.js';

const CHANNEL_ID = /^(?:<#)?([CG][A-Z\d]{2,})(?:(?:\|[^<>]*)?>)?$/;

export interface Interaction extends Origin {
  input: CommandInput;
  channelName?: string;
  teamId?: string;
  triggerId: string;
  /** Answers a submitted form, which stays open if it gets errors. False if it has been closed already. */
  settleForm?(errors?: Record<string, string>): Promise<boolean>;
}

export interface Workspace {
  api: Api;
  membership: Membership;
  forms: UploadForms;
  directory: Directory;
}

/** The bot cannot look these up, so only their id or name tells them from a private channel. */
function isDirectMessage({ channelId, channelName = '' }: Interaction): boolean {
  return channelId.startsWith('D') || channelName === 'directmessage' || channelName.startsWith('mpdm-');
}

/** A command calls any private channel `privategroup`. */
async function nameOf(api: Api, interaction: Interaction): Promise<string | undefined> {
  if (isDirectMessage(interaction)) return undefined;
  if (interaction.channelName !== 'privategroup') return interaction.channelName;
  const info = await api.call((client) => client.conversations.info({ channel: interaction.channelId }));
  return info.kind === 'ok' ? info.data.channel?.name : undefined;
}

/** A link to the file in the user's direct messages or, failing that, its text. */
async function fileBlock(api: Api, userId: string, file: NonNullable<Reply['file']>): Promise<Block> {
  const sent = await sendFile(api, userId, file);
  if (sent.kind === 'ok') return paragraph([{ text: file.name, url: sent.value }]);
  api.log.warn({ reason: sent.reason }, 'Slack did not take a file, so it goes as text');
  return { kind: 'code', text: file.text };
}

async function openForm(api: Api, interaction: Interaction, form: Form): Promise<boolean> {
  const view = renderForm(form, interaction);
  const opened = await api.call((client) => client.views.open({ trigger_id: interaction.triggerId, view }));
  if (opened.kind !== 'ok') api.log.warn({ reason: opened.reason }, 'Slack did not open a form');
  return opened.kind === 'ok';
}

export async function createConversation(workspace: Workspace, interaction: Interaction): Promise<Conversation> {
  const { api, membership, forms, directory } = workspace;
  const { input, channelId, userId } = interaction;
  const responder = new Responder(api, interaction);
  // Side by side, because a form must open within 3 s.
  const [user, channelName] = await Promise.all([directory.user(userId), nameOf(api, interaction)]);

  const place = (id: string, name?: string): Place => ({
    channel: { platform: 'slack', id },
    channelName: name,
    user: () => Promise.resolve(user),
    // Slack has no permission to manage a channel's apps, and offers no message box to one who may not post.
    userLacks: { manage: [], post: [] },
    access: async () =>
      id === channelId && isDirectMessage(interaction) ? unreachable({ code: 'wrong-type' }) : membership.enter(id),
    traits: () => Promise.resolve({}),
    resolveMentions: (text) => resolveMentions(api, text, id, user?.rank ?? 'guest'),
  });

  async function visible(keys: string[]): Promise<NamedChannel[]> {
    if (!user) throw new PlatformBusyError();
    const found = await directory.visible(user, keys);
    // They are typing in this one, whether or not Slack lists it for them.
    const isUnlisted = keys.includes(channelId) && !found.some(({ id }) => id === channelId);
    return isUnlisted ? [...found, { id: channelId, name: channelName ?? channelId }] : found;
  }

  return {
    ...place(channelId, channelName),
    input,
    spaceId: interaction.teamId,
    userId,
    dialogs: DIALOG_LIMITS,
    isAmong: (people) => directory.isAmong(userId, people),
    visibleChannels: async (ids) => new Map((await visible(ids)).map(({ id, name }) => [id, name])),
    async elsewhere(typed) {
      const [found] = await visible([CHANNEL_ID.exec(typed.trim())?.[1] ?? fold(typed.trim()).replace(/^#/, '')]);
      return found && place(found.id, found.name);
    },
    askForUpload: (prompt) => forms.ask(interaction.triggerId, prompt),
    progress: (text) => responder.progress(text),
    async reply(reply) {
      if (reply.form && (await openForm(api, interaction, reply.form))) return;
      if ((await interaction.settleForm?.(reply.fieldErrors)) && reply.fieldErrors) return;
      const blocks = reply.file ? [...reply.blocks, await fileBlock(api, userId, reply.file)] : reply.blocks;
      await responder.answer(renderReply({ ...reply, blocks }), input.kind === 'button');
    },
  };
}
