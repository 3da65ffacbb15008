import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';

/** Sees a request's bytes on their way. They wait for a promise that it returns. */
export type Tap = (text: string) => Promise<unknown> | undefined;

/** Stands between one worker and a simulator, which by itself cannot tell the workers apart. */
export async function startRelay(target: string, tap: Tap) {
  const url = new URL(target);
  const port = Number(url.port);
  const server = createServer({ noDelay: true }, (worker) => {
    const simulator = connect({ port, host: '127.0.0.1', noDelay: true });
    let passed: Promise<unknown> = Promise.resolve();
    worker.on('data', (bytes) => {
      passed = Promise.all([passed, tap(String(bytes))]).then(() => simulator.write(bytes));
    });
    worker.on('error', () => undefined).on('close', () => void passed.then(() => simulator.end()));
    simulator.on('error', () => worker.destroy()).pipe(worker);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);
  return { url: url.href, stop: () => void server.close() };
}
