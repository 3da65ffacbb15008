import { decodeBuffer } from 'encoding-sniffer';
import type { Failure } from '../../core/fetch.js';
import { failure } from './result.js';

/** `maxBytes` is how far into `body` a declaration or a `<meta charset>` counts. */
export function decodeText(body: Uint8Array, contentType?: string, maxBytes?: number): string | Failure {
  try {
    return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
      transportLayerEncodingLabel: /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1],
      defaultEncoding: 'utf-8',
      maxBytes,
    });
  } catch (error) {
    // The Encoding Standard knows the names of ISO-2022-KR, ISO-2022-CN and HZ, and forbids decoding them.
    if (error instanceof RangeError) return failure('unsupported-encoding');
    throw error;
  }
}
