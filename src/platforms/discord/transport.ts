import type { RequestData, RESTOptions } from '@discordjs/rest';
import { Agent, request, type Dispatcher } from 'undici';
import { MAX_UPLOAD_BYTES } from '../../core/chat.js';
import { SECOND_MS } from '../../core/time.js';

export const REQUEST_TIMEOUT_MS = 8 * SECOND_MS;
const CONNECT_TIMEOUT_MS = 5 * SECOND_MS;
const DOWNLOAD_TIMEOUT_MS = 30 * SECOND_MS;

type SdkInit = Parameters<RESTOptions['makeRequest']>[1];
/** The SDK is typed for undici 6, but only hands a dispatcher on to `makeRequest`. */
type SdkDispatcher = NonNullable<RequestData['dispatcher']>;

/** Carries the SDK's requests, so that it does not matter which copy of undici owns the global dispatcher. */
export class Transport {
  readonly #agent = new Agent({ connect: { timeout: CONNECT_TIMEOUT_MS } });

  /** Reads the body as well, because the SDK's timeout ends when this returns. */
  readonly makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
    const answer = await request(url, {
      ...(await encode(init)),
      method: init.method,
      signal: init.signal,
      dispatcher: (init.dispatcher as Dispatcher | undefined) ?? this.#agent,
    });
    const body = await answer.body.text();
    const headers = new Headers(Object.entries(answer.headers).map(([name, value]) => [name, String(value)]));
    // The SDK reads only the header, which is rounded up to whole seconds.
    const exactWait = answer.statusCode === 429 && /"retry_after":\s*([\d.]+)/.exec(body)?.[1];
    if (exactWait) headers.set('retry-after', exactWait);
    return new Response(body || null, { status: answer.statusCode, headers });
  };

  /** A dispatcher that asks `mayWrite` when its connection is open, in the same tick as it writes the first byte. */
  guarded(mayWrite: () => boolean): SdkDispatcher {
    const dispatcher = this.#agent.compose(
      (dispatch) => (options, handler) =>
        dispatch(options, {
          onRequestStart(controller, context) {
            if (mayWrite()) handler.onRequestStart?.(controller, context);
            else controller.abort(new Error('Another worker may have taken the channel over'));
          },
          onResponseStart: (...parts) => handler.onResponseStart?.(...parts),
          onResponseData: (...parts) => handler.onResponseData?.(...parts),
          onResponseEnd: (...parts) => handler.onResponseEnd?.(...parts),
          onResponseError: (...parts) => handler.onResponseError?.(...parts),
        }),
    );
    return dispatcher as unknown as SdkDispatcher;
  }

  async download({ url, size }: { url: string; size: number }): Promise<Uint8Array> {
    const tooLarge = new RangeError(`The attachment is larger than ${MAX_UPLOAD_BYTES} bytes`);
    if (size > MAX_UPLOAD_BYTES) throw tooLarge;
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    const { statusCode, body } = await request(url, { dispatcher: this.#agent, signal });
    if (statusCode !== 200) {
      await body.dump();
      throw new Error(`Discord answered HTTP ${statusCode} for the attachment`);
    }
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > MAX_UPLOAD_BYTES) throw tooLarge;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  /** Lets the requests in flight finish. */
  async close(): Promise<void> {
    if (!this.#agent.closed) await this.#agent.close();
  }
}

async function encode(init: SdkInit): Promise<{ headers: Record<string, string>; body?: string | Buffer }> {
  const headers = init.headers as Record<string, string>;
  if (!(init.body instanceof FormData)) return { headers, body: init.body as string | undefined };
  // Each copy of undici knows only its own FormData, and the SDK uses Node's.
  const form = new Response(init.body);
  return {
    headers: { ...headers, 'Content-Type': form.headers.get('content-type') ?? '' },
    body: Buffer.from(await form.arrayBuffer()),
  };
}
