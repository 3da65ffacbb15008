import { paragraph, type Block } from '../../src/core/message.js';
import type { Rate } from '../../src/core/platform.js';
import { MINUTE_MS, SECOND_MS } from '../../src/core/time.js';
import { Refusal, type CommandContext } from './command.js';

const FETCHES_PER_USER = { count: 20, windowMs: MINUTE_MS };

/** Refuses a user who makes the bot fetch too often. The terminal's user is the operator, who may. */
export async function spendFetch({ conversation: { channel, userId }, jobs, words }: CommandContext): Promise<void> {
  if (channel.platform === 'terminal') return;
  const rate: Rate = { name: `${channel.platform}:${userId}`, ...FETCHES_PER_USER };
  const { granted, waitMs } = await jobs.engine.limits.reserve('user', rate, 0);
  if (!granted) throw new Refusal(words.mistake.tooFast(Math.ceil(waitMs / SECOND_MS)));
}

/** Refuses a channel that the bot cannot post in. Returns what to tell of a lesser lack. */
export async function requireAccess({ conversation, words }: CommandContext): Promise<Block[]> {
  const access = await conversation.access();
  if (access.kind === 'unreachable') throw new Refusal(words.suspension(access.suspension));
  if (access.kind === 'retry') throw new Refusal(words.mistake.platformBusy);
  return access.missingForHistory ? [paragraph(words.subscribe.noHistory(access.missingForHistory))] : [];
}
