import http from 'node:http';
import { isIP, type Socket } from 'node:net';
import { bareHost, isInRange, parseRange } from '../guard.js';
import { basicAuthorization } from './credentials.js';
import { errorCode, ProblemError } from './errors.js';

/** These follow RFC 9112 §3.2.2, and replace a forwarded request's Host header with the host of its URL. */
const REPLACES_HOST = /squid|tinyproxy/i;

export interface ProxySettings {
  http?: string;
  https?: string;
  noProxy?: string;
}

function parseProxy(name: string, text: string | undefined): URL | undefined {
  const typed = text?.trim();
  if (!typed) return undefined;
  const url = URL.parse(typed.includes('://') ? typed : `http://${typed}`);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new Error(`${name} must be an http or https URL, such as http://proxy.example.org:3128`);
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

function parseExemption(entry: string): (url: URL) => boolean {
  if (entry === '*') return () => true;
  const [, host = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const range = parseRange(host);
  const suffix = `.${bareHost(host).replace(/^\*?\./, '')}`;
  return (url) => {
    if (port !== undefined && Number(port) !== portOf(url)) return false;
    const hostname = bareHost(url.hostname);
    return range ? isInRange(hostname, range) : `.${hostname}`.endsWith(suffix);
  };
}

/**
 * Gives the function that names the proxy for a URL, and throws when a proxy's own address is unusable. NO_PROXY is
 * read as curl reads it: undici knows no ranges, and proxy-from-env neither ranges nor a plain name's subdomains.
 */
export function proxyChooser(settings: ProxySettings): (url: URL) => URL | undefined {
  const plain = parseProxy('HTTP_PROXY', settings.http);
  const secure = parseProxy('HTTPS_PROXY', settings.https);
  const exemptions = (settings.noProxy?.toLowerCase().match(/[^\s,]+/g) ?? []).map(parseExemption);
  return (url) => {
    const proxy = url.protocol === 'https:' ? secure : plain;
    return proxy && !exemptions.some((isExempt) => isExempt(url)) ? proxy : undefined;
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
    http
      .request({ method: 'CONNECT', path: authority, headers, createConnection: () => socket, signal })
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
export function forwarding(proxy: URL, origin: string): (request: string) => string {
  const headers = Object.entries(proxyHeaders(proxy)).map(([name, value]) => `${name}: ${value}\r\n`);
  return (request) => request.replace(' ', () => ` ${origin}`).replace('\r\n', () => `\r\n${headers.join('')}`);
}
