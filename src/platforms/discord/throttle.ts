import { setTimeout as sleep } from 'node:timers/promises';

/** Just within Discord's 50 a second, and no tighter than the rate that the workers share. */
const MAX_REQUESTS = 49;
const WINDOW_MS = 1025;

/**
 * Spaces this process's requests as they leave. The shared rate counts a job's steps, but a step can take several
 * requests, and commands make requests too.
 */
export class Throttle {
  readonly #leftAt: number[] = [];

  async pass(): Promise<void> {
    for (;;) {
      const waitMs = (this.#leftAt.at(-MAX_REQUESTS) ?? -Infinity) + WINDOW_MS - performance.now();
      if (waitMs <= 0) break;
      await sleep(waitMs);
    }
    if (this.#leftAt.push(performance.now()) > MAX_REQUESTS) this.#leftAt.shift();
  }
}
