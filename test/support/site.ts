import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface SiteRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  time: number;
}

export interface Site {
  /** As in `URL.host`: `127.0.0.1:<port>`. */
  host: string;
  url(path?: string): string;
  /** A body is served with an ETag, and a match gets 304. A path without a query answers every query. */
  serve(path: string, bodyOrHandler: string | Uint8Array | Handler): void;
  requests: SiteRequest[];
  stop(): Promise<void>;
}

function serveBody(body: string | Uint8Array): Handler {
  const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
  return (request, response) => {
    if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
    else response.writeHead(200, { etag, 'content-length': Buffer.byteLength(body) }).end(body);
  };
}

/** A web site on 127.0.0.1. What it does not serve is 404. */
export async function startSite(): Promise<Site> {
  const handlers = new Map<string, Handler>();
  const requests: SiteRequest[] = [];
  const server = createServer((request, response) => {
    const { method = 'GET', url: path = '/', headers } = request;
    requests.push({ method, path, headers, time: Date.now() });
    const handler = handlers.get(path) ?? handlers.get(path.replace(/\?.*/, ''));
    if (handler) handler(request, response);
    else response.writeHead(404).end('Not found');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    requests,
    url: (path = '/') => `http://${host}${path}`,
    serve(path, bodyOrHandler) {
      handlers.set(path, typeof bodyOrHandler === 'function' ? bodyOrHandler : serveBody(bodyOrHandler));
    },
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

export interface RssItem {
  guid?: string;
  title?: string;
  link?: string;
  description?: string;
  date?: Date | number;
  author?: string;
  categories?: string[];
  /** Raw XML. */
  extra?: string;
}

function element(name: string, text: string | undefined, attributes = '') {
  if (text === undefined) return '';
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `<${name}${attributes}>${escaped}</${name}>`;
}

function itemXml(item: RssItem) {
  return [
    '<item>',
    element('guid', item.guid, ' isPermaLink="false"'),
    element('title', item.title),
    element('link', item.link),
    element('description', item.description),
    element('pubDate', item.date === undefined ? undefined : new Date(item.date).toUTCString()),
    element('author', item.author),
    ...(item.categories ?? []).map((category) => element('category', category)),
    item.extra ?? '',
    '</item>',
  ].join('');
}

/** An RSS 2.0 document with the items in the order given. */
export function rss(items: RssItem[], channel: { title?: string; link?: string; extra?: string } = {}) {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<rss version="2.0"><channel>',
    element('title', channel.title ?? 'Test feed'),
    element('link', channel.link ?? 'https://example.org/'),
    element('description', 'A feed for tests'),
    channel.extra ?? '',
    ...items.map(itemXml),
    '</channel></rss>',
  ].join('\n');
}
