import { DAY_MS } from '../time.js';
import type { Fingerprint } from './fingerprint.js';

/** Other words under a known title and link are an edit if dated within this time, and else the next edition. */
export const EDIT_WINDOW_MS = 3 * DAY_MS;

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
