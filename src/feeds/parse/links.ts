import { webUrl } from '../html/url.js';
import { MAX_URL_LENGTH } from '../limits.js';

const EVIDENT_PATH = /^(?:\.{0,2}\/|www\.)\S+$/;
const LIKELY_PATH = /^(?:[\w-]+(?:\/|\.(?:html?|php)\b)|\?\w+=)\S*$/;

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
