import { request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';
import { bareHost, isInRange, parseRange } from '../guard.js';
import { basicAuthorization } from './credentials.js';
import { errorCode, ProblemError } from './errors.js';

/** These follow RFC 9112 §3.2.2, and replace a forwarded request's Host header with the host of its URL. */
const REPLACES_HOST = /squid|tinyproxy/i;
const OUTER_DOTS = /^\*?\.|\.(?=:|$)/g;

/** A proxy is a whole http or https URL. */
export interface ProxySettings {
  http?: string;
  https?: string;
  noProxy?: string;
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

/** Gives the function that names the proxy for a URL. A process has one set of proxy settings. */
export function proxyChooser({ http = '', https = '', noProxy = '' }: ProxySettings): (url: URL) => URL | undefined {
  if (!http && !https) return () => undefined;
  // As in curl, a name includes its subdomains and a range its addresses. The library knows neither rule.
  const entries = noProxy.match(/[^\s,]+/g) ?? [];
  const names = entries.map((entry) => entry.replace(OUTER_DOTS, '')).flatMap((name) => [name, `.${name}`]);
  const ranges = entries.map(parseRange).filter((range) => range !== undefined);
  // It reads the environment, which lacks what `.env` sets. ALL_PROXY is left out, as it often names a SOCKS proxy.
  for (const [name, value] of Object.entries({ http, https, no: names.join(), all: '' })) {
    process.env[`${name}_proxy`] = process.env[`${name.toUpperCase()}_PROXY`] = value;
  }
  return ({ hostname, origin }) => {
    const isInRanges = ranges.some((range) => isInRange(bareHost(hostname), range));
    return isInRanges ? undefined : (URL.parse(getProxyForUrl(origin.replace(OUTER_DOTS, ''))) ?? undefined);
  };
}

export function proxyHeaders(proxy: URL): Record<string, string> {
  const authorization = basicAuthorization(proxy);
  return authorization ? { 'proxy-authorization': authorization } : {};
}

export function proxyError(reason: string): ProblemError {
  return new ProblemError({ code: 'proxy', reason });
}

export function authorityOf(host: string, port: number): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
}

/** `mayForward`: the proxy can be asked instead to forward a plain request to the same address. */
type Tunnel = { kind: 'open' } | { kind: 'refused'; reason: string; mayForward: boolean };

/** Asks `proxy`, at the other end of `socket`, to make that a raw connection to `authority`. */
export function openTunnel(socket: Socket, proxy: URL, authority: string, signal: AbortSignal): Promise<Tunnel> {
  const headers = { host: authority, ...proxyHeaders(proxy) };
  return new Promise((resolve) => {
    request({ method: 'CONNECT', path: authority, headers, createConnection: () => socket, signal })
      .on('connect', ({ statusCode: status = 0, headers: { server } }) => {
        if (status >= 200 && status < 300) {
          resolve({ kind: 'open' });
          return;
        }
        socket.destroy();
        const reason = status === 403 ? `HTTP 403, CONNECT ${authority}` : `HTTP ${status}`;
        const isUnsupported = [400, 403, 404, 405, 501].includes(status);
        resolve({ kind: 'refused', reason, mayForward: isUnsupported && !REPLACES_HOST.test(String(server)) });
      })
      .on('error', (error) => resolve({ kind: 'refused', reason: errorCode(error), mayForward: true }))
      .end();
  });
}

/** Makes a request into one that `proxy` forwards to `origin`. */
export function forwarding(proxy: URL, origin: string): (head: string) => string {
  const headers = Object.entries(proxyHeaders(proxy)).map(([name, value]) => `${name}: ${value}\r\n`);
  return (head) => head.replace(' ', () => ` ${origin}`).replace('\r\n', () => `\r\n${headers.join('')}`);
}
