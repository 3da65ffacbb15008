import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves with the first truthy value of `check`. */
export async function until<T>(check: () => T | Promise<T>, what = String(check), timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await check();
    if (value) return value as NonNullable<T>;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for: ${what}`);
    await sleep(20);
  }
}
