import PQueue from 'p-queue';
import { REQUESTS_PER_HOST } from './engine.js';

const FETCHES_AT_ONCE = 200;

/** Does `work` for each entry. Those of one host share its concurrent requests, so a slow host holds up only its own. */
export async function eachByHost<Entry extends { url: string }>(
  entries: Entry[],
  work: (entry: Entry) => Promise<void>,
): Promise<void> {
  const hosts = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { host } = new URL(entry.url);
    const queue = hosts.get(host) ?? [];
    hosts.set(host, queue);
    queue.push(entry);
  }
  const workers = [...hosts.values()].flatMap((queue) => {
    const remaining = queue.values();
    const worker = async (): Promise<void> => {
      for (const entry of remaining) await work(entry);
    };
    return Array.from({ length: REQUESTS_PER_HOST }, () => worker);
  });
  await new PQueue({ concurrency: FETCHES_AT_ONCE }).addAll(workers);
}
