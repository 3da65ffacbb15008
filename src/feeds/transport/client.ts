import type { Failure, Waiting } from '../../core/fetch.js';
import { VERSION } from '../../version.js';
import { resolveUrl } from '../address.js';
import { MAX_REDIRECTS } from '../limits.js';
import { LARGE_BYTES } from '../threads.js';
import type { HeaderList } from './connections.js';
import { basicAuthorization, keepsSecrets, passCredentials, sharesSecrets } from './credentials.js';
import { ACCEPT_ENCODING } from './decompress.js';
import { failure } from './errors.js';
import type { Reply } from './exchange.js';
import type { Chain, Sender, Session } from './sender.js';

const USER_AGENT = `Feedhorn/${VERSION}`;
const GET_REDIRECTS = [301, 302, 303, 307, 308];
const POST_REDIRECTS = [307, 308];
const PERMANENT_REDIRECTS = [301, 308];

/** The last reply of a chain of redirects, decompressed. */
export interface Answer extends Reply {
  url: URL;
  /** Where the permanent redirects at the start of the chain led. */
  movedTo?: string;
  /** Whether no temporary redirect led here, so that the reply speaks for the address that was asked. */
  isPermanent: boolean;
  slowMs?: number;
  spacingMs?: number;
}

export interface Ask {
  headers: HeaderList;
  /** The user's `Name: value`. It replaces a header of that name, until a redirect leaves the host. */
  secretHeader?: string;
  /** Makes the request a POST. */
  body?: string;
  maxBytes?: number;
}

function withHeader(headers: HeaderList, line: string): HeaderList {
  const colon = line.indexOf(':');
  const name = line.slice(0, colon).trim();
  const others = headers.filter((_, index) => headers[index - (index % 2)]?.toLowerCase() !== name.toLowerCase());
  // Node writes headers as Latin-1.
  return [...others, name, Buffer.from(line.slice(colon + 1).trim()).toString('latin1')];
}

function allHeaders(url: URL, particular: HeaderList, secretHeader: string | undefined): HeaderList {
  const headers = ['Host', url.host, 'User-Agent', USER_AGENT, 'Accept-Encoding', ACCEPT_ENCODING, ...particular];
  const authorization = basicAuthorization(url);
  if (authorization) headers.push('Authorization', authorization);
  return secretHeader ? withHeader(headers, secretHeader) : headers;
}

function redirectTarget(from: URL, location: string): URL | Failure {
  // Node reads headers as Latin-1, but a server that leaves a path unescaped sends UTF-8.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = resolveUrl(escaped, from.href);
  return target instanceof URL ? passCredentials(from, target) : target;
}

/** A GET, or with a `body` a POST, with its redirects followed. */
export async function request(
  sender: Sender,
  address: string,
  ask: Ask,
  session: Session,
): Promise<Answer | Failure | Waiting> {
  const { headers, body, maxBytes } = ask;
  const { memory } = session;
  const heldBytes = memory.bytes;
  const makeRoom = (bytes: number): boolean => bytes <= LARGE_BYTES || memory.tryGrow(heldBytes + bytes);
  const chain: Chain = { session, remainingMs: sender.timeoutMs, makeRoom };
  const followed = body === undefined ? GET_REDIRECTS : POST_REDIRECTS;
  let url = resolveUrl(address);
  let movedTo: string | undefined;
  let isPermanent = true;
  let { secretHeader } = ask;
  for (let redirects = 0; url instanceof URL; redirects++) {
    if (redirects > MAX_REDIRECTS) return failure({ code: 'too-many-redirects', limit: MAX_REDIRECTS });
    if (redirects > 0 && isPermanent && !ask.secretHeader)
      movedTo = url.href !== address && keepsSecrets(address, url.href) ? url.href : undefined;
    const reply = await sender.send({ url, headers: allHeaders(url, headers, secretHeader), body, maxBytes }, chain);
    if (reply.kind !== 'reply') return reply;
    const { status, headers: received, body: content } = reply;
    if (!received.location || !followed.includes(status)) {
      const { slowMs, spacingMs } = chain;
      return { kind: 'reply', status, headers: received, body: content, url, movedTo, isPermanent, slowMs, spacingMs };
    }
    isPermanent &&= PERMANENT_REDIRECTS.includes(status);
    const target = redirectTarget(url, received.location);
    if (target instanceof URL && !sharesSecrets(url, target)) secretHeader = undefined;
    url = target;
  }
  return url;
}
