import type { Client } from 'discord.js';
import type { ApplicationCommandOptionType, InteractionType } from 'discord-api-types/v10';
import type { ChatHost } from '../../core/chat.js';
import type { Log } from '../../core/log.js';
import type { Api } from './api.js';
import type { ChannelFacts, Directory } from './directory.js';

export interface Services {
  api: Api;
  directory: Directory;
  host: ChatHost;
  log: Log;
}

export interface Session extends Services {
  client: Client;
}

export interface GivenOption {
  name: string;
  type: ApplicationCommandOptionType;
  value?: string | number | boolean;
  focused?: boolean;
  options?: GivenOption[];
}

/** The fields of an interaction that the bot reads. */
export interface Interaction {
  id: string;
  token: string;
  type: InteractionType;
  application_id: string;
  guild_id?: string;
  channel_id?: string;
  channel?: ChannelFacts;
  app_permissions?: string;
  member?: { user: { id: string }; roles?: string[]; permissions?: string };
  data?: {
    name?: string;
    custom_id?: string;
    options?: GivenOption[];
    resolved?: {
      channels?: Record<string, ChannelFacts & { permissions?: string; app_permissions?: string }>;
      attachments?: Record<string, { url: string; size: number }>;
    };
  };
}

/** Commands are registered for servers only. */
export type GuildInteraction = Interaction & Required<Pick<Interaction, 'guild_id' | 'member' | 'data'>>;

export function isInGuild(interaction: Interaction): interaction is GuildInteraction {
  return Boolean(interaction.guild_id && interaction.member && interaction.data);
}
