import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isTopic } from '../relay/push/verify.js';
import type { Registration } from '../store/queries/pushes.js';

/** A hub sends the feed's content, which is hashed as it arrives and never kept. A cloud sends one address. */
const MAX_HUB_BYTES = 5 * 1024 * 1024;
const MAX_CLOUD_BYTES = 16 * 1024;
const SIGNATURE = /^(sha(?:1|256|384|512))=([\da-f]+)$/i;

type Verdict = 'genuine' | 'not-genuine' | 'too-large';

/** False if the body is longer than `maxBytes`. */
async function readBody(request: IncomingMessage, maxBytes: number, take: (chunk: Buffer) => void): Promise<boolean> {
  if (Number(request.headers['content-length']) > maxBytes) return false;
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) return false;
    take(chunk);
  }
  return true;
}

async function judgeSigned(request: IncomingMessage, { secret }: Registration): Promise<Verdict> {
  const [, algorithm = 'sha1', signature = ''] = SIGNATURE.exec(String(request.headers['x-hub-signature'])) ?? [];
  const hmac = createHmac(algorithm, secret);
  if (!(await readBody(request, MAX_HUB_BYTES, (chunk) => hmac.update(chunk)))) return 'too-large';
  const [given, expected] = [Buffer.from(signature, 'hex'), hmac.digest()];
  return given.length === expected.length && timingSafeEqual(given, expected) ? 'genuine' : 'not-genuine';
}

/** A cloud signs nothing, so its proof is that it knows the callback. Its test call looks like any other. */
async function judgeUnsigned(request: IncomingMessage, registration: Registration): Promise<Verdict> {
  const chunks: Buffer[] = [];
  if (!(await readBody(request, MAX_CLOUD_BYTES, (chunk) => chunks.push(chunk)))) return 'too-large';
  const url = new URLSearchParams(Buffer.concat(chunks).toString()).get('url');
  return url === null || isTopic(registration, url) ? 'genuine' : 'not-genuine';
}

export function judgeNotification(request: IncomingMessage, registration: Registration): Promise<Verdict> {
  return (registration.offer.protocol === 'websub' ? judgeSigned : judgeUnsigned)(request, registration);
}
