import { decodeText } from './decode.js';
import { readJsonFeed } from './json.js';
import { documentBase } from './links.js';
import { failure, type ParseResult } from './result.js';
import { withoutControls } from './text.js';
import { readXmlFeed } from './xml/feed.js';

export type { ParseResult } from './result.js';

export interface FeedSource {
  body: Uint8Array;
  contentType?: string;
  /** Where the body came from: the base for relative links. */
  url?: string;
}

const MAX_PREAMBLE_BYTES = 1024;

/** Reads a feed of any format. The content decides which; `contentType` only names the charset. */
export async function parseFeed({ body, contentType, url }: FeedSource): Promise<ParseResult> {
  const decoded = decodeText(withoutPreamble(body), contentType);
  const text = withoutControls(decoded.replace(/\r\n?/g, '\n')).trim();
  if (text === '') return failure('empty');
  const base = documentBase(url);
  return text.startsWith('{') ? readJsonFeed(text, base) : readXmlFeed(text, base);
}

/** Drops blank lines or a server's warning before the XML declaration, which names the encoding only at the start. */
function withoutPreamble(body: Uint8Array): Uint8Array {
  const start = Buffer.from(body.subarray(0, MAX_PREAMBLE_BYTES)).toString('latin1');
  return body.subarray(/^[^{\x80-\xff]*?(?=<\?xml\s)/.exec(start)?.[0].length ?? 0);
}
