import { webUrl } from '../html/url.js';

/** The base that a document's address gives. Its query may hold a token, which a link like `#top` would inherit. */
export function documentBase(url: string | undefined): string | undefined {
  return webUrl(url)?.replace(/[?#].*/, '');
}

/** An id that is also the item's address. A relative one is more likely a serial number than a path. */
export function permalink(id: string | undefined): string | undefined {
  return id && /^https?:\/\/\S+$/i.test(id) ? webUrl(id) : undefined;
}
