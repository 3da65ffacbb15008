import { createHash } from 'node:crypto';
import type { Failure, FeedDocument, FetchResult, FoundFeed, Validators } from '../core/fetch.js';
import { fingerprint } from '../core/identity/fingerprint.js';
import type { Visit } from './discover.js';
import type { Parsed } from './parse-aside.js';
import type { FeedSource } from './parse/index.js';
import { Client, type Answer, type ClientOptions } from './transport/client.js';
import type { HeaderList } from './transport/connections.js';
import { withoutCredentials } from './transport/credentials.js';
import { failure } from './transport/errors.js';
import { isSuccess } from './transport/exchange.js';
import { freshForMs, isChallenge, pushLinks, statusProblem } from './transport/replies.js';

const ACCEPT_FEEDS =
  'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.8';

export interface FetcherOptions extends ClientOptions {
  parse: (source: FeedSource, isBusy: boolean) => Promise<Parsed>;
}

/** No method rejects for anything that the network does. */
export interface Fetcher {
  /** One conditional poll. A 304, or a body with the same digest, is 'unchanged' and is not parsed. */
  poll(url: string, validators: Validators): Promise<FetchResult>;
  /** Site rules, then the URL as a feed, then the page's `<link rel="alternate">`. One request when it is a feed. */
  find(url: string): Promise<FoundFeed | Failure>;
  /** A guarded GET of any small document, such as an OPML file. */
  download(url: string): Promise<{ kind: 'body'; body: Uint8Array; contentType?: string } | Failure>;
  /** A guarded form POST, for WebSub hubs and rssCloud. It follows 307 and 308 only. */
  postForm(
    url: string,
    form: Record<string, string>,
  ): Promise<{ kind: 'answer'; status: number; text: string } | Failure>;
  /** Aborts what is in flight, which then resolves as a failure, and closes connections. */
  close(): Promise<void>;
}

function conditionalHeaders({ etag, lastModified }: Validators): HeaderList {
  const headers = ['Accept', ACCEPT_FEEDS];
  if (etag) headers.push('If-None-Match', etag);
  if (lastModified) headers.push('If-Modified-Since', lastModified);
  return headers;
}

function validatorsOf({ headers, body }: Answer): Validators {
  const bodyDigest = createHash('sha256').update(body).digest('base64url');
  return { etag: headers.etag, lastModified: headers['last-modified'], bodyDigest };
}

function unchanged({ headers, movedTo }: Answer, validators: Validators): FetchResult {
  return { kind: 'unchanged', validators, freshForMs: freshForMs(headers), movedTo };
}

/** Throws when a proxy setting is unusable. */
export function createFetcher(options: FetcherOptions): Fetcher {
  const client = new Client(options);
  let discovery: Promise<typeof import('./discover.js')> | undefined;

  async function get(url: string, accept: string): Promise<Answer | Failure> {
    const answer = await client.request(url, ['Accept', accept]);
    return answer.kind === 'failed' || isSuccess(answer.status) ? answer : failure(statusProblem(answer));
  }

  async function readFeed(answer: Answer, validators: Validators): Promise<FeedDocument | Failure> {
    const { body, headers, movedTo } = answer;
    const url = withoutCredentials(answer.url);
    const source = { body, contentType: headers['content-type'], url };
    const parsed = await options.parse(source, client.isBusy());
    if (parsed.kind === 'failed') return isChallenge(answer) ? failure({ code: 'bot-challenge' }) : parsed;
    // WebSub ranks the header above the document.
    const feed = { ...parsed.feed, ...pushLinks(headers, url) };
    const prints = parsed.prints ?? feed.items.map(fingerprint);
    return { kind: 'document', feed, prints, validators, freshForMs: freshForMs(headers), movedTo };
  }

  async function visit(url: string): Promise<Visit> {
    const answer = await get(url, ACCEPT_FEEDS);
    if (answer.kind === 'failed') return { result: answer };
    return { result: await readFeed(answer, validatorsOf(answer)), answer };
  }

  return {
    async poll(url, known) {
      const answer = await client.request(url, conditionalHeaders(known));
      if (answer.kind === 'failed') return answer;
      if (answer.status === 304 && (known.etag || known.lastModified)) {
        const { etag = known.etag, 'last-modified': lastModified = known.lastModified } = answer.headers;
        return unchanged(answer, { etag, lastModified, bodyDigest: known.bodyDigest });
      }
      if (!isSuccess(answer.status)) return failure(statusProblem(answer));
      const validators = validatorsOf(answer);
      return validators.bodyDigest === known.bodyDigest ? unchanged(answer, validators) : readFeed(answer, validators);
    },

    async find(url) {
      const { discover } = await (discovery ??= import('./discover.js'));
      return discover(url, visit);
    },

    async download(url) {
      const answer = await get(url, '*/*');
      if (answer.kind === 'failed') return answer;
      return { kind: 'body', body: answer.body, contentType: answer.headers['content-type'] };
    },

    async postForm(url, form) {
      const body = new URLSearchParams(form).toString();
      const headers = ['Content-Type', 'application/x-www-form-urlencoded', 'Content-Length', String(body.length)];
      const answer = await client.request(url, headers, body);
      return answer.kind === 'failed'
        ? answer
        : { kind: 'answer', status: answer.status, text: answer.body.toString() };
    },

    close() {
      client.close();
      return Promise.resolve();
    },
  };
}
