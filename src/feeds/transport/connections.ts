import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { SECOND_MS } from '../../core/time.js';
import { bareHost, isAllowedName, mayConnect, type AllowList } from '../guard.js';
import { errorCode, ProblemError } from './errors.js';
import { openTunnel, portOf, proxyChooser, proxyError, proxyHeaders, type ProxySettings } from './proxy.js';
import { createResolver, type NameResolver } from './resolver.js';

const IDLE_TIMEOUT_MS = 4 * SECOND_MS;
const MAX_IDLE_SOCKETS = 512;
/** Node's 250 ms gives up on the only working address of a distant host. */
const ADDRESS_ATTEMPT_MS = 2 * SECOND_MS;

/** Names and values in turn, the form that Node sends with least work. */
export type HeaderList = string[];

export interface ConnectionOptions {
  allowList: AllowList;
  proxy?: ProxySettings;
  /** Stands in for DNS. */
  resolver?: NameResolver;
}

/** Lets a caller stop a new connection. The socket keeps this alive, so it must not lead to a reply's body. */
export interface Attempt {
  connecting?: AbortController;
}

/** How one request gets a socket. Node hands a request's options on to its agent. */
interface Route extends http.RequestOptions {
  /** Requests with the same key share sockets. */
  poolKey: string;
  /** Empty, or the agent works one out for each request; TLS gets its own. */
  servername: '';
  connect: () => Promise<Duplex>;
}

/** Keeps sockets of any kind alive for a short time, and no more than a fixed number over all hosts. */
class Pool extends http.Agent {
  /** Oldest first. */
  readonly #idle = new Set<Duplex>();

  constructor() {
    super({ keepAlive: true, timeout: IDLE_TIMEOUT_MS });
  }

  override getName(route: Route): string {
    return route.poolKey;
  }

  override createConnection(route: Route, done: (error: Error | null, socket: Duplex) => void): undefined {
    route.connect().then((socket) => done(null, socket), done as (error: unknown) => void);
  }

  override keepSocketAlive(socket: Duplex): unknown {
    this.#idle.add(socket);
    for (const oldest of this.#idle) {
      if (this.#idle.size <= MAX_IDLE_SOCKETS) break;
      this.#idle.delete(oldest);
      oldest.destroy();
    }
    // eslint-disable-next-line @typescript-eslint/no-confusing-void-expression -- Node reads this, whatever its types say.
    return super.keepSocketAlive(socket);
  }

  override reuseSocket(socket: Duplex, request: http.ClientRequest): void {
    this.#idle.delete(socket);
    super.reuseSocket(socket, request);
  }
}

/** Waits for a new socket's `event`, and destroys the socket if `signal` comes first. */
function established(socket: net.Socket, event: 'connect' | 'secureConnect', signal: AbortSignal): Promise<net.Socket> {
  return new Promise((resolve, reject) => {
    const abort = (): void => void socket.destroy(new Error('Aborted'));
    signal.addEventListener('abort', abort);
    socket.on('error', reject).once(event, () => {
      signal.removeEventListener('abort', abort);
      resolve(socket);
    });
    if (signal.aborted) abort();
  });
}

/** The handshake must be over before a request gets the socket: Node 26 drops one that has unread bytes. */
function startTls(socket: net.Socket, host: string, signal: AbortSignal): Promise<net.Socket> {
  const servername = net.isIP(host) === 0 ? host : undefined;
  return established(tls.connect({ socket, host, servername }), 'secureConnect', signal);
}

/** Connects to one of `addresses`, with no second look-up. */
async function dial(url: URL, addresses: string[] | undefined, signal: AbortSignal): Promise<net.Socket> {
  signal.throwIfAborted();
  const found = addresses?.map((address) => ({ address, family: net.isIP(address) }));
  const socket = net.connect({
    host: bareHost(url.hostname),
    port: portOf(url),
    noDelay: true,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
    lookup: found && ((_host, _options, done) => process.nextTick(done, null, found)),
  });
  return established(socket, 'connect', signal);
}

async function dialProxy(proxy: URL, signal: AbortSignal): Promise<net.Socket> {
  try {
    const socket = await dial(proxy, undefined, signal);
    return proxy.protocol === 'https:' ? await startTls(socket, bareHost(proxy.hostname), signal) : socket;
  } catch (error) {
    throw proxyError(errorCode(error));
  }
}

/** The only way to a socket, so that every connection passes the address guard. */
export class Connections {
  readonly #pool = new Pool();
  readonly #allowList: AllowList;
  readonly #resolver: NameResolver;
  readonly #proxyFor: (url: URL) => URL | undefined;

  constructor({ allowList, proxy = {}, resolver = createResolver() }: ConnectionOptions) {
    this.#allowList = allowList;
    this.#resolver = resolver;
    this.#proxyFor = proxyChooser(proxy);
  }

  request(url: URL, method: string, headers: HeaderList, attempt: Attempt): http.ClientRequest {
    const proxy = this.#proxyFor(url);
    const forwarder = url.protocol === 'http:' ? proxy : undefined;
    const route: Route = {
      agent: this.#pool,
      poolKey: url.origin,
      connect: () => this.#connect(url, proxy, (attempt.connecting = new AbortController()).signal),
      servername: '',
      method,
      path: (forwarder ? url.origin : '') + url.pathname + url.search,
      headers: forwarder ? [...headers, ...Object.entries(proxyHeaders(forwarder)).flat()] : headers,
      // Some sites' security policies alone exceed Node's 16 kB.
      maxHeaderSize: 128 * 1024,
    };
    return http.request(route);
  }

  close(): void {
    this.#resolver.close();
    this.#pool.destroy();
  }

  async #connect(url: URL, proxy: URL | undefined, signal: AbortSignal): Promise<Duplex> {
    const host = bareHost(url.hostname);
    // A proxy may resolve a name that the operator vouches for; it need not be known here.
    const addresses = proxy && isAllowedName(host, this.#allowList) ? [host] : await this.#permitted(host, !!proxy);
    if (url.protocol === 'https:') {
      const socket = proxy
        ? openTunnel(proxy, addresses[0] ?? host, portOf(url), signal)
        : dial(url, addresses, signal);
      return startTls(await socket, host, signal);
    }
    return proxy ? dialProxy(proxy, signal) : dial(url, addresses, signal);
  }

  /** The host's addresses that pass the guard. Where a proxy may pick among them, all must pass. */
  async #permitted(host: string, needsAll: boolean): Promise<string[]> {
    const addresses = await this.#resolver.resolve(host);
    if (addresses.length === 0) throw new ProblemError({ code: 'dns', host });
    const permitted = addresses.filter((address) => mayConnect(host, address, this.#allowList));
    if (permitted.length < (needsAll ? addresses.length : 1)) throw new ProblemError({ code: 'private-address', host });
    return permitted;
  }
}
