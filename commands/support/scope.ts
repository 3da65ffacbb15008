import { randomUUID } from 'node:crypto';
import type { Conversation, MentionResult, Place, Rank } from '../../src/core/chat.js';
import { platformEntry } from '../../src/platforms/registry.js';
import { channelSettings } from '../../src/relay/channel-settings.js';
import type { RelayContext } from '../../src/relay/context.js';
import { leads } from '../../src/relay/permissions.js';
import type { Actor, Scope } from '../../src/relay/scope.js';
import { Refusal, type CommandContext } from './command.js';

async function rankIn(place: Place, given: Rank, conversation: Conversation, relay: RelayContext): Promise<Rank> {
  const { managers } = (await channelSettings({ relay, channel: place.channel })).own;
  return given === 'member' && managers && (await conversation.isAmong(managers)) ? 'manager' : given;
}

function withoutBroadcast(result: MentionResult): MentionResult {
  const crowd = result.kind === 'mentions' && result.mentions.find(({ kind }) => kind === 'everyone');
  return crowd ? { kind: 'reserved', name: `@${crowd.id}` } : result;
}

/** The user in one channel. Undefined when the platform does not say who they are. */
export async function scopeOf(
  place: Place,
  conversation: Conversation,
  relay: RelayContext,
  maxFeeds: number,
): Promise<Scope | undefined> {
  const user = await place.user();
  if (!user) return undefined;
  const { channel, channelName } = place;
  const rank = await rankIn(place, user.rank, conversation, relay);
  const isOperator = conversation.isShell === true || !platformEntry(channel.platform).service;
  const actor: Actor = {
    person: isOperator
      ? { via: conversation.isShell ? 'shell' : 'chat' }
      : { id: conversation.userId, name: user.name, via: 'chat' },
    rank,
    maxFeeds,
    resolveMentions: (text) =>
      place.resolveMentions(text).then((result) => (leads(rank) ? result : withoutBroadcast(result))),
    traits: () => (conversation.isShell ? Promise.resolve(undefined) : place.traits()),
  };
  return { relay, actor, channel, channelName, spaceId: conversation.spaceId, request: randomUUID() };
}

/** Refuses a user whom the platform's own permissions keep from managing, or from posting in, a channel. */
export function requirePermissions({ userLacks }: Place, posts: boolean, { words }: CommandContext): void {
  const lacks = [...userLacks.manage, ...(posts ? userLacks.post : [])];
  if (lacks.length > 0) throw new Refusal(words.mistake.userLacks([...new Set(lacks)].join(', ')));
}

/** The user in another channel that they can see, and may post in. */
export async function scopeElsewhere(
  typed: string,
  context: CommandContext,
): Promise<(Scope & { place: Place }) | undefined> {
  const { conversation, relay, actor, request, words } = context;
  const place = await conversation.elsewhere(typed);
  if (!place) return undefined;
  requirePermissions(place, true, context);
  const scope = await scopeOf(place, conversation, relay, actor.maxFeeds);
  if (!scope) throw new Refusal(words.mistake.platformBusy);
  return { ...scope, request, place };
}
