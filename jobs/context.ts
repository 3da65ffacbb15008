import { setTimeout as sleep } from 'node:timers/promises';
import type { Fetcher } from '../src/feeds/fetcher.js';
import type { Log } from '../src/core/log.js';
import type { Channel } from '../src/core/model.js';
import type { Platform, PlatformName } from '../src/core/platform.js';
import type { Intervals } from '../src/core/schedule.js';
import type { Store } from '../src/store/index.js';
import type { JobEngine } from './engines/engine.js';

/** Counts what happens, for the metrics. */
export interface Meter {
  /** `outcome` is `changed`, `unchanged` or the problem's code. */
  polled(outcome: string, latenessMs: number): void;
  delivered(platform: PlatformName, outcome: string): void;
}

export interface JobContext {
  store: Store;
  engine: JobEngine;
  fetcher: Fetcher;
  /** Those that are turned on. Channels of the others keep their backlog. */
  platforms: Map<PlatformName, Platform>;
  intervals: Intervals;
  log: Log;
  meter?: Meter;
  /** Where hubs reach this installation, without a final slash. Push is on only with it. */
  publicUrl?: string;
  now(): number;
  startedAt: number;
  /** For a single round: only feeds that were due by this time are polled. */
  pollHorizon?: number;
  stopping: AbortSignal;
}

export function deliveryQueue(platform: PlatformName): string {
  return `deliver-${platform}`;
}

export function wakeChannels({ engine, platforms }: JobContext, channels: Channel[]): void {
  for (const platform of platforms.keys()) {
    const ids = channels.filter(({ ref }) => ref.platform === platform).map(({ id }) => String(id));
    engine.wake(deliveryQueue(platform), ids);
  }
}

/** Waits, but no longer than until the program stops. */
export async function rest(durationMs: number, { stopping }: JobContext): Promise<void> {
  await sleep(durationMs, undefined, { signal: stopping }).catch(() => undefined);
}
