// Keeps a process on this machine: the feeds in tests link to real sites, and Feedhorn reads the pages of thin items.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import process from 'node:process';

export const CONFINED = Symbol.for('feedhorn.confined');

const isLoopback = (address) => /^\[?(?:(?:::ffff:)?127\.\d+\.\d+\.\d+|0\.0\.0\.0|::1?)\]?(?::\d+)?$/.test(address);
const needsNoServer = (name) => !name || name === 'localhost' || net.isIP(name) !== 0;
const refusal = (code, host) => Object.assign(new Error(`${code}: tests stay on loopback, so not ${host}`), { code });

function guard(owner, method, isAllowed) {
  const real = owner[method];
  owner[method] = function (name, ...rest) {
    if (isAllowed(name, this)) return real.call(this, name, ...rest);
    const [error, callback] = [refusal('ENOTFOUND', name), rest.at(-1)];
    return typeof callback === 'function' ? process.nextTick(callback, error) : Promise.reject(error);
  };
  // Such as the one by which `promisify` names the results.
  for (const symbol of Object.getOwnPropertySymbols(real)) owner[method][symbol] = real[symbol];
}

export function confine(dns, Socket) {
  if (Socket[CONFINED]) return;
  Socket[CONFINED] = true;
  // The system's name server may be on loopback too, and pass questions on.
  const system = dns.getServers();
  const asksTest = (_name, resolver) => resolver?.getServers().every((one) => isLoopback(one) && !system.includes(one));
  for (const api of [dns, dns.promises]) {
    guard(api, 'lookup', needsNoServer);
    for (const owner of [api, api.Resolver.prototype]) {
      for (const method of ['resolve', 'resolve4', 'resolve6']) guard(owner, method, asksTest);
    }
  }
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...given) {
    const [first, second] = given.flat();
    const host = typeof first === 'object' ? first.host : second;
    const refuse = (address) => this.destroy(refusal('ENETUNREACH', address));
    if (typeof host === 'string' && net.isIP(host) !== 0 && !isLoopback(host)) return refuse(host);
    this.on('lookup', (error, address) => error || isLoopback(address) || refuse(address));
    return connect.apply(this, given);
  };
}

confine(dns, net.Socket);
syncBuiltinESMExports();
