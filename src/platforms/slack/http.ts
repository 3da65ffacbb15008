import { EnvHttpProxyAgent, type Dispatcher } from 'undici';
import { SECOND_MS } from '../../core/time.js';

export const TIMEOUT_MS = 8 * SECOND_MS;

export interface HttpRequest {
  headers?: Record<string, string>;
  /** A request with a body is a POST. */
  body?: string;
  maxBytes?: number;
  /** Asked once the connection stands, in the same tick as the write. */
  mayWrite?: () => boolean;
}

export interface HttpAnswer {
  kind: 'answer';
  status: number;
  headers: Map<string, string>;
  body: Buffer;
}

/** `unsent`: no byte left this machine. `lost`: the server may have acted on the request. */
export type Exchange = HttpAnswer | { kind: 'unsent' | 'lost' | 'too-large'; reason: string };

/** Follows HTTPS_PROXY and NO_PROXY. A plain-HTTP address is a gateway or simulator that is reached directly. */
export function createDispatcher(): Dispatcher {
  return new EnvHttpProxyAgent({ httpProxy: '' });
}

/** One request, never repeated or redirected. Unlike `fetch`, it tells whether a failed request was ever written. */
export function exchange(dispatcher: Dispatcher, url: string | URL, request: HttpRequest): Promise<Exchange> {
  const { headers, body, maxBytes = Infinity, mayWrite } = request;
  return new Promise((resolve) => {
    const { origin, pathname, search } = new URL(url);
    const chunks: Buffer[] = [];
    const head = { status: 0, headers: new Map<string, string>() };
    let bytes = 0;
    let written: Dispatcher.DispatchController | undefined;
    let isSettled = false;

    const settle = (result: Exchange): void => {
      isSettled = true;
      clearInterval(timer);
      resolve(result);
    };
    const fail = (error: NodeJS.ErrnoException): void =>
      settle({ kind: written ? 'lost' : 'unsent', reason: error.message || (error.code ?? error.name) });
    // A freeze counts as one tick, so a process that wakes still reads the answer to what it has just written.
    let waitedMs = 0;
    const timer = setInterval(() => {
      if ((waitedMs += SECOND_MS) < TIMEOUT_MS) return;
      const error = new Error(`no answer within ${TIMEOUT_MS / SECOND_MS} s`);
      fail(error);
      written?.abort(error);
    }, SECOND_MS);

    dispatcher.dispatch(
      {
        origin,
        path: pathname + search,
        method: body === undefined ? 'GET' : 'POST',
        headers,
        body: body === undefined ? null : Buffer.from(body),
      },
      {
        onRequestStart(controller) {
          if (isSettled || mayWrite?.() === false) controller.abort(new Error('withdrawn before it was sent'));
          else written = controller;
        },
        onResponseStart(_controller, status, received) {
          head.status = status;
          head.headers = new Map(Object.entries(received).map(([name, value]) => [name, String(value)]));
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          bytes += chunk.length;
          if (bytes <= maxBytes) return;
          const reason = `more than ${maxBytes} bytes`;
          settle({ kind: 'too-large', reason });
          controller.abort(new RangeError(reason));
        },
        onResponseEnd: () => settle({ kind: 'answer', ...head, body: Buffer.concat(chunks) }),
        onResponseError: (_controller, error) => fail(error),
      },
    );
  });
}

export function describeExchange(result: Exchange): string {
  return result.kind === 'answer' ? `HTTP ${result.status}` : result.reason;
}

export function succeeded(result: Exchange): result is HttpAnswer & { status: 200 | 201 | 202 | 204 } {
  return result.kind === 'answer' && result.status >= 200 && result.status < 300;
}
