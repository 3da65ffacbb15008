import {
  WebAPIPlatformError,
  WebClient,
  type FetchFunction,
  type WebAPICallResult,
  type WebClientOptions,
} from '@slack/web-api';
import type { Log } from '../../core/log.js';
import { Transport, type Exchange, type HttpAnswer, type TransportSettings } from '../transport.js';
import { Images } from './images.js';
import { errorFailure, transportFailure, type Failure } from './outcome.js';
import { sdkLogger } from './sdk-log.js';

const DEFAULT_API_URL = 'https://slack.com/api/';

export interface SlackSettings extends TransportSettings {
  botToken: string;
  appToken: string;
  apiUrl?: string;
}

/** `clockAheadMs` is how far Slack's clock is ahead of this machine's, where the answer tells. */
export type Answer<Data> = { kind: 'ok'; data: Data; clockAheadMs?: number } | Failure;

export interface Identity {
  userId?: string;
  botId?: string;
}

interface Hooks {
  mayWrite?: () => boolean;
  timeoutMs?: number;
  onExchange?: (result: Exchange) => void;
}

function fetchResponse(url: string, { status, headers, body }: HttpAnswer): Awaited<ReturnType<FetchFunction>> {
  return {
    ok: status === 200,
    status,
    statusText: '',
    url,
    headers: { get: (name) => headers.get(name.toLowerCase()) ?? null, entries: () => headers.entries() },
    text: () => Promise.resolve(body.toString()),
    json: () => Promise.resolve(JSON.parse(body.toString())),
    arrayBuffer: () => Promise.resolve(new Uint8Array(body).buffer),
  };
}

/** Slack's Web API, with the SDK's resending and its waiting on rate limits turned off. */
export class Api {
  readonly transport: Transport;
  readonly images: Images;
  readonly url: string;
  private self: Answer<Identity> | undefined;

  constructor(
    readonly settings: SlackSettings,
    readonly log: Log,
  ) {
    this.transport = new Transport(settings);
    this.images = new Images(this.transport.timeoutMs);
    this.url = settings.apiUrl ?? DEFAULT_API_URL;
  }

  /** A new object each time, because the SDKs write into the options that they are given. */
  clientOptions({ mayWrite, timeoutMs, onExchange }: Hooks = {}): WebClientOptions {
    return {
      slackApiUrl: this.url,
      logger: sdkLogger(this.log),
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      fetch: async (url, { headers, body } = {}) => {
        const form = typeof body === 'string' ? body : '';
        const result = await this.transport.exchange(url, { headers, body: form, mayWrite, timeoutMs });
        onExchange?.(result);
        if (result.kind !== 'answer') throw new Error(result.reason);
        return fetchResponse(String(url), result);
      },
    };
  }

  /** Who the bot is. Slack is asked until it has answered once. */
  async identity(): Promise<Answer<Identity>> {
    if (this.self) return this.self;
    const answer = await this.call((client) => client.auth.test());
    if (answer.kind !== 'ok') return answer;
    return (this.self = { ...answer, data: { userId: answer.data.user_id, botId: answer.data.bot_id } });
  }

  /** Makes one request. It has a client of its own, so that `mayWrite` and the request's fate belong to it alone. */
  async call<Data extends WebAPICallResult>(
    request: (client: WebClient) => Promise<Data>,
    { token = this.settings.botToken, ...hooks }: Omit<Hooks, 'onExchange'> & { token?: string } = {},
  ): Promise<Answer<Data>> {
    const seen: { exchange?: Exchange } = {};
    const options = this.clientOptions({ ...hooks, onExchange: (result) => (seen.exchange = result) });
    try {
      const data = await request(new WebClient(token, options));
      const date = Date.parse((seen.exchange?.kind === 'answer' && seen.exchange.headers.get('date')) || '');
      return { kind: 'ok', data, clockAheadMs: Number.isNaN(date) ? undefined : date - Date.now() };
    } catch (error) {
      if (error instanceof WebAPIPlatformError) return errorFailure(error.data);
      return transportFailure(seen.exchange ?? { kind: 'unsent', reason: String(error) });
    }
  }
}
