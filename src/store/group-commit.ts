import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from './connection.js';
import type { Database } from './schema.js';

/** A group holds the event loop and the write lock, so it takes no more work once it has run this long. */
const MAX_GROUP_MS = 25;
/** After a group of this size more work is surely coming, and waiting a moment for it saves flushes. */
const CROWD = 3;
const GATHER_MS = 8;

interface Waiting {
  /** Does the work, and returns what to call once that is committed. */
  run(transaction: Database): Promise<() => void>;
  reject(error: unknown): void;
}

/** Runs the transactions that wait together as one, so that they share a flush to disk. */
export function groupCommits(db: Database): Connection['transact'] {
  const queue: Waiting[] = [];
  let isDraining = false;
  let lastGroupSize = 0;

  async function commitFrom(source: Waiting[]): Promise<void> {
    const group = source.splice(0, 1);
    try {
      const resolvers = await db.transaction().execute(async (transaction) => {
        const endAt = performance.now() + MAX_GROUP_MS;
        const done: (() => void)[] = [];
        for (const waiting of group) {
          done.push(await waiting.run(transaction));
          if (performance.now() < endAt) group.push(...source.splice(0, 1));
        }
        return done;
      });
      lastGroupSize = group.length;
      for (const resolve of resolvers) resolve();
    } catch (error) {
      // One member's fault must not fail the others.
      if (group.length === 1) group[0]?.reject(error);
      else for (const waiting of group) await commitFrom([waiting]);
    }
  }

  async function drain(): Promise<void> {
    isDraining = true;
    while (queue.length > 0) {
      await (lastGroupSize >= CROWD ? sleep(GATHER_MS) : nextTurn());
      await commitFrom(queue);
    }
    isDraining = false;
  }

  return (work) =>
    new Promise((resolve, reject) => {
      const run: Waiting['run'] = async (transaction) => {
        const value = await work(transaction);
        return () => resolve(value);
      };
      queue.push({ run, reject });
      if (!isDraining) void drain();
    });
}
