import { RESTJSONErrorCodes as Code, Routes } from 'discord-api-types/v10';
import type { Message } from '../../core/message.js';
import type { ChangeOutcome, Sending, SendOutcome } from '../../core/platform.js';
import { fold } from '../../core/text.js';
import { probe } from './access.js';
import type { Answer, Api, Failure, Success } from './api.js';
import { requiresTag, type ChannelFacts, type Directory } from './directory.js';
import { readPlace, writePlace, type Place } from './ids.js';
import { hasCode, isUnsupported, readFailure, writeFailure } from './outcome.js';
import { isForum } from './permissions.js';
import { allowedMentions, NO_PINGS, render, threadName } from './render.js';

const MAX_TAGS = 5;
/** What Discord says of a forum post that is deleted or locked, while the forum itself is well. */
const THREAD_ENDED = [Code.UnknownChannel, Code.ThreadLocked, Code.InvalidActionOnArchivedThread];

interface Created {
  id: string;
  author?: { id: string };
  message?: { id: string };
}

function posted({ waitMs }: Success<unknown>, place: Place): SendOutcome {
  return { kind: 'posted', messageId: writePlace(place), ...(waitMs && { waitMs }) };
}

function isWrongType(outcome: SendOutcome): boolean {
  return outcome.kind === 'unreachable' && outcome.suspension.code === 'wrong-type';
}

/** A forum that requires a tag gets its first free one when none of `names` is left, so that its posts keep coming. */
function tagIds(forum: ChannelFacts, names: string[] = []): string[] {
  const tags = forum.available_tags ?? [];
  const ids = names.flatMap((name) => tags.find((tag) => fold(tag.name) === fold(name))?.id ?? []);
  const fallback = ids.length === 0 && requiresTag(forum) && tags.find(({ moderated }) => !moderated);
  return fallback ? [fallback.id] : [...new Set(ids)].slice(0, MAX_TAGS);
}

/** Writes the bot's messages. */
export class Sender {
  readonly #api: Api;
  readonly #directory: Directory;

  constructor(api: Api, directory: Directory) {
    this.#api = api;
    this.#directory = directory;
  }

  async post(sending: Sending, message: Message): Promise<SendOutcome> {
    const { channelId, replyTo, afterMessageId = '' } = sending;
    const answered = replyTo === undefined ? undefined : readPlace(replyTo);
    const isKnownForum = this.#directory.isKnownForum(channelId) || readPlace(afterMessageId).threadId;
    if (isKnownForum && !answered?.threadId) return this.#postInForum(sending, message);

    const threadId = answered?.threadId;
    let answer = await this.#create(threadId ?? channelId, sending, message, answered?.messageId);
    if (hasCode(answer, Code.CannotReplyWithoutPermissionToReadMessageHistory)) {
      answer = await this.#create(threadId ?? channelId, sending, message);
    }
    if (answer.kind === 'ok') {
      this.#directory.botId ??= answer.body.author?.id;
      return posted(answer, { threadId, messageId: answer.body.id });
    }
    // The nonce belongs to a message that was posted and has been deleted since.
    if (hasCode(answer, Code.UnknownMessage)) return { kind: 'posted' };
    if (threadId) return this.#replyFailure(channelId, answer);
    const outcome = await this.#explain(channelId, answer);
    // Only a forum refuses a plain message in this way, so other channels are never looked up.
    return isWrongType(outcome) ? this.#postInForum(sending, message) : outcome;
  }

  edit(channelId: string, id: string, message: Message): Promise<ChangeOutcome> {
    const body = { ...render(message).body, allowed_mentions: NO_PINGS };
    return this.#change(channelId, id, (route) => this.#api.call('Patch', route, { body }));
  }

  remove(channelId: string, id: string): Promise<ChangeOutcome> {
    return this.#change(channelId, id, (route) => this.#api.call('Delete', route));
  }

