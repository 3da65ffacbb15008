import type { CommandInput, Conversation, Reply } from '../../core/chat.js';
import { paragraph, type Block } from '../../core/message.js';
import type { Membership } from './access.js';
import type { Api } from './api.js';
import { sendFile } from './files.js';
import { resolveMentions } from './mentions.js';
import { unreachable } from './outcome.js';
import { renderReply } from './render-reply.js';
import { Responder, type Origin } from './responder.js';
import type { UploadForms } from './upload-form.js';

export interface Interaction extends Origin {
  input: CommandInput;
  channelName?: string;
  teamId?: string;
  triggerId: string;
}

export interface Workspace {
  api: Api;
  membership: Membership;
  forms: UploadForms;
}

/** The bot cannot look these up, so only their id or name tells them from a private channel. */
function isDirectMessage({ channelId, channelName = '' }: Interaction): boolean {
  return channelId.startsWith('D') || channelName === 'directmessage' || channelName.startsWith('mpdm-');
}

/** A link to the file in the user's direct messages or, failing that, its text. */
async function fileBlock(api: Api, userId: string, file: NonNullable<Reply['file']>): Promise<Block> {
  const sent = await sendFile(api, userId, file);
  if (sent.kind === 'ok') return paragraph([{ text: file.name, url: sent.value }]);
  api.log.warn({ reason: sent.reason }, 'Slack did not take a file, so it goes as text');
  return { kind: 'code', text: file.text };
}

export function createConversation({ api, membership, forms }: Workspace, interaction: Interaction): Conversation {
  const { input, channelId, userId } = interaction;
  const responder = new Responder(api, interaction);
  return {
    input,
    channel: { platform: 'slack', id: channelId },
    spaceId: interaction.teamId,
    userId,
    // Slack has no permission to manage a channel's apps, and offers no message box to one who may not post.
    userLacks: { manage: [], post: [] },
    user: () => Promise.resolve({ rank: 'member' }),
    isAmong: () => Promise.resolve(false),
    visibleChannels: () => Promise.resolve(new Map()),
    elsewhere: () => Promise.resolve(undefined),
    access: async () =>
      isDirectMessage(interaction) ? unreachable({ code: 'wrong-type' }) : membership.enter(channelId),
    traits: () => Promise.resolve({}),
    resolveMentions: (text) => resolveMentions(api, text, channelId, userId),
    askForUpload: (prompt) => forms.ask(interaction.triggerId, prompt),
    progress: (text) => responder.progress(text),
    async reply(reply) {
      const blocks = reply.file ? [...reply.blocks, await fileBlock(api, userId, reply.file)] : reply.blocks;
      await responder.answer(renderReply({ ...reply, blocks }), input.kind === 'button');
    },
  };
}
