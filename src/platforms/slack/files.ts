import { MAX_UPLOAD_BYTES, type Reply } from '../../core/chat.js';
import type { Api } from './api.js';
import { describeExchange, succeeded } from '../transport.js';

const SLACK_FILE_ORIGINS = ['https://files.slack.com', 'https://files.slack-gov.com'];

export interface SlackFile {
  size?: number;
  url_private?: string;
  url_private_download?: string;
}

type Transfer<Value> = { kind: 'ok'; value: Value } | { kind: 'failed'; reason: string };

function failed(reason: string): Transfer<never> {
  return { kind: 'failed', reason };
}

/** Puts the file in the user's direct messages with the bot, and gives a link to it. */
export async function sendFile(
  api: Api,
  userId: string,
  { name, text }: NonNullable<Reply['file']>,
): Promise<Transfer<string>> {
  const opened = await api.call((client) => client.conversations.open({ users: userId }));
  if (opened.kind !== 'ok') return failed(opened.reason);
  const length = Buffer.byteLength(text);
  const slot = await api.call((client) => client.files.getUploadURLExternal({ filename: name, length }));
  if (slot.kind !== 'ok') return failed(slot.reason);
  const channel = opened.data.channel?.id;
  const { upload_url: uploadUrl = '', file_id: id } = slot.data;
  if (!channel || !id || !URL.canParse(uploadUrl)) return failed('no place to upload to');

  const headers = { 'content-type': 'application/octet-stream' };
  const upload = await api.transport.exchange(uploadUrl, { headers, body: text });
  if (!succeeded(upload)) return failed(describeExchange(upload));
  const shared = await api.call((client) =>
    client.files.completeUploadExternal({ files: [{ id, title: name }], channel_id: channel }),
  );
  if (shared.kind !== 'ok') return failed(shared.reason);
  const value = shared.data.files?.[0]?.permalink ?? `https://slack.com/app_redirect?channel=${channel}`;
  return { kind: 'ok', value };
}

export async function downloadFile(api: Api, file: SlackFile): Promise<Transfer<Uint8Array>> {
  const tooLarge = new RangeError(`The file has more than ${MAX_UPLOAD_BYTES} bytes.`);
  if ((file.size ?? 0) > MAX_UPLOAD_BYTES) throw tooLarge;
  const url = file.url_private_download ?? file.url_private ?? '';
  // A file that is linked from another service has that service's address, which must not see the token.
  const trusted = [...SLACK_FILE_ORIGINS, new URL(api.url).origin];
  if (!URL.canParse(url) || !trusted.includes(new URL(url).origin)) return failed('not on Slack’s file host');
  const headers = { authorization: `Bearer ${api.settings.botToken}` };
  const result = await api.transport.exchange(url, { headers, maxBytes: MAX_UPLOAD_BYTES });
  if (result.kind === 'too-large') throw tooLarge;
  return succeeded(result) ? { kind: 'ok', value: result.body } : failed(describeExchange(result));
}
