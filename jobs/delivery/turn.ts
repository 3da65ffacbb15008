import type { Channel } from '../../src/core/model.js';
import type { Platform } from '../../src/core/platform.js';
import type { Queries } from '../../src/store/index.js';

/** One transaction's work on a locked channel. */
export interface Turn {
  queries: Queries;
  channel: Channel;
  platform: Platform;
  now: number;
  /** In a single round, a feed that falls due after this is not polled. */
  pollHorizon?: number;
}
