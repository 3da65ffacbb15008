import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Refusal, type World } from './world.js';

export interface Call {
  /** What the groups of the route's pattern matched. */
  ids: [string, string];
  query: URLSearchParams;
  body: any;
  file?: { name: string; text: string };
  response: ServerResponse;
}

/** A handler's result is sent as JSON, undefined as 204, and `UNANSWERED` not at all. */
export type Route = [method: string, path: string, handle: (call: Call) => unknown];
export const UNANSWERED = Symbol('unanswered');

export interface Limit {
  count: number;
  windowMs: number;
}

export function send(response: ServerResponse, status: number, body?: unknown) {
  response.writeHead(status, body === undefined ? {} : { 'content-type': 'application/json' });
  response.end(JSON.stringify(body));
}

export async function readBody(request: IncomingMessage): Promise<Pick<Call, 'body' | 'file'>> {
  const bytes = await buffer(request);
  const type = request.headers['content-type'] ?? '';
  if (!type.startsWith('multipart/')) return { body: bytes.length ? JSON.parse(bytes.toString()) : {} };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const file = form.get('files[0]') as File;
  return { body: JSON.parse(form.get('payload_json') as string), file: { name: file.name, text: await file.text() } };
}

export function refuseInvalid(world: World, faults: string[]) {
  world.violations.push(...faults);
  if (faults.length > 0) throw new Refusal(400, 50035, `Invalid Form Body: ${faults.join('; ')}`);
}

export function tooFast(response: ServerResponse, waitMs: number, scope: 'user' | 'global' | 'shared', code?: number) {
  response.setHeader('retry-after', Math.ceil(waitMs / 1000));
  response.setHeader('x-ratelimit-scope', scope);
  if (scope === 'global') response.setHeader('x-ratelimit-global', 'true');
  send(response, 429, {
    message: 'You are being rate limited.',
    code,
    retry_after: waitMs / 1000,
    global: scope === 'global',
  });
  return UNANSWERED;
}

/** Rate limits, each a window that opens with its first request. */
export class Buckets {
  private readonly windows = new Map<string, { used: number; endsAt: number }>();

  constructor(private readonly violations: string[]) {}

  /** Whether the request may pass. If not, it has been answered. */
  take(response: ServerResponse, name: string, id: string, { count, windowMs }: Limit) {
    const [key, now] = [`${name} ${id}`.trim(), Date.now()];
    let window = this.windows.get(key);
    if (!window || window.endsAt <= now) this.windows.set(key, (window = { used: 0, endsAt: now + windowMs }));
    window.used++;
    if (name !== 'global' && count !== Infinity) {
      response.setHeader('x-ratelimit-bucket', name);
      response.setHeader('x-ratelimit-limit', count);
      response.setHeader('x-ratelimit-remaining', Math.max(0, count - window.used));
      response.setHeader('x-ratelimit-reset', window.endsAt / 1000);
      response.setHeader('x-ratelimit-reset-after', (window.endsAt - now) / 1000);
    }
    if (window.used <= count) return true;
    this.violations.push(`rate: more than ${count} in ${windowMs} ms for ${key}`);
    tooFast(response, window.endsAt - now, name === 'global' ? 'global' : 'user');
    return false;
  }
}
