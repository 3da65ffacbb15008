import type { Failure, FeedProblem, HostGate } from '../../core/fetch.js';
import { SECOND_MS } from '../../core/time.js';
import { VERSION } from '../../version.js';
import { resolveUrl } from '../address.js';
import { FETCH_TIMEOUT_MS, MAX_REDIRECTS } from '../limits.js';
import { Connections, type ConnectionOptions, type HeaderList } from './connections.js';
import { basicAuthorization, passCredentials } from './credentials.js';
import { ACCEPT_ENCODING, decompress } from './decompress.js';
import { failure } from './errors.js';
import { Exchange, isSuccess, type Question, type Reply } from './exchange.js';
import { restMs } from './replies.js';

const USER_AGENT = `Feedhorn/${VERSION}`;
const GET_REDIRECTS = [301, 302, 303, 307, 308];
const POST_REDIRECTS = [307, 308];
const PERMANENT_REDIRECTS = [301, 308];
const BUSY_FROM_REQUESTS = 32;
const BUSY_FOR_MS = 2 * SECOND_MS;

export interface ClientOptions extends ConnectionOptions {
  gate: HostGate;
  timeoutMs?: number;
}

/** The last reply of a chain of redirects, decompressed. */
export interface Answer extends Reply {
  url: URL;
  /** Where the permanent redirects at the start of the chain led. */
  movedTo?: string;
  /** Whether no temporary redirect led here, so that the reply speaks for the address that was asked. */
  isPermanent: boolean;
}

/** The time that a fetch has left. It runs only while a request is out. */
interface Budget {
  remainingMs: number;
}

function closedProblem({ hostname }: URL): FeedProblem {
  return { code: 'connection', host: hostname, reason: 'ABORTED' };
}

function allHeaders(url: URL, particular: HeaderList): HeaderList {
  const headers = ['Host', url.host, 'User-Agent', USER_AGENT, 'Accept-Encoding', ACCEPT_ENCODING, ...particular];
  const authorization = basicAuthorization(url);
  if (authorization) headers.push('Authorization', authorization);
  return headers;
}

function redirectTarget(from: URL, location: string): URL | Failure {
  // Node reads headers as Latin-1, but a server that leaves a path unescaped sends UTF-8.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = resolveUrl(escaped, from.href);
  return target instanceof URL ? passCredentials(from, target) : target;
}

async function decompressed(reply: Reply): Promise<Buffer | Failure> {
  const encoding = reply.headers['content-encoding'];
  if (encoding === undefined) return reply.body;
  const body = await decompress(reply.body, encoding);
  return 'kind' in body && !isSuccess(reply.status) ? reply.body : body;
}

/** HTTP within the limits and each host's manners. */
export class Client {
  readonly #connections: Connections;
  readonly #gate: HostGate;
  readonly #timeoutMs: number;
  readonly #inFlight = new Set<Exchange>();
  #busyUntil = 0;
  #isClosed = false;

  constructor(options: ClientOptions) {
    this.#connections = new Connections(options);
    this.#gate = options.gate;
    this.#timeoutMs = options.timeoutMs ?? FETCH_TIMEOUT_MS;
  }

  /** Whether many requests were under way at once just now. */
  isBusy(): boolean {
    return performance.now() < this.#busyUntil;
  }

  /** A GET, or with a `body` a POST. */
  async request(address: string, headers: HeaderList, body?: string): Promise<Answer | Failure> {
    const budget = { remainingMs: this.#timeoutMs };
    const followed = body === undefined ? GET_REDIRECTS : POST_REDIRECTS;
    let url = resolveUrl(address);
    let movedTo: string | undefined;
    let isPermanent = true;
    for (let redirects = 0; url instanceof URL; redirects++) {
      if (redirects > MAX_REDIRECTS) return failure({ code: 'too-many-redirects', limit: MAX_REDIRECTS });
      if (redirects > 0 && isPermanent) movedTo = url.href === address ? undefined : url.href;
      const reply = await this.#askPolitely({ url, headers: allHeaders(url, headers), body }, budget);
      if (reply.kind === 'failed') return reply;
      const { location } = reply.headers;
      if (!location || !followed.includes(reply.status)) {
        const content = reply.body.length === 0 ? reply.body : await decompressed(reply);
        if (!Buffer.isBuffer(content)) return content;
        return {
          kind: 'reply',
          status: reply.status,
          headers: reply.headers,
          body: content,
          url,
          movedTo,
          isPermanent,
        };
      }
      isPermanent &&= PERMANENT_REDIRECTS.includes(reply.status);
      url = redirectTarget(url, location);
    }
    return url;
  }

  close(): void {
    this.#isClosed = true;
    for (const exchange of this.#inFlight) exchange.abort(closedProblem(exchange.question.url));
    this.#connections.close();
  }

  async #refusal(url: URL): Promise<Failure | undefined> {
    if (this.#isClosed) return failure(closedProblem(url));
    const until = await this.#gate.restingUntil(url.host);
    return until === undefined ? undefined : failure({ code: 'rate-limited', host: url.host, until });
  }

  async #askPolitely(question: Question, budget: Budget): Promise<Reply | Failure> {
    const { url } = question;
    const refusal = await this.#refusal(url);
    if (refusal) return refusal;
    const queuedAt = Date.now();
    return this.#gate.run(url.host, async () => {
      // A request that was ahead in the queue may have been told to rest.
      const lateRefusal = Date.now() === queuedAt ? undefined : await this.#refusal(url);
      const reply = lateRefusal ?? (await this.#ask(question, budget));
      const askedMs = reply.kind === 'reply' ? restMs(reply) : undefined;
      if (askedMs === undefined) return reply;
      const until = Date.now() + askedMs;
      await this.#gate.rest(url.host, until);
      return failure({ code: 'rate-limited', host: url.host, until });
    });
  }

  async #ask(question: Question, budget: Budget): Promise<Reply | Failure> {
    if (this.#isClosed) return failure(closedProblem(question.url));
    const startedAt = performance.now();
    const exchange = new Exchange(this.#connections, question);
    const timer = setTimeout(
      () => exchange.abort({ code: 'timeout', seconds: this.#timeoutMs / SECOND_MS }),
      Math.max(1, Math.ceil(budget.remainingMs)),
    );
    this.#inFlight.add(exchange);
    if (this.#inFlight.size >= BUSY_FROM_REQUESTS) this.#busyUntil = startedAt + BUSY_FOR_MS;
    const outcome = await exchange.outcome;
    this.#inFlight.delete(exchange);
    clearTimeout(timer);
    budget.remainingMs -= performance.now() - startedAt;
    return outcome;
  }
}