  async publish(channelId: string, id: string): Promise<ChangeOutcome> {
    const answer = await this.#api.call('Post', Routes.channelMessageCrosspost(channelId, readPlace(id).messageId));
    // Crossposts have an allowance of their own, so its pause is not the channel's.
    if (answer.kind === 'ok' || hasCode(answer, Code.ThisMessageWasAlreadyCrossposted)) {
      return { kind: 'posted', messageId: id };
    }
    if (hasCode(answer, Code.UnknownMessage)) return { kind: 'missing' };
    const outcome = writeFailure(answer);
    return isWrongType(outcome) || isUnsupported(answer) ? { kind: 'rejected', reason: answer.reason } : outcome;
  }

  #create(channelId: string, sending: Sending, message: Message, replyTo?: string): Promise<Answer<Created>> {
    const body = {
      ...render(message).body,
      allowed_mentions: allowedMentions(message),
      nonce: sending.key,
      enforce_nonce: true,
      ...(replyTo && { message_reference: { message_id: replyTo, fail_if_not_exists: false } }),
    };
    return this.#api.call('Post', Routes.channelMessages(channelId), { body, isCurrent: () => sending.isCurrent() });
  }

  async #postInForum(sending: Sending, message: Message, mayUseRecent = true): Promise<SendOutcome> {
    const { channelId } = sending;
    const recent = mayUseRecent ? this.#directory.recentForum(channelId) : undefined;
    const forum = recent ? ({ kind: 'ok', body: recent } as const) : await this.#directory.channel(channelId);
    if (forum.kind !== 'ok') return readFailure(forum);
    if (!isForum(forum.body)) return { kind: 'unreachable', suspension: { code: 'wrong-type' } };
    const body = {
      name: threadName(message),
      applied_tags: tagIds(forum.body, message.tags),
      message: { ...render(message).body, allowed_mentions: allowedMentions(message) },
    };
    const isCurrent = (): boolean => sending.isCurrent();
    const answer = await this.#api.call<Created>('Post', Routes.threads(channelId), { body, isCurrent });
    if (answer.kind === 'ok') {
      return posted(answer, { threadId: answer.body.id, messageId: answer.body.message?.id ?? answer.body.id });
    }
    const mayHaveNewTags = recent && hasCode(answer, Code.TagRequiredToCreateAForumPostInThisChannel, Code.UnknownTag);
    return mayHaveNewTags ? this.#postInForum(sending, message, false) : this.#explain(channelId, answer);
  }

  /** A reply that one forum post cannot take must not suspend the whole forum. */
  #replyFailure(channelId: string, failure: Failure): SendOutcome | Promise<SendOutcome> {
    if (hasCode(failure, Code.UnknownChannel)) return { kind: 'posted' };
    if (hasCode(failure, Code.MissingPermissions, ...THREAD_ENDED)) return { kind: 'rejected', reason: failure.reason };
    return this.#explain(channelId, failure);
  }

  async #change(
    channelId: string,
    id: string,
    request: (route: `/${string}`) => Promise<Answer<unknown>>,
  ): Promise<ChangeOutcome> {
    const place = readPlace(id);
    const holderId = place.threadId ?? channelId;
    const route = Routes.channelMessage(holderId, place.messageId);
    let answer = await request(route);
    if (hasCode(answer, Code.InvalidActionOnArchivedThread)) {
      // Unlike a new message, a change does not reopen an archived thread.
      answer = await this.#api.call('Patch', Routes.channel(holderId), { body: { archived: false } });
      if (answer.kind === 'refused' && answer.status !== 401) return { kind: 'missing' };
      if (answer.kind === 'ok') answer = await request(route);
    }
    if (answer.kind === 'ok') return { kind: 'posted', messageId: id };
    const ended = [Code.UnknownMessage, Code.CannotEditMessageAuthoredByAnotherUser];
    const isMissing = hasCode(answer, ...ended, ...(place.threadId ? THREAD_ENDED : []));
    return isMissing ? { kind: 'missing' } : this.#explain(channelId, answer);
  }

  /** Discord does not say which permission is missing, so that is looked up. */
  async #explain(channelId: string, failure: Failure): Promise<SendOutcome> {
    const access = hasCode(failure, Code.MissingPermissions) ? await probe(this.#directory, channelId) : undefined;
    return access?.kind === 'unreachable' ? access : writeFailure(failure);
  }
}
