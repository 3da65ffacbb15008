import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Interactions } from './interactions.js';
import { Halt, historyScope, refuse, type Method } from './methods.js';
import { APP_TOKEN, BOT_TOKEN, type Workspace } from './workspace.js';

const JSON_FIELDS = ['blocks', 'metadata', 'view', 'files'];

function parseBody(request: IncomingMessage, bytes: Buffer) {
  if (request.headers['content-type']?.includes('json')) return JSON.parse(String(bytes));
  const fields = [...new URLSearchParams(String(bytes))];
  return Object.fromEntries(fields.map(([name, text]) => [name, JSON_FIELDS.includes(name) ? JSON.parse(text) : text]));
}

function authorize(slack: Workspace, request: IncomingMessage, expected: string) {
  const token = request.headers.authorization?.replace('Bearer ', '');
  if (!token) refuse('not_authed');
  if (!slack.isTokenValid || ![BOT_TOKEN, APP_TOKEN].includes(token)) refuse('invalid_auth');
  if (token !== expected) refuse('not_allowed_token_type');
}

/** Answers the Web API, response URLs, and the upload and download of files. */
export function requestHandler(slack: Workspace, interactions: Interactions, methods: Record<string, Method>) {
  async function callMethod(name: string, request: IncomingMessage, body: any, response: ServerResponse) {
    slack.calls[name] = (slack.calls[name] ?? 0) + 1;
    authorize(slack, request, name === 'apps.connections.open' ? APP_TOKEN : BOT_TOKEN);
    // Scopes belong to the token, but a test can take the history away from one channel.
    const channel = slack.channels.get(body.channel);
    const withheld = channel && !channel.isReadable && historyScope(channel);
    const scopes = [...slack.scopes].filter((scope) => scope !== withheld);
    if (slack.sendsScopeHeader) response.setHeader('x-oauth-scopes', scopes.join(','));
    const error = slack.errors.get(name);
    if (error) refuse(error);
    const images = (body.blocks ?? []).flatMap((block: any) => [block, ...(block.elements ?? [])]);
    const downloadMs = Math.max(0, ...images.map((image: any) => slack.slowImages.get(image.image_url) ?? 0));
    if (downloadMs > 0) await sleep(downloadMs, undefined, { ref: false });
    const result = (methods[name] ?? refuse('unknown_method'))(body);
    const status = slack.lateStatuses.get(name);
    if (status) throw new Halt({ status });
    return result;
  }

  function route(request: IncomingMessage, bytes: Buffer, response: ServerResponse): object | Promise<object> {
    if (slack.outage) throw new Halt({ status: 503 });
    const [, area, name = ''] = (request.url ?? '').split(/[/?]/);
    if (area === 'api') return callMethod(name, request, parseBody(request, bytes), response);
    if (area === 'respond') return interactions.respond(name, parseBody(request, bytes));
    if (area === 'upload') {
      interactions.files.set(name, bytes);
      return {};
    }
    const file = interactions.files.get(name);
    if (area !== 'files' || !file) throw new Halt({ status: 404 });
    if (request.headers.authorization !== `Bearer ${BOT_TOKEN}`) throw new Halt({ status: 302 });
    return sleep(slack.fileDownloadMs, file);
  }

  return async (request: IncomingMessage, response: ServerResponse) => {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    response.setHeader('date', new Date(Date.now() + slack.clockAheadMs).toUTCString());
    response.setHeader('content-type', 'application/json; charset=utf-8');
    try {
      const result = await route(request, bytes, response);
      response.end(Buffer.isBuffer(result) ? result : JSON.stringify({ ok: true, ...result }));
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
      const { answer } = error;
      if (answer === 'drop') request.socket.destroy();
      if (typeof answer === 'string') return;
      if (answer.retryAfterMs) response.setHeader('retry-after', Math.ceil(answer.retryAfterMs / 1000));
      response.writeHead(answer.status ?? 200).end(JSON.stringify(answer.body));
    }
  };
}
