import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

/** What may be fetched although it is not public. */
export interface AllowList {
  /** Host names; a leading `*` stands for any start. */
  names: string[];
  ranges: Range[];
}

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** IPv6 ranges that only wrap an IPv4 address, with the byte at which it starts: mapped, NAT64 and 6to4. */
const IPV4_WRAPPERS = [
  { range: ipaddr.IPv6.parseCIDR('::ffff:0:0/96'), offset: 12 },
  { range: ipaddr.IPv6.parseCIDR('64:ff9b::/96'), offset: 12 },
  { range: ipaddr.IPv6.parseCIDR('2002::/16'), offset: 2 },
];

/** A host as sockets take it: an IPv6 address without its brackets, a name without the root's dot. */
export function bareHost(hostname: string): string {
  return hostname.replace(/^\[|[\].]$/g, '');
}

/** Reads an address or a CIDR range, in the usual notation only. */
export function parseRange(text: string): Range | undefined {
  const [host = '', bits] = text.split('/');
  const address = bareHost(host);
  const family = isIP(address);
  const cidr = bits === undefined ? `${address}/${family === 4 ? 32 : 128}` : text.replace(host, address);
  return family !== 0 && ipaddr.isValidCIDR(cidr) ? ipaddr.parseCIDR(cidr) : undefined;
}

function parseName(text: string): string | undefined {
  if (text === '*') return text;
  const wildcard = text.startsWith('*.') ? '*.' : '';
  const typed = text.slice(wildcard.length);
  const name = /^[\p{L}\p{M}\p{N}_.-]+$/u.test(typed) ? bareHost(domainToASCII(typed)) : '';
  return /^[\w-]+(?:\.[\w-]+)*$/.test(name) && isIP(name) === 0 ? wildcard + name : undefined;
}

export function parseAllowList(text: string): AllowList {
  const list: AllowList = { names: [], ranges: [] };
  for (const entry of text.split(/[\s,]+/).filter(Boolean)) {
    const range = parseRange(entry);
    const name = parseName(entry);
    if (range) list.ranges.push(range);
    else if (name) list.names.push(name);
    else throw new Error(`"${entry}" is not a host name, an address or a CIDR range (leave out scheme, port and path)`);
  }
  return list;
}

function unwrap(address: Address): Address {
  if (address.kind() === 'ipv4') return address;
  const wrapper = IPV4_WRAPPERS.find(({ range }) => address.match(range));
  return wrapper ? new ipaddr.IPv4(address.toByteArray().slice(wrapper.offset, wrapper.offset + 4)) : address;
}

function isPublic(address: Address): boolean {
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

export function isInRange(address: string, range: Range): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  return [parsed, unwrap(parsed)].some((form) => form.kind() === range[0].kind() && form.match(range));
}

/** Whether the operator vouches for this name, wherever it leads. */
export function isAllowedName(hostname: string, { names }: AllowList): boolean {
  const host = bareHost(hostname);
  return (
    isIP(host) === 0 && names.some((name) => (name.startsWith('*') ? host.endsWith(name.slice(1)) : host === name))
  );
}

/** Whether a connection for `hostname` may go to `address`. */
export function mayConnect(hostname: string, address: string, allowList: AllowList): boolean {
  if (!ipaddr.isValid(address)) return false;
  return (
    isPublic(unwrap(ipaddr.parse(address))) ||
    isAllowedName(hostname, allowList) ||
    allowList.ranges.some((range) => isInRange(address, range))
  );
}
