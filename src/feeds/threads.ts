import type { Piscina } from 'piscina';

/** More than this takes long enough to read that it needs a thread to itself. */
export const LARGE_BYTES = 256 * 1024;
const WORKER_IDLE_MS = 30_000;
/** Ample for any real feed within the size limit, but not for one made of millions of empty elements. */
const WORKER_HEAP_MB = 512;

/** Small tasks have their own thread, so that they never wait behind a large one. */
const LANES = {
  small: { maxThreads: 1, concurrentTasksPerWorker: 1000 },
  large: { maxThreads: 2, concurrentTasksPerWorker: 1 },
};
type Lane = keyof typeof LANES;

const pools: Partial<Record<Lane, Promise<Piscina>>> = {};

async function openPool(lane: Lane): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    ...LANES[lane],
    minThreads: 0,
    idleTimeout: WORKER_IDLE_MS,
    atomics: 'disabled',
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
  });
}

/** Calls the default export of `module` in a worker thread. */
export async function inThread<Task extends (input: never) => unknown>(
  lane: Lane,
  module: URL,
  input: Parameters<Task>[0],
): Promise<Awaited<ReturnType<Task>>> {
  const pool = await (pools[lane] ??= openPool(lane));
  return pool.run(input, { filename: module.href }) as Promise<Awaited<ReturnType<Task>>>;
}
