import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Controls } from './site-server.js';

export async function startSites(hosts: number) {
  const child = fork(new URL('./site-server.ts', import.meta.url));
  async function call<Name extends keyof Controls>(
    name: Name,
    ...values: Parameters<Controls[Name]>
  ): Promise<Awaited<ReturnType<Controls[Name]>>> {
    child.send([name, ...values]);
    const [{ result }] = await once(child, 'message');
    return result;
  }
  return { ports: await call('openHosts', hosts), call, stop: () => child.disconnect() };
}

export type Sites = Awaited<ReturnType<typeof startSites>>;
