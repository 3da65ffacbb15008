export const MAX_URL_LENGTH = 2048;
/** What browsers let pass and RFC 3986 does not. */
const NOT_IN_URI = /[[\]{}^]|%(?![\da-f]{2})|#(?<=#[^#]*#)/gi;

/** An http(s) address with nothing in it that could end a link early. */
export function webUrl(url: string | undefined): string | undefined {
  if (!url || !/^\s*https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const ascii = /^https?:\/\/[!-~]+$/.test(url) ? url : new URL(url).href;
  return ascii.replace(/[<>"`\\| ]/g, encodeURIComponent);
}

/** An address that Discord takes in a field of an embed, where one that it dislikes fails the whole message. */
export function fieldUrl(url: string | undefined): string | undefined {
  const address = webUrl(url)?.replace(NOT_IN_URI, encodeURIComponent);
  if (!address || address.length > MAX_URL_LENGTH || !URL.canParse(address)) return undefined;
  return /^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z\d-]+$/.test(new URL(address).hostname) ? address : undefined;
}
