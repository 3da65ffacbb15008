import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from '@jest/globals';
import { parseAllowList } from '../../../src/feeds/guard.js';
import { Connections } from '../../../src/feeds/transport/connections.js';
import { passCredentials } from '../../../src/feeds/transport/credentials.js';
import { proxyChooser } from '../../../src/feeds/transport/proxy.js';
import { until } from '../../support/wait.js';
import { afterTest, failed, FEED, setUp } from '../fetching.js';

const folder = mkdtempSync(join(tmpdir(), 'feedhorn-tls-'));
const [keyFile, certificateFile] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
const REQUEST = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=DNS:secure.test';
execFileSync('openssl', [...REQUEST.split(' '), '-keyout', keyFile, '-out', certificateFile], { stdio: 'ignore' });
afterAll(() => rmSync(folder, { recursive: true }));

async function listen(server: http.Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => server.close().closeAllConnections());
  return (server.address() as net.AddressInfo).port;
}

function startSecureSite() {
  const keys = { key: readFileSync(keyFile), cert: readFileSync(certificateFile) };
  return listen(https.createServer(keys, (_request, response) => response.end(FEED)));
}

/** Answers plain requests itself, and tunnels to 127.0.0.1 only. It wants the login ann:pw. */
async function startProxy() {
  const asked: string[] = [];
  const admits = ({ method, url, headers }: http.IncomingMessage) => {
    asked.push(`${method} ${url}`);
    return headers['proxy-authorization'] === `Basic ${btoa('ann:pw')}`;
  };
  const server = http.createServer((request, response) => response.writeHead(admits(request) ? 200 : 407).end(FEED));
  server.on('connect', (request, socket) => {
    if (!admits(request)) return void socket.end('HTTP/1.1 407 Login\r\n\r\n');
    const upstream = net.connect(Number(request.url?.split(':')[1]), '127.0.0.1');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(upstream).pipe(socket);
    for (const end of [socket, upstream]) end.on('error', () => [socket, upstream].forEach((each) => each.destroy()));
  });
  const host = `127.0.0.1:${await listen(server)}`;
  return { asked, host, url: `http://ann:pw@${host}` };
}

/** Node reads its trusted certificates at start, so this takes a process of its own. */
async function downloadTrusting(urls: string[], proxy: object) {
  const script = `
    import { createFetcher } from './src/feeds/fetcher.ts';
    import { parseAllowList } from './src/feeds/guard.ts';
    const fetcher = createFetcher({
      allowList: parseAllowList('127.0.0.1'),
      gate: { run: (host, request) => request(), restingUntil: async () => undefined },
      resolver: { resolve: async () => ['127.0.0.1'] },
      proxy: ${JSON.stringify(proxy)},
    });
    for (const url of ${JSON.stringify(urls)}) console.log((await fetcher.download(url)).problem?.reason ?? 'read');`;
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: certificateFile };
  const run = promisify(execFile)(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], { env });
  return (await run).stdout.trim().split('\n');
}

test('reports a certificate that nobody vouches for', async () => {
  const { fetcher } = await setUp();
  const problem = { code: 'certificate', host: 'secure.test', reason: 'DEPTH_ZERO_SELF_SIGNED_CERT' };
  expect(await fetcher.poll(`https://secure.test:${await startSecureSite()}/`, {})).toEqual(failed(problem));
});

test('a request gets no socket before the handshake has succeeded', async () => {
  const connections = new Connections({ allowList: parseAllowList('127.0.0.1') });
  afterTest(() => connections.close());
  const url = new URL(`https://127.0.0.1:${await startSecureSite()}/`);
  const request = connections.request(url, 'GET', ['Host', url.host], {}).end();
  await expect(once(request, 'socket')).rejects.toMatchObject({ code: 'DEPTH_ZERO_SELF_SIGNED_CERT' });
});

