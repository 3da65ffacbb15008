interface Waiter {
  lease: MemoryLease;
  bytes: number;
  resolve: () => void;
}

/**
 * Bounds the bytes that leases hold together. One lease at a time may go over the bound, if it holds some already:
 * that one never waits, so leases cannot all be waiting for each other.
 */
export class MemoryBudget {
  #usedBytes = 0;
  #overdrawn: MemoryLease | undefined;
  /** Smallest first, so that a document waits for no larger one that is still to come. */
  #waiters: Waiter[] = [];

  constructor(private readonly maxBytes: number) {}

  tryGrow(lease: MemoryLease, bytes: number): boolean {
    if (bytes <= lease.bytes) return true;
    if (this.#usedBytes > 0 && this.#usedBytes + bytes - lease.bytes > this.maxBytes) {
      if (lease.bytes === 0 || (this.#overdrawn ?? lease) !== lease) return false;
      this.#overdrawn = lease;
    }
    this.#usedBytes += bytes - lease.bytes;
    lease.bytes = bytes;
    return true;
  }

  async grow(lease: MemoryLease, bytes: number): Promise<void> {
    if (this.tryGrow(lease, bytes)) return;
    const index = this.#waiters.findLastIndex((waiter) => waiter.bytes <= bytes) + 1;
    await new Promise<void>((resolve) => this.#waiters.splice(index, 0, { lease, bytes, resolve }));
  }

  shrink(lease: MemoryLease, bytes: number): void {
    if (bytes >= lease.bytes) return;
    this.#usedBytes -= lease.bytes - bytes;
    lease.bytes = bytes;
    if (bytes === 0 && this.#overdrawn === lease) this.#overdrawn = undefined;
    this.#waiters = this.#waiters.filter((waiter) => {
      const isGranted = this.tryGrow(waiter.lease, waiter.bytes);
      if (isGranted) waiter.resolve();
      return !isGranted;
    });
  }
}

/** One holder's part of a budget. Each method takes the total that it is to hold. */
export class MemoryLease {
  bytes = 0;

  constructor(private readonly budget: MemoryBudget) {}

  tryGrow(bytes: number): boolean {
    return this.budget.tryGrow(this, bytes);
  }

  grow(bytes: number): Promise<void> {
    return this.budget.grow(this, bytes);
  }

  shrink(bytes: number): void {
    this.budget.shrink(this, bytes);
  }
}
