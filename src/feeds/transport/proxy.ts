import http from 'node:http';
import https from 'node:https';
import { isIP, type Socket } from 'node:net';
import { bareHost, isInRange, parseRange } from '../guard.js';
import { basicAuthorization } from './credentials.js';
import { errorCode, ProblemError } from './errors.js';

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

/** Gives the function that names the proxy for a URL. Throws when a proxy's own address is unusable. */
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

/** Asks `proxy` for a raw connection to `host`. */
export function openTunnel(proxy: URL, host: string, port: number, signal: AbortSignal): Promise<Socket> {
  const authority = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
  const proxyHost = bareHost(proxy.hostname);
  return new Promise((resolve, reject) => {
    (proxy.protocol === 'https:' ? https : http)
      .request({
        method: 'CONNECT',
        host: proxyHost,
        port: portOf(proxy),
        // Node would otherwise check the proxy's certificate against the Host header.
        servername: isIP(proxyHost) === 0 ? proxyHost : '',
        path: authority,
        headers: { host: authority, ...proxyHeaders(proxy) },
        agent: false,
        signal,
      })
      .on('connect', ({ statusCode = 0 }, socket) => {
        if (statusCode >= 200 && statusCode < 300) {
          resolve(socket);
        } else {
          socket.destroy();
          reject(proxyError(`HTTP ${statusCode}`));
        }
      })
      .on('error', (error) => reject(proxyError(errorCode(error))))
      .end();
  });
}
