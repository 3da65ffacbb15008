import { DiscordAPIError, RateLimitError, RequestMethod, REST, type RESTOptions } from '@discordjs/rest';
import type { Retry } from '../../core/platform.js';
import { oneLine } from '../../core/text.js';
import { SECOND_MS } from '../../core/time.js';
import { Throttle } from './throttle.js';
import { REQUEST_TIMEOUT_MS, Transport } from './transport.js';

const RESET_AFTER = 'x-ratelimit-reset-after';
const GLOBAL = 'global';

type Method = keyof typeof RequestMethod;

export interface DiscordSettings {
  token: string;
  apiUrl?: string;
}

/** An HTTP 4xx. `code` is Discord's own error code, which a proxy's answer or an unknown route lacks. */
export interface Refusal {
  kind: 'refused';
  status: number;
  code?: number;
  reason: string;
}

export type Failure = Refusal | Retry | { kind: 'unknown'; reason: string };

export interface Success<Body> {
  kind: 'ok';
  body: Body;
  /** How long the route's allowance stays spent. */
  waitMs?: number;
}

export type Answer<Body> = Success<Body> | Failure;

interface Call {
  body?: unknown;
  query?: Record<string, string>;
  isCurrent?: () => boolean;
}

/** Discord's REST API with every answer as a value. It never resends and never waits out a rate limit. */
export class Api {
  readonly transport = new Transport();
  readonly token: string;
  /** What every REST client of the SDK needs to reach Discord. */
  readonly restOptions: Partial<RESTOptions>;
  /** How far Discord's clock is ahead of this machine's, to about a second. */
  clockOffsetMs = 0;
  readonly #rest: REST;
  readonly #throttle = new Throttle();
  readonly #spentUntil = new Map<string, number>();

  constructor({ token, apiUrl }: DiscordSettings) {
    this.token = token;
    this.restOptions = {
      ...(apiUrl && { api: apiUrl }),
      makeRequest: this.transport.makeRequest,
      timeout: REQUEST_TIMEOUT_MS,
    };
    this.#rest = new REST({
      ...this.restOptions,
      retries: 0,
      rejectOnRateLimit: () => true,
      // Even when it rejects, the SDK starts a timer for a spent allowance, which could keep the process for an hour.
      makeRequest: async (url, init) => {
        const response = await this.transport.makeRequest(url, init);
        if (response.headers.get('x-ratelimit-remaining') !== '0') response.headers.delete(RESET_AFTER);
        response.headers.delete('x-ratelimit-remaining');
        // A refused request spends the allowance too.
        const waitMs = response.status === 429 ? 0 : this.#spentForMs(response.headers);
        const route = new URL(url).pathname.replace(/^.*?\/v\d+/, '');
        if (waitMs > 0) this.#spentUntil.set(bucketOf(init.method ?? '', route), Date.now() + waitMs);
        return response;
      },
    });
  }

  get<Body>(route: `/${string}`, query?: Record<string, string>): Promise<Answer<Body>> {
    return this.call('Get', route, { query });
  }

  async call<Body>(method: Method, route: `/${string}`, call: Call = {}): Promise<Answer<Body>> {
    await this.#throttle.pass();
    for (const name of [GLOBAL, bucketOf(method, route)]) {
      const afterMs = (this.#spentUntil.get(name) ?? 0) - Date.now();
      if (afterMs > 0) return rateLimited(afterMs, name === GLOBAL);
      this.#spentUntil.delete(name);
    }
    const answer = await this.#request<Body>(method, route, call);
    if (answer.kind === 'retry' && answer.global) this.#spentUntil.set(GLOBAL, Date.now() + (answer.afterMs ?? 0));
    return answer;
  }

  async #request<Body>(method: Method, route: `/${string}`, call: Call): Promise<Answer<Body>> {
    const attempt = { written: false };
    try {
      // The SDK forgets its token after a 401.
      const response = await this.#rest.setToken(this.token).queueRequest({
        method: RequestMethod[method],
        fullRoute: route,
        body: call.body,
        query: new URLSearchParams(call.query),
        dispatcher: this.transport.guarded(() => (attempt.written = call.isCurrent?.() ?? true)),
      });
      if (!response.ok) return { kind: 'retry', reason: `HTTP ${response.status}` };
      const { headers } = response;
      this.clockOffsetMs = Date.parse(headers.get('date') ?? '') - Date.now() || 0;
      const body = JSON.parse((await response.text()) || '{}') as Body;
      const waitMs = this.#spentForMs(headers);
      return { kind: 'ok', body, ...(waitMs > 0 && { waitMs }) };
    } catch (error) {
      return failureOf(error, attempt.written);
    }
  }

  #spentForMs(headers: Pick<Headers, 'get'>): number {
    const resetMs = Math.ceil(Number(headers.get(RESET_AFTER)) * SECOND_MS);
    return resetMs > 0 ? resetMs + Number(this.#rest.options.offset) : 0;
  }

  async close(): Promise<void> {
    this.#rest.clearHashSweeper();
    this.#rest.clearHandlerSweeper();
    await this.transport.close();
  }
}

/** Only the first id of a route, the channel's or the server's, has an allowance of its own. */
function bucketOf(method: string, route: string): string {
  return `${method.toUpperCase()} ${route.replace(/(?<!^\/\w+)\/\d+/g, '/id')}`;
}

function rateLimited(waitMs: number, global: boolean): Retry {
  return {
    kind: 'retry',
    reason: 'Rate limited',
    ...(waitMs > 0 && { afterMs: Math.ceil(waitMs) }),
    ...(global && { global }),
  };
}

function failureOf(error: unknown, written: boolean): Failure {
  if (error instanceof RateLimitError) return rateLimited(error.retryAfter || error.timeToReset, error.global);
  const reason = reasonOf(error);
  if (!(error instanceof DiscordAPIError)) return { kind: written ? 'unknown' : 'retry', reason };
  return { kind: 'refused', status: error.status, code: Number(error.code) || undefined, reason };
}

/** All that may be logged of an error: the SDK's errors also hold the address, and with it an interaction's token. */
export function reasonOf(error: unknown): string {
  const { name, status, code, message } = Object(error) as Partial<Error> & { status?: number; code?: string | number };
  if (name === 'AbortError') return `No answer within ${REQUEST_TIMEOUT_MS / SECOND_MS} s`;
  return oneLine([status && `HTTP ${status}`, code, message].filter(Boolean).join(' ')) || 'Unknown error';
}
