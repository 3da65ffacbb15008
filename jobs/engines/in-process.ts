import PQueue from 'p-queue';
import type { JobEngine } from '../../src/relay/engine.js';
import { createLocalLimits } from './local-limits.js';

interface Lane {
  queue: PQueue;
  run: (id: string) => Promise<void>;
  jobs: Map<string, 'waiting' | 'running' | 'again'>;
}

export function createInProcessEngine(): JobEngine {
  const lanes = new Map<string, Lane>();
  let isStopped = false;

  function add(lane: Lane, id: string): void {
    if (isStopped) return;
    const state = lane.jobs.get(id);
    if (state === 'running') lane.jobs.set(id, 'again');
    if (state !== undefined) return;
    lane.jobs.set(id, 'waiting');
    void lane.queue.add(async () => {
      lane.jobs.set(id, 'running');
      await lane.run(id);
      const wasWoken = lane.jobs.get(id) === 'again';
      lane.jobs.delete(id);
      if (wasWoken) add(lane, id);
    });
  }

  return {
    limits: createLocalLimits(),
    work(name, concurrency, run) {
      lanes.set(name, { queue: new PQueue({ concurrency }), run, jobs: new Map() });
    },
    wake(name, ids) {
      const lane = lanes.get(name);
      if (lane) for (const id of ids) add(lane, id);
    },
    isIdle: () => Promise.resolve([...lanes.values()].every(({ jobs }) => jobs.size === 0)),
    ping: () => Promise.resolve(),
    async stop() {
      isStopped = true;
      for (const { queue } of lanes.values()) queue.clear();
      await Promise.all([...lanes.values()].map(({ queue }) => queue.onIdle()));
    },
  };
}
