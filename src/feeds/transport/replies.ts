import type { IncomingHttpHeaders } from 'node:http';
import type { FeedProblem } from '../../core/fetch.js';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../core/time.js';
import { resolveUrl } from '../address.js';
import type { Reply } from './exchange.js';

const DEFAULT_REST_MS = 5 * MINUTE_MS;
const CHALLENGE_HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated', 'sg-captcha'];
/** Marks of the challenge pages of Cloudflare, Anubis, DataDome, Imperva, HUMAN, SiteGround, Sucuri and DDoS-Guard. */
const CHALLENGE_PAGE =
  /_cf_chl_opt|cf-browser-verification|<title>(?:Just a moment|Attention Required! \| Cloudflare|DDoS-Guard)|anubis_challenge|captcha-delivery\.com|Incapsula incident|px-captcha|\/sgcaptcha\/|sucuri_cloudproxy_js/i;
const CHALLENGE_SEARCH_BYTES = 64 * 1024;

function parseHttpDate(text: string | undefined): number {
  // Date.parse finds a date in almost anything, and reads the old form without a zone as local time.
  if (text === undefined || !/\d:\d\d/.test(text)) return NaN;
  return Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
}

/** How far ahead a date lies, by the server's own clock. */
function msUntil(date: string, headers: IncomingHttpHeaders): number {
  return parseHttpDate(date) - (parseHttpDate(headers.date) || Date.now());
}

export function freshForMs(headers: IncomingHttpHeaders): number | undefined {
  const { 'cache-control': cacheControl = '', expires, age } = headers;
  const maxAge = /(?:^|[\s,;])max-age="?(\d{1,10})/i.exec(cacheControl)?.[1];
  if (maxAge !== undefined) return Math.max(0, Number(maxAge) - Math.max(0, Number(age) || 0)) * SECOND_MS;
  return expires === undefined ? undefined : Math.max(0, msUntil(expires, headers) || 0);
}

/** How long the host wants to be left alone, if the reply says that it does. */
export function restMs({ status, headers }: Reply): number | undefined {
  if (status !== 429 && status !== 503) return undefined;
  const retryAfter = headers['retry-after'] ?? '';
  const askedMs = /^\d+(?:\.\d+)?$/.test(retryAfter) ? Number(retryAfter) * SECOND_MS : msUntil(retryAfter, headers);
  if (Number.isNaN(askedMs)) return status === 429 ? DEFAULT_REST_MS : undefined;
  return Math.min(Math.max(Math.ceil(askedMs), SECOND_MS), DAY_MS);
}

/** The WebSub addresses in a `Link` header. */
export function pushLinks({ link }: IncomingHttpHeaders, base: string): { hub?: string; self?: string } {
  const links: { hub?: string; self?: string } = {};
  for (const [, target = '', parameters = ''] of String(link ?? '').matchAll(/<([^<>]*)>([^<]*)/g)) {
    const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))/i.exec(parameters) ?? [];
    for (const relation of (quoted ?? bare ?? '').toLowerCase().split(' ')) {
      if (relation !== 'hub' && relation !== 'self') continue;
      const url = resolveUrl(target, base);
      if (url instanceof URL) links[relation] ??= url.href;
    }
  }
  return links;
}

/** For a reply that is known to hold no feed, since a feed may well quote these marks. */
export function isChallenge({ headers, body }: Reply): boolean {
  return (
    CHALLENGE_HEADERS.some((name) => name in headers) ||
    CHALLENGE_PAGE.test(body.toString('latin1', 0, CHALLENGE_SEARCH_BYTES))
  );
}

/** What is wrong with a reply whose status is no success. */
export function statusProblem(reply: Reply & { isPermanent: boolean }): FeedProblem {
  const { status } = reply;
  if (isChallenge(reply)) return { code: 'bot-challenge' };
  if (status === 401 || status === 403) return { code: 'unauthorized', status };
  if (status === 404) return { code: 'not-found' };
  if (status === 407) return { code: 'proxy', reason: `HTTP ${status}` };
  return status === 410 && reply.isPermanent ? { code: 'gone' } : { code: 'http', status };
}
