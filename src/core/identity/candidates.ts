import { pathDigest, type Fingerprint } from './fingerprint.js';
import type { Entry, KnownItem } from './items.js';

/**
 * How one field of two items compares. An equal value is the pair's `own` if no other item of the feed has it, and
 * else `common`. It is `unknown` where either item lacks the field.
 */
export type Agreement = 'own' | 'common' | 'differs' | 'unknown';

/** An item of the document beside a version of a known item with which it has some value to itself. */
export interface Candidate extends Record<keyof Fingerprint, Agreement> {
  entry: Entry;
  known: KnownItem;
  version: Fingerprint;
  /** Link, title and text single the pair out when taken together. */
  ownContent: boolean;
  /** They do so together with the date. */
  ownDatedContent: boolean;
}

type Key = (print: Fingerprint) => string;

interface Holders {
  entries: number;
  known: KnownItem | undefined;
  shared: boolean;
}

/** Who else holds the values that the unmatched entries have under one key. */
class ValueIndex {
  readonly #key: Key;
  readonly #holders = new Map<string, Holders>();

  constructor(key: Key, unmatched: Entry[], entries: Entry[], known: KnownItem[]) {
    this.#key = key;
    for (const { print } of unmatched) this.#holders.set(key(print), { entries: 0, known: undefined, shared: false });
    this.#holders.delete('');
    for (const { print } of entries) {
      const holders = this.#holders.get(key(print));
      if (holders && ++holders.entries > 1) holders.shared = true;
    }
    for (const item of known) {
      this.#note(item.print, item);
      for (const version of item.earlier) this.#note(version, item);
    }
  }

  #note(version: Fingerprint, item: KnownItem): void {
    const holders = this.#holders.get(this.#key(version));
    if (!holders) return;
    holders.known ??= item;
    if (holders.known !== item) holders.shared = true;
  }

  soleHolder(print: Fingerprint): KnownItem | undefined {
    const holders = this.#holders.get(this.#key(print));
    return holders?.shared ? undefined : holders?.known;
  }

  isShared(print: Fingerprint): boolean {
    return this.#holders.get(this.#key(print))?.shared ?? false;
  }

  compare(print: Fingerprint, version: Fingerprint): Agreement {
    const value = this.#key(print);
    const other = this.#key(version);
    if (value === '' || other === '') return 'unknown';
    if (value !== other) return 'differs';
    return this.isShared(print) ? 'common' : 'own';
  }
}

const KEYS = {
  id: (print) => print.id,
  link: (print) => print.link,
  path: pathDigest,
  title: (print) => print.title,
  text: (print) => print.text,
  date: (print) => print.date,
  content: (print) => `${print.link},${print.title},${print.text}`,
  datedContent: (print) => `${print.link},${print.title},${print.text},${print.date}`,
} satisfies Record<string, Key>;

type Indexes = Record<keyof typeof KEYS, ValueIndex>;

export function isEqual(agreement: Agreement): boolean {
  return agreement === 'own' || agreement === 'common';
}

function compare(entry: Entry, known: KnownItem, version: Fingerprint, indexes: Indexes): Candidate {
  const { print } = entry;
  const title = indexes.title.compare(print, version);
  const text = indexes.text.compare(print, version);
  const link = indexes.link.compare(print, version);
  const mayHaveMoved = link === 'differs' && (isEqual(title) || isEqual(text));
  return {
    entry,
    known,
    version,
    id: indexes.id.isShared(print) ? 'unknown' : indexes.id.compare(print, version),
    link: mayHaveMoved ? indexes.path.compare(print, version) : link,
    title,
    text,
    date: indexes.date.compare(print, version),
    ownContent: indexes.content.compare(print, version) === 'own',
    ownDatedContent: indexes.datedContent.compare(print, version) === 'own',
  };
}

/** Pairs each unmatched entry with the few `free` items that it might be: at most one for each key. */
export function findCandidates(entries: Entry[], known: KnownItem[], free: Set<KnownItem>): Candidate[] {
  const unmatched = entries.filter((entry) => !entry.match);
  if (unmatched.length === 0 || free.size === 0) return [];
  const indexes = Object.fromEntries(
    Object.entries(KEYS).map(([name, key]) => [name, new ValueIndex(key, unmatched, entries, known)]),
  ) as Indexes;
  const everyIndex = Object.values(indexes);
  const candidates: Candidate[] = [];
  for (const entry of unmatched) {
    const holders = everyIndex.map((index) => index.soleHolder(entry.print));
    for (const [position, item] of holders.entries()) {
      if (!item || !free.has(item) || holders.indexOf(item) < position) continue;
      for (const version of [item.print, ...item.earlier]) candidates.push(compare(entry, item, version, indexes));
    }
  }
  return candidates;
}
