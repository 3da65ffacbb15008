import { DiscordAPIError, type RawFile } from 'discord.js';
import { MessageFlags, RESTJSONErrorCodes as Code, Routes, type InteractionResponseType } from 'discord-api-types/v10';
import type { Reply } from '../../core/chat.js';
import { SECOND_MS } from '../../core/time.js';
import { reasonOf } from './api.js';
import type { GuildInteraction, Session } from './interaction.js';
import { NO_PINGS } from './render.js';
import { renderProgress, renderReply, type ButtonOwner, type Page } from './reply.js';

const PROGRESS_EVERY_MS = 2 * SECOND_MS;

/** Answers one interaction, in private. */
export class Responder {
  #progressAt = 0;
  #progressing: Promise<unknown> = Promise.resolve();
  readonly #session: Session;
  readonly #interaction: GuildInteraction;

  constructor(session: Session, interaction: GuildInteraction) {
    this.#session = session;
    this.#interaction = interaction;
  }

  async acknowledge(type: InteractionResponseType, data?: object): Promise<void> {
    const { id, token } = this.#interaction;
    try {
      await this.#session.client.rest.post(Routes.interactionCallback(id, token), {
        body: { type, data },
        auth: false,
      });
    } catch (error) {
      // The SDK sent it again, and the first one had arrived.
      if (!(error instanceof DiscordAPIError) || error.code !== Code.InteractionHasAlreadyBeenAcknowledged) throw error;
    }
  }

  async progress(text: string): Promise<void> {
    if (Date.now() - this.#progressAt < PROGRESS_EVERY_MS) return;
    this.#progressAt = Date.now();
    this.#progressing = this.#progressing.then(() => this.#show(renderProgress(text), true)).catch(() => undefined);
    await this.#progressing;
  }

  async reply(reply: Reply, owner: ButtonOwner): Promise<void> {
    this.#progressAt = Infinity;
    await this.#progressing;
    const files = reply.file && [{ name: reply.file.name, data: Buffer.from(reply.file.text) }];
    let directChannelId: string | undefined;
    try {
      for (const [index, page] of renderReply(reply, owner).entries()) {
        const attached = index === 0 ? files : undefined;
        directChannelId ??= await this.#showOrOpenDirect(page, index === 0, attached);
        if (!directChannelId) continue;
        const body = { ...page, components: [], allowed_mentions: NO_PINGS };
        await this.#session.client.rest.post(Routes.channelMessages(directChannelId), { body, files: attached });
      }
    } catch (error) {
      this.#session.log.warn({ reason: reasonOf(error) }, 'Could not reply to a Discord command');
    }
  }

  /** An interaction's token lasts 15 minutes. After that, gives the channel for direct messages to the user. */
  async #showOrOpenDirect(page: Page, isFirst: boolean, files?: RawFile[]): Promise<string | undefined> {
    try {
      await this.#show(page, isFirst, files);
      return undefined;
    } catch (error) {
      if (!(error instanceof DiscordAPIError) || ![401, 404].includes(error.status)) throw error;
      const { client, api } = this.#session;
      const body = { recipient_id: this.#interaction.member.user.id };
      const channel = await client.rest.setToken(api.token).post(Routes.userChannels(), { body });
      return (channel as { id: string }).id;
    }
  }

  #show(page: Page, isFirst: boolean, files?: RawFile[]): Promise<unknown> {
    const { rest } = this.#session.client;
    const { application_id: applicationId, token } = this.#interaction;
    const webhook = Routes.webhook(applicationId, token);
    const body = { ...page, allowed_mentions: NO_PINGS };
    if (isFirst) return rest.patch(`${webhook}/messages/@original`, { body, files, auth: false });
    return rest.post(webhook, { body: { ...body, flags: page.flags | MessageFlags.Ephemeral }, auth: false });
  }
}