test('a handshake that hangs ends at the timeout, and its connection is closed', async () => {
  let isClosed = false;
  const server = net.createServer((socket) => socket.resume().on('close', () => (isClosed = true)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => server.close());
  const { fetcher } = await setUp({ timeoutMs: 500 });
  const url = `https://secure.test:${(server.address() as net.AddressInfo).port}/`;
  expect(await fetcher.poll(url, {})).toMatchObject(failed({ code: 'timeout' }));
  await until(() => isClosed);
});

test("blames the proxy for the proxy's own certificate", async () => {
  const { fetcher } = await setUp({ proxy: { http: `https://127.0.0.1:${await startSecureSite()}` } });
  const problem = { code: 'proxy', reason: 'DEPTH_ZERO_SELF_SIGNED_CERT' };
  expect(await fetcher.poll('http://feeds.test/', {})).toEqual(failed(problem));
});

test.each([
  ['directly', '*', 0],
  ['through a tunnel to the checked address', '', 2],
])('reads https %s, and checks the name on the certificate', async (_how, noProxy, tunnels) => {
  const [port, proxy] = [await startSecureSite(), await startProxy()];
  const urls = ['secure', 'secure', 'other'].map((name) => `https://${name}.test:${port}/`);
  const outcomes = await downloadTrusting(urls, { https: proxy.url, noProxy });
  expect(outcomes).toEqual(['read', 'read', 'ERR_TLS_CERT_ALTNAME_INVALID']);
  expect(proxy.asked).toEqual(Array(tunnels).fill(`CONNECT 127.0.0.1:${port}`));
});

test('a private proxy is used, but never for a private or unknown target', async () => {
  const { url, asked } = await startProxy();
  const { fetcher, site } = await setUp({ proxy: { http: url, https: url }, allowList: parseAllowList('*.example') });
  expect(await fetcher.poll('http://bob:pw@feeds.example/a?b', {})).toMatchObject({ kind: 'document' });
  for (const target of [site.url('/feed'), `https://${site.host}/`, 'http://inside.test/', 'https://inside.test/']) {
    expect(await fetcher.poll(target, {})).toMatchObject(failed({ code: 'private-address' }));
  }
  expect(await fetcher.poll('http://feeds.invalid/', {})).toMatchObject(failed({ code: 'dns' }));
  expect(asked).toEqual(['GET http://feeds.example/a?b']);
});

test.each(['http', 'https'])('blames the proxy that refuses or is down, for %s', async (scheme) => {
  const { host } = await startProxy();
  const { fetcher, site } = await setUp({ proxy: { [scheme]: host } });
  expect(await fetcher.poll(`${scheme}://feeds.test/`, {})).toEqual(failed({ code: 'proxy', reason: 'HTTP 407' }));
  await site.stop();
  const down = (await setUp({ proxy: { [scheme]: site.host } })).fetcher;
  expect(await down.poll(`${scheme}://feeds.test/`, {})).toEqual(failed({ code: 'proxy', reason: 'ECONNREFUSED' }));
});

test.each([
  ['a.example', true],
  ['www.a.example', true],
  ['nota.example', false],
  ['b.example', true],
  ['c.example:8443', true],
  ['c.example', false],
  ['10.1.2.3', true],
  ['[::1]', true],
])('NO_PROXY exempts %s: %s', (host, isExempt) => {
  const choose = proxyChooser({ https: 'proxy:3128', noProxy: 'A.example, .b.example,c.example:8443,10.0.0.0/8,::1' });
  expect(choose(new URL(`https://${host}`))?.host).toBe(isExempt ? undefined : 'proxy:3128');
});

test('names a proxy setting that it cannot use', () => {
  expect(() => proxyChooser({ https: 'socks5://proxy' })).toThrow('HTTPS_PROXY must be an http or https URL');
});

test('credentials go up to https and never down to http', () => {
  expect(passCredentials(new URL('http://a:b@c.example'), new URL('https://c.example')).password).toBe('b');
  expect(passCredentials(new URL('https://a:b@c.example'), new URL('http://c.example')).password).toBe('');
});

test('closes the oldest idle sockets beyond 512', async () => {
  const { fetcher } = await setUp();
  const sockets: net.Socket[] = [];
  const server = http.createServer((_request, response) => response.end());
  const port = await listen(server.on('connection', (socket) => sockets.push(socket)));
  const open = () => sockets.filter((socket) => !socket.destroyed).length;
  for (let host = 0; host < 530; host++) await fetcher.download(`http://host${host}.test:${port}/`);
  expect(open()).toBeLessThan(520);
  await fetcher.close();
  await until(() => open() === 0);
});
