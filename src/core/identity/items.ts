import type { Fingerprint } from './fingerprint.js';

/** A long calculation, which yields wherever its caller may pause it. */
export type Steps<Result> = Generator<undefined, Result>;

export interface KnownItem {
  number: number;
  print: Fingerprint;
  /** Earlier versions, newest last, at most 20. */
  earlier: Fingerprint[];
  /** When it left the document; absent while it is there. */
  absentSince?: number;
}

export interface SeenItem {
  print: Fingerprint;
  published?: number;
}

/** A distinct item of the document, and the known item that it turned out to be. */
export interface Entry {
  index: number;
  print: Fingerprint;
  published: number | undefined;
  match: KnownItem | undefined;
}
