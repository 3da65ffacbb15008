import { createRequire } from 'node:module';
import type * as Tldts from 'tldts';
import { webUrl } from '../html/url.js';
import { MAX_URL_LENGTH } from '../limits.js';

const EVIDENT_PATH = /^(?:\.{0,2}\/|www\.)\S+$/;
const LIKELY_PATH = /^(?:[\w-]+(?:\/|\.(?:html?|php)\b)|\?\w+=)\S*$/;
const LEADING_HOST = /^([\p{L}\d][\p{L}\d.-]{0,200}\.\p{L}{2,24})(?::\d+)?(?:(\/)|$|[?#])/u;
/** Top-level domains that, with no path after them, are more likely a file's extension. */
const FILE_EXTENSION = /\.(?:ai|cc|do|java|md|mov|pl|pm|ps|py|rs|sh|so|zip)$/i;

let tldts: typeof Tldts | undefined;

/** The address in one of a feed's own fields, where `example.org/post` is a site that lacks its scheme, not a path. */
export function feedUrl(written: string | undefined, base?: string): string | undefined {
  const [, host, slash] = LEADING_HOST.exec(written ?? '') ?? [];
  if (!host || host.startsWith('www.') || (!slash && FILE_EXTENSION.test(host))) return webUrl(written, base);
  // The list of domains takes 50 ms to import, and few feeds need it.
  tldts ??= createRequire(import.meta.url)('tldts') as typeof Tldts;
  if (!tldts.parse(host).isIcann) return webUrl(written, base);
  const home = URL.parse(base ?? '');
  return webUrl(`${home?.hostname === host ? home.protocol : 'https:'}//${written ?? ''}`);
}

/** Every link under a base repeats it, so a base of any length would cost its length times their number. */
export function asBase(url: string | undefined): string | undefined {
  return url !== undefined && url.length <= MAX_URL_LENGTH ? url : undefined;
}

/** The base that a document's address gives. Its query may hold a token, which a link like `#top` would inherit. */
export function documentBase(url: string | undefined): string | undefined {
  return webUrl(url)?.replace(/[?#].*/, '');
}

/** An id that is also the item's address. A relative one is more likely a serial number than a path. */
export function permalink(id: string | undefined): string | undefined {
  return id && /^https?:\/\/\S+$/i.test(id) ? webUrl(id) : undefined;
}

/** The address in a relative `guid`. Publishers call serial numbers permalinks too, so it must look like a path. */
export function relativePermalink(guid: string, isDeclared: boolean, base: string | undefined): string | undefined {
  return EVIDENT_PATH.test(guid) || (isDeclared && LIKELY_PATH.test(guid)) ? webUrl(guid, base) : undefined;
}
