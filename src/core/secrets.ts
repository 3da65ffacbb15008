import { looksRandom } from './randomness.js';

const MASK = '***';

// No pattern takes a bare quote or half of a backslash escape, so a masked JSON text is still JSON.
const CREDENTIALS = /:\/\/(?:[^\s"\\/?#]|\\["\\])*@/g;
/** A password that was pasted unescaped, with `/`, `?` or `#` in it. */
const RAW_CREDENTIALS = /:\/\/[^\s"\\/?#:@[]*:(?:[^\s"\\@]|\\["\\]){1,256}@/g;
/** What matches that too, but is a host with its port. */
const HOST_AND_PORT = [
  /^:\/\/[^:]*:\d+[,;|)>]/,
  /^:\/\/(?:[^:]*\.[^:]*|localhost):(?:80|443|\d{4,5})[/?#]/,
  // The `@` starts a part of the path, as in `/@user`, or stands in a query value.
  /^:\/\/[^:]*:\d+(?=[/?#]).*(?:\/|[?&][\w.-]+=.*)@$/,
];
const NAMELESS_PARAMETER = /([?&])([\w%+/.~-]{16,}={0,2})(?![\w%+/.~=-])/g;
const PARAMETER = /([?&;#])([\w.%[\]-]{1,64})=([^\s"\\?&;#<>|]+)/g;

const SECRET_NAME =
  /token|secret|passw|passkey|credential|signature|session|auth(?!or(?!i[sz]))|key(?!word)|(?:^|[^a-z])(?:pass|pwd?|sig|sid|jwt|hmac|hash)(?![a-z])/i;
/** Their values may be long and random, and tell one feed from another. */
const PUBLIC_NAME = /^(?:channel_id|playlist_id|list|q|query|search|search_query|tags?|category)$/i;
const ENCODED_PARAMETER_NAME = /(?<=%3F|%26)[\w.-]{1,64}(?=%3D)/gi;

/** Each pattern's first group stays, and the rest is a secret. */
const PLATFORM_SECRETS = [
  /(xox[a-z]-|xapp-)[\w-]{4,}/g,
  /(^|[^\w\\-]|\\[nrt])[\w-]{23,40}\.[\w-]{6,7}\.[\w-]{27,}/g,
  /(\/(?:webhooks|interactions)\/\d+\/)[\w.%-]+/g,
  /(hooks\.slack(?:-gov)?\.com\/\w+\/)[\w/%-]+/g,
];

function isSecret(name: string, value: string): boolean {
  if (PUBLIC_NAME.test(name)) return false;
  const names = [name, ...(value.match(ENCODED_PARAMETER_NAME) ?? [])];
  return names.some((each) => SECRET_NAME.test(each)) || looksRandom(value);
}

/** Hides a URL's credentials and its token-like query values. */
export function maskUrl(url: string): string {
  return url
    .replace(RAW_CREDENTIALS, (found) =>
      HOST_AND_PORT.some((form) => form.test(found)) ? `:${maskUrl(found.slice(1))}` : `://${MASK}@`,
    )
    .replace(CREDENTIALS, `://${MASK}@`)
    .replace(NAMELESS_PARAMETER, (parameter, separator: string, value: string) =>
      looksRandom(value) ? `${separator}${MASK}` : parameter,
    )
    .replace(PARAMETER, (parameter, separator: string, name: string, value: string) =>
      isSecret(name, value) ? `${separator}${name}=${MASK}` : parameter,
    );
}

/** Masks every URL in `text`, and the tokens and reply addresses of Discord and Slack. */
export function maskSecrets(text: string): string {
  return PLATFORM_SECRETS.reduce((masked, pattern) => masked.replace(pattern, `$1${MASK}`), maskUrl(text));
}

/** Private podcast and newsletter feeds keep their token in the path, so each part of it is judged as a query value. */
export function holdsSecret(url: string): boolean {
  const segments = (URL.parse(url)?.pathname ?? '').split('/');
  return [url, ...segments.map((segment) => `?part=${segment}`)].some((text) => maskUrl(text) !== text);
}
