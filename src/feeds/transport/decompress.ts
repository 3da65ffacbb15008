import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Failure } from '../../core/fetch.js';
import { MAX_BODY_BYTES, TOO_LARGE } from '../limits.js';
import { errorCode, failure } from './errors.js';

export const ACCEPT_ENCODING = 'gzip, br, deflate';

const OPTIONS = { maxOutputLength: MAX_BODY_BYTES, chunkSize: 64 * 1024 };
const ZLIB_DEFLATE_METHOD = 8;
const gunzip = promisify(zlib.gunzip);
const brotli = promisify(zlib.brotliDecompress);
const inflate = promisify(zlib.inflate);
const inflateRaw = promisify(zlib.inflateRaw);

function decode(body: Buffer, coding: string): Promise<Buffer> {
  if (coding === 'br') return brotli(body, OPTIONS);
  if (coding === 'gzip') return gunzip(body, OPTIONS);
  // Servers send "deflate" both with its zlib header and without.
  return (body.readUInt8() & 0x0f) === ZLIB_DEFLATE_METHOD ? inflate(body, OPTIONS) : inflateRaw(body, OPTIONS);
}

/** Undoes `Content-Encoding`. Values that name no compression, such as `identity` or `UTF-8`, are passed over. */
export async function decompress(body: Buffer, contentEncoding: string): Promise<Buffer | Failure> {
  const codings = contentEncoding.toLowerCase().match(/\b(?:gzip|br|deflate|zstd|compress)\b/g) ?? [];
  if (codings.length > 2 || codings.some((coding) => !ACCEPT_ENCODING.includes(coding))) {
    return failure({ code: 'bad-compression' });
  }
  try {
    let decoded = body;
    for (const coding of codings.toReversed()) decoded = await decode(decoded, coding);
    return decoded;
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ERR_BUFFER_TOO_LARGE') return failure(TOO_LARGE);
    return failure({ code: code === 'Z_BUF_ERROR' ? 'cut-off' : 'bad-compression' });
  }
}
