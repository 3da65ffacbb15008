import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { isIP, type AddressInfo } from 'node:net';
import { pipeline, type Duplex } from 'node:stream';
import { connect } from 'node:tls';
import type { Log } from '../../core/log.js';
import { bareHost } from '../../feeds/guard.js';
import { openTunnel, portOf } from '../../feeds/transport/proxy.js';
import type { Transport } from '../transport.js';
import { reasonOf } from './api.js';

/**
 * Takes the gateway through a proxy. discord.js accepts neither an agent nor a socket for it, only an address, so it
 * is given one on loopback. Each such address has a secret path, and leads to one of Discord's and nowhere else.
 */
export class Tunnel {
  readonly #routes = new Map<string, { target: URL; proxy: URL }>();
  readonly #secret = randomUUID();
  readonly #server = createServer((_, response) => response.writeHead(404).end());
  #listening?: Promise<unknown>;
  readonly #transport: Transport;
  readonly #log: Log;

  constructor(transport: Transport, log: Log) {
    this.#transport = transport;
    this.#log = log;
    this.#server.on('upgrade', (request, socket) => void this.#forward(request, socket));
  }

  /** Where a shard connects to reach `address`. Without a proxy, that is the address itself. */
  async addressFor(address: string): Promise<string> {
    const proxy = this.#transport.proxyFor(address);
    if (!proxy) return address;
    await (this.#listening ??= once(this.#server.listen(0, '127.0.0.1').unref(), 'listening'));
    const path = `/${this.#secret}/${encodeURIComponent(address)}`;
    this.#routes.set(path, { target: new URL(address.replace(/^ws/, 'http')), proxy });
    return `ws://127.0.0.1:${(this.#server.address() as AddressInfo).port}${path}`;
  }

  close(): void {
    this.#server.close();
  }

  async #forward({ url = '', headers }: IncomingMessage, local: Duplex): Promise<void> {
    const [path = '', query = ''] = url.split('?');
    const route = this.#routes.get(path);
    local.on('error', () => local.destroy());
    if (!route) return void local.destroy();
    const { target, proxy } = route;
    const host = bareHost(target.hostname);
    try {
      let remote = await openTunnel(proxy, host, portOf(target), AbortSignal.timeout(this.#transport.timeoutMs));
      if (target.protocol === 'https:') remote = connect({ socket: remote, host, servername: isIP(host) ? '' : host });
      const lines = Object.entries({ ...headers, host: target.host }).map(([name, value]) => `${name}: ${value}`);
      remote.write([`GET ${target.pathname}?${query} HTTP/1.1`, ...lines, '\r\n'].join('\r\n'));
      remote.once('error', (error) => this.#warn(error));
      pipeline(local, remote, local, () => undefined);
    } catch (error) {
      this.#warn(error);
      local.destroy();
    }
  }

  #warn(error: unknown): void {
    this.#log.warn({ reason: reasonOf(error) }, 'Could not reach the Discord gateway through the proxy');
  }
}
