import type { ChatPostMessageResponse } from '@slack/web-api';
import type { Message } from '../../core/message.js';
import type { ChangeOutcome, Sending, SendOutcome } from '../../core/platform.js';
import { SECOND_MS } from '../../core/time.js';
import type { Membership } from './access.js';
import type { Answer, Api } from './api.js';
import { isRefusal, writeOutcome } from './outcome.js';
import { POST_EVENT_TYPE } from './posted.js';
import { LITERAL, render, renderEdit } from './render.js';

const CHANNEL_PAUSE_MS = SECOND_MS;
const UNCHANGEABLE = ['message_not_found', 'cant_update_message', 'cant_delete_message', 'edit_window_closed'];

function postMessage(api: Api, sending: Sending, message: Message): Promise<Answer<ChatPostMessageResponse>> {
  const preview = message.content.kind === 'plain' && message.content.preview;
  return api.images.send(message, (sent, timeoutMs) => {
    const { text, blocks } = render(sent);
    return api.call(
      (client) =>
        client.chat.postMessage({
          ...LITERAL,
          channel: sending.channelId,
          thread_ts: sending.replyTo,
          text,
          blocks,
          unfurl_links: preview,
          unfurl_media: preview,
          metadata: { event_type: POST_EVENT_TYPE, event_payload: { key: sending.key } },
        }),
      { mayWrite: () => sending.isCurrent(), timeoutMs },
    );
  });
}

export async function post(api: Api, membership: Membership, sending: Sending, message: Message): Promise<SendOutcome> {
  const { channelId, afterMessageId } = sending;
  let answer = await postMessage(api, sending, message);
  if (isRefusal(answer, 'not_in_channel')) {
    if (membership.wasRemoved(channelId, afterMessageId !== undefined)) membership.noteInside(channelId);
    else {
      const joined = await membership.join(channelId);
      if (joined?.kind === 'retry') return joined;
      if (joined?.kind === 'joined') answer = await postMessage(api, sending, message);
    }
  }
  if (isRefusal(answer, 'is_archived')) membership.noteArchived(channelId);
  if (answer.kind !== 'ok') return writeOutcome(answer);
  membership.noteInside(channelId);
  return { kind: 'posted', messageId: answer.data.ts, waitMs: CHANNEL_PAUSE_MS };
}

function changeOutcome(answer: Answer<unknown>, messageId?: string): ChangeOutcome {
  if (answer.kind === 'ok') return { kind: 'posted', messageId };
  return isRefusal(answer, ...UNCHANGEABLE) ? { kind: 'missing' } : writeOutcome(answer);
}

export async function edit(api: Api, channel: string, ts: string, message: Message): Promise<ChangeOutcome> {
  const answer = await api.images.send(message, (sent, timeoutMs) => {
    // An empty list removes the blocks of the earlier version.
    const { text, blocks = [] } = renderEdit(sent);
    return api.call((client) => client.chat.update({ ...LITERAL, channel, ts, text, blocks }), { timeoutMs });
  });
  return changeOutcome(answer, ts);
}

export async function remove(api: Api, channel: string, ts: string): Promise<ChangeOutcome> {
  return changeOutcome(await api.call((client) => client.chat.delete({ channel, ts })));
}
