import { ChannelFlags, Routes, type ChannelType } from 'discord-api-types/v10';
import { MINUTE_MS } from '../../core/time.js';
import type { Answer, Api } from './api.js';
import { isForum, isThread, permissionsOf } from './permissions.js';

const FORUM_FRESH_MS = 5 * MINUTE_MS;

export interface Overwrite {
  id: string;
  allow: string | bigint;
  deny: string | bigint;
}

/** The fields of Discord's channel object that the bot reads. */
export interface ChannelFacts {
  id: string;
  type: ChannelType;
  guild_id?: string;
  parent_id?: string | null;
  flags?: number;
  permission_overwrites?: Overwrite[];
  thread_metadata?: { locked?: boolean };
  available_tags?: { id: string; name: string; moderated?: boolean }[];
}

export interface Role {
  id: string;
  name: string;
  permissions: string | bigint;
  mentionable: boolean;
}

export interface GuildFacts {
  id: string;
  ownerId?: string;
  roles: Role[];
}

export interface Member {
  id: string;
  roles: string[];
}

export function requiresTag(channel: ChannelFacts): boolean {
  return Boolean((channel.flags ?? 0) & ChannelFlags.RequireTag);
}

/** Channels, roles and the bot itself, as Discord's REST API tells them. */
export class Directory {
  /** Known from the first answer that names the bot. */
  botId?: string;
  readonly #forums = new Map<string, { channel: ChannelFacts; readAt: number }>();
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  async bot(): Promise<Answer<string>> {
    if (this.botId) return { kind: 'ok', body: this.botId };
    const answer = await this.#api.get<{ id: string }>('/users/@me');
    if (answer.kind !== 'ok') return answer;
    this.botId = answer.body.id;
    return { kind: 'ok', body: this.botId };
  }

  async channel(id: string): Promise<Answer<ChannelFacts>> {
    const answer = await this.#api.get<ChannelFacts>(Routes.channel(id));
    if (answer.kind === 'ok') this.remember(answer.body);
    return answer;
  }

  remember(channel: ChannelFacts): void {
    if (isForum(channel)) this.#forums.set(channel.id, { channel, readAt: Date.now() });
  }

  isKnownForum(id: string): boolean {
    return this.#forums.has(id);
  }

  /** A forum as it was read in the last few minutes, since its tags may change. */
  recentForum(id: string): ChannelFacts | undefined {
    const known = this.#forums.get(id);
    return known && Date.now() - known.readAt < FORUM_FRESH_MS ? known.channel : undefined;
  }

  async guild(id: string): Promise<Answer<GuildFacts>> {
    const answer = await this.#api.get<Role[]>(Routes.guildRoles(id));
    return answer.kind === 'ok' ? { kind: 'ok', body: { id, roles: answer.body } } : answer;
  }

  /** What the bot may do in the channel; undefined where the answers leave out too much to tell. */
  async botPermissions(channel: ChannelFacts): Promise<Answer<bigint | undefined>> {
    const { guild_id: guildId, parent_id: parentId } = channel;
    if (!guildId) return { kind: 'ok', body: undefined };
    const bot = await this.bot();
    if (bot.kind !== 'ok') return bot;
    const [guild, member, holder] = await Promise.all([
      this.guild(guildId),
      this.#api.get<{ roles?: string[] }>(Routes.guildMember(guildId, bot.body)),
      isThread(channel) && parentId ? this.channel(parentId) : ({ kind: 'ok', body: channel } as const),
    ]);
    if (guild.kind !== 'ok') return guild;
    if (member.kind !== 'ok') return member;
    if (holder.kind !== 'ok') return holder;
    const overwrites = holder.body.permission_overwrites;
    const self = { id: bot.body, roles: member.body.roles ?? [] };
    return { kind: 'ok', body: overwrites && permissionsOf(self, guild.body, overwrites) };
  }
}
