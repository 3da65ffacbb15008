import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS, SECOND_MS } from '../../core/time.js';
import type { Api } from './api.js';
import { describeExchange, succeeded } from '../transport.js';
import { textPart, type ReplyPart } from './render-reply.js';
import { LITERAL } from './render.js';

const RESPONSE_URL_USES = 5;
/** The least time before each progress note. There are three, which leaves two uses for the answer. */
const PROGRESS_GAPS_MS = [0, 5 * SECOND_MS, 20 * SECOND_MS];
const EPHEMERAL_ATTEMPTS = 3;

/** Where a command was typed or a button pressed. */
export interface Origin {
  channelId: string;
  userId: string;
  responseUrl?: string;
}

/** Sends one conversation's private messages, in order. */
export class Responder {
  private uses = 0;
  private notes = 0;
  private lastNoteAt = 0;
  private queue = Promise.resolve();

  constructor(
    private readonly api: Api,
    private readonly origin: Origin,
  ) {}

  progress(text: string): Promise<void> {
    const gapMs = PROGRESS_GAPS_MS[this.notes];
    if (gapMs === undefined || Date.now() - this.lastNoteAt < gapMs) return Promise.resolve();
    this.notes += 1;
    this.lastNoteAt = Date.now();
    return this.enqueue(textPart(text), false);
  }

  async answer(parts: ReplyPart[], replacesOriginal: boolean): Promise<void> {
    this.notes = PROGRESS_GAPS_MS.length;
    for (const [index, part] of parts.entries()) await this.enqueue(part, replacesOriginal && index === 0);
  }

  private enqueue(part: ReplyPart, replacesOriginal: boolean): Promise<void> {
    this.queue = this.queue.then(async () => {
      if (!(await this.respond(part, replacesOriginal))) await this.postEphemeral(part);
    });
    return this.queue;
  }

  /** The response URL comes first, because it also works in a channel that the bot is not in. */
  private async respond(part: ReplyPart, replacesOriginal: boolean): Promise<boolean> {
    const { responseUrl = '' } = this.origin;
    if (this.uses >= RESPONSE_URL_USES || !URL.canParse(responseUrl)) return false;
    this.uses += 1;
    const result = await this.api.transport.exchange(responseUrl, {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ...LITERAL, ...part, response_type: 'ephemeral', replace_original: replacesOriginal }),
    });
    if (succeeded(result)) return true;
    this.api.log.debug({ reason: describeExchange(result) }, 'Slack’s response URL did not take a reply');
    return false;
  }

  private async postEphemeral(part: ReplyPart, attempt = 1): Promise<void> {
    const { channelId: channel, userId: user } = this.origin;
    const answer = await this.api.call((client) => client.chat.postEphemeral({ ...LITERAL, ...part, channel, user }));
    if (answer.kind === 'ok') return;
    if (answer.kind === 'refused' || attempt === EPHEMERAL_ATTEMPTS) {
      this.api.log.warn({ channel, reason: answer.reason }, 'A reply did not reach Slack');
      return;
    }
    const waitMs = (answer.kind === 'retry' ? answer.afterMs : undefined) ?? SECOND_MS;
    await sleep(Math.min(waitMs, MINUTE_MS), undefined, { ref: false });
    await this.postEphemeral(part, attempt + 1);
  }
}
