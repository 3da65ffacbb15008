import type { ChannelRef, ChannelTraits, MentionResult } from '../core/chat.js';
import { readMentions } from '../core/notation.js';
import { refused, type Refused } from '../core/outcomes.js';
import { MINUTE_MS } from '../core/time.js';
import { platformEntry } from '../platforms/registry.js';
import type { RelayContext } from './context.js';

const FETCHES_PER_USER = { count: 20, windowMs: MINUTE_MS };

/** Whoever asks for something, with their limits and their view of the channel. */
export interface Actor {
  /** The id on the channel's platform. Absent for the operator, at the shell or in the terminal. */
  userId?: string;
  maxFeeds: number;
  /** Also says whether this actor may ping them. */
  resolveMentions(text: string): Promise<MentionResult>;
  /** Undefined for an actor who cannot see the channel. */
  traits(): Promise<ChannelTraits | undefined>;
}

/** Who acts, and on which channel. Every request that changes a channel or its subscriptions comes with one. */
export interface Scope {
  relay: RelayContext;
  actor: Actor;
  channel: ChannelRef;
  /** The server or workspace, where it is known. */
  spaceId?: string;
}

/** The operator at the shell, whom no limit on feeds or mentions binds. */
export function operatorScope(channel: ChannelRef, relay: RelayContext): Scope {
  const { notation } = platformEntry(channel.platform);
  const actor: Actor = {
    maxFeeds: Infinity,
    resolveMentions: (text) => Promise.resolve(readMentions(notation, text)),
    traits: () => Promise.resolve(undefined),
  };
  return { relay, actor, channel };
}

/** Counts a fetch that a user asks for, and refuses one too many. The operator has no limit. */
export async function reserveFetch({ relay, actor, channel }: Scope): Promise<Refused | { kind: 'reserved' }> {
  if (actor.userId === undefined) return { kind: 'reserved' };
  const rate = { name: `${channel.platform}:${actor.userId}`, ...FETCHES_PER_USER };
  const { granted, waitMs } = await relay.engine.limits.reserve('user', rate, 0);
  return granted ? { kind: 'reserved' } : refused({ code: 'too-fast', waitMs });
}
