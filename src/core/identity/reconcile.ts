import { DAY_MS } from '../time.js';
import { sameContent, samePrint, type Fingerprint } from './fingerprint.js';
import type { Entry, KnownItem, SeenItem, Steps } from './items.js';
import { matchItems } from './match.js';
import { byDate, findResurfaced, fromOldEnd } from './order.js';

export type { KnownItem, SeenItem };

const FORGET_AFTER_MS = 90 * DAY_MS;
const MAX_EARLIER_VERSIONS = 20;

export interface Reconciliation {
  /** Unmatched items by index in the document, in posting order (oldest first). `old`: remember, but don't post. */
  added: { index: number; old: boolean }[];
  /** Matched items whose title, text, link or details changed to a version never seen before; oldest first. */
  updated: { index: number; number: number }[];
  /** New state of the known items whose print, earlier or absentSince changed, and only those. */
  changed: KnownItem[];
  /** Numbers of known items to forget now. */
  forgotten: number[];
  /** Indexes of items whose link other distinct items of this feed share, so that it names no story. */
  sharedLinks: Set<number>;
}

function isNewVersion(item: KnownItem, print: Fingerprint): boolean {
  const readsAlike = (version: Fingerprint): boolean =>
    sameContent(version, print) && version.details === print.details;
  return !readsAlike(item.print) && !item.earlier.some(readsAlike);
}

/** The item's state now that the document shows it as `print`, unless that is its state already. */
function revise(item: KnownItem, print: Fingerprint): KnownItem | undefined {
  if (samePrint(item.print, print) && item.print.details === print.details) {
    return item.absentSince === undefined ? undefined : { number: item.number, print, earlier: item.earlier };
  }
  // One previous id, date and set of details are kept as well, since two back ends may each have their own.
  const earlier = [...item.earlier.filter((version) => !sameContent(version, print)), item.print];
  return { number: item.number, print, earlier: earlier.slice(-MAX_EARLIER_VERSIONS) };
}

function findSharedLinks(entries: Entry[], missing: Set<KnownItem>): Set<number> {
  const holders = new Map<string, number>();
  const shared = new Set<number>();
  for (const { index, print } of entries) {
    if (print.link === '') continue;
    const first = holders.get(print.link);
    if (first === undefined) holders.set(print.link, index);
    else shared.add(first).add(index);
  }
  for (const { print } of missing) {
    const first = holders.get(print.link);
    if (first !== undefined) shared.add(first);
  }
  return shared;
}

/** Compares a feed's document with the items known from its earlier ones. docs/identity.md has the rules. */
export function* reconciling(known: KnownItem[], seen: SeenItem[], now: number): Steps<Reconciliation> {
  const result: Reconciliation = { added: [], updated: [], changed: [], forgotten: [], sharedLinks: new Set() };
  if (seen.length === 0) return result;

  const { entries, missing } = yield* matchItems(known, seen);
  yield;
  const ordered = fromOldEnd(entries, now);
  const resurfaced = findResurfaced(ordered, known, now);
  yield;
  const news = ordered.filter(({ match, print }) => !match || isNewVersion(match, print));
  for (const entry of byDate(news, now)) {
    if (entry.match) result.updated.push({ index: entry.index, number: entry.match.number });
    else result.added.push({ index: entry.index, old: resurfaced.has(entry) });
  }
  yield;
  for (const { match, print } of entries) {
    const revised = match && revise(match, print);
    if (revised) result.changed.push(revised);
  }
  for (const item of missing) {
    if (item.absentSince === undefined) result.changed.push({ ...item, absentSince: now });
    else if (now - item.absentSince >= FORGET_AFTER_MS) result.forgotten.push(item.number);
  }
  yield;
  return { ...result, sharedLinks: findSharedLinks(entries, missing) };
}

/** All steps of `reconciling` at once. */
export function reconcile(known: KnownItem[], seen: SeenItem[], now: number): Reconciliation {
  const steps = reconciling(known, seen, now);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
