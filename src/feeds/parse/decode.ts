import { decodeBuffer } from 'encoding-sniffer';

export function decodeText(body: Uint8Array, contentType?: string): string {
  return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1],
    defaultEncoding: 'utf-8',
  });
}
