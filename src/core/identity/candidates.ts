import { isHomePage, pathDigest, sameContent, sameIdButForRevision, type Fingerprint } from './fingerprint.js';
import type { Entry, KnownItem, Steps } from './items.js';

/**
 * How one field of two items compares. An equal value is the pair's `own` if no other item of the feed has it, and
 * else `common`, as a home page always is. It is `unknown` where either item lacks the field.
 */
export type Agreement = 'own' | 'common' | 'differs' | 'unknown';

/** An item of the document beside a version of a known item with which it has some value to itself. */
export interface Candidate extends Record<Exclude<keyof Fingerprint, 'details'>, Agreement> {
  entry: Entry;
  known: KnownItem;
  version: Fingerprint;
  /** Link, title and text single the pair out when taken together. */
  ownContent: boolean;
  /** They do so together with the date. */
  ownDatedContent: boolean;
  /** The entry has a link that another item has or had. */
  takesLink: boolean;
}

type Key = (print: Fingerprint) => string;

interface Holders {
  entries: number;
  known: KnownItem | undefined;
  shared: boolean;
}

interface Items {
  unmatched: Entry[];
  entries: Entry[];
  known: KnownItem[];
}

function findHolders(key: Key, { unmatched, entries, known }: Items): Map<string, Holders> {
  const byValue = new Map<string, Holders>();
  for (const { print } of unmatched) byValue.set(key(print), { entries: 0, known: undefined, shared: false });
  byValue.delete('');
  for (const { print } of entries) {
    const holders = byValue.get(key(print));
    if (holders && ++holders.entries > 1) holders.shared = true;
  }
  const note = (version: Fingerprint, item: KnownItem): void => {
    const holders = byValue.get(key(version));
    if (holders && (holders.known ??= item) !== item) holders.shared = true;
  };
  for (const item of known) {
    note(item.print, item);
    for (const version of item.earlier) note(version, item);
  }
  return byValue;
}

/** Who else holds the values that the unmatched entries have under one key. It is filled on first use. */
class ValueIndex {
  readonly #key: Key;
  readonly #items: Items;
  #holders: Map<string, Holders> | undefined;

  constructor(key: Key, items: Items) {
    this.#key = key;
    this.#items = items;
  }

  fill(): Map<string, Holders> {
    return (this.#holders ??= findHolders(this.#key, this.#items));
  }

  #holdersOf(print: Fingerprint): Holders | undefined {
    return this.fill().get(this.#key(print));
  }

  soleHolder(print: Fingerprint): KnownItem | undefined {
    const holders = this.#holdersOf(print);
    return holders?.shared ? undefined : holders?.known;
  }

  isShared(print: Fingerprint): boolean {
    return this.#holdersOf(print)?.shared ?? false;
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

export function countContent({ link, title, text }: Candidate, agreement: Agreement): number {
  return Number(link === agreement) + Number(title === agreement) + Number(text === agreement);
}

function compareIds(print: Fingerprint, version: Fingerprint, indexes: Indexes): Agreement {
  const id = indexes.id.isShared(print) ? 'unknown' : indexes.id.compare(print, version);
  return id === 'differs' && sameIdButForRevision(print, version) ? 'unknown' : id;
}

function compareLinks(print: Fingerprint, version: Fingerprint, indexes: Indexes, mayHaveMoved: boolean): Agreement {
  const whole = indexes.link.compare(print, version);
  const link = whole === 'differs' && mayHaveMoved ? indexes.path.compare(print, version) : whole;
  return link === 'own' && isHomePage(print.link) ? 'common' : link;
}

function compare(entry: Entry, known: KnownItem, version: Fingerprint, indexes: Indexes): Candidate {
  const { print } = entry;
  const title = indexes.title.compare(print, version);
  const text = indexes.text.compare(print, version);
  const link = compareLinks(print, version, indexes, isEqual(title) || isEqual(text));
  const hasOwn = link === 'own' || title === 'own' || text === 'own';
  const unedited = sameContent(print, version);
  return {
    entry,
    known,
    version,
    id: compareIds(print, version, indexes),
    link,
    title,
    text,
    date: indexes.date.compare(print, version),
    ownContent: unedited && (hasOwn || !indexes.content.isShared(print)),
    ownDatedContent: unedited && print.date === version.date && (hasOwn || !indexes.datedContent.isShared(print)),
    takesLink:
      link === 'differs' && (indexes.link.isShared(print) || (indexes.link.soleHolder(print) ?? known) !== known),
  };
}

function soleHolders(print: Fingerprint, indexes: Indexes): (KnownItem | undefined)[] {
  const holder = (index: ValueIndex): KnownItem | undefined => index.soleHolder(print);
  const byContent = [holder(indexes.link) ?? holder(indexes.path), holder(indexes.title), holder(indexes.text)];
  // Where one field singles an item out, no combination with it can single out another.
  const byCombination = byContent.some(Boolean) ? [] : [holder(indexes.content), holder(indexes.datedContent)];
  return [holder(indexes.id), holder(indexes.date), ...byContent, ...byCombination];
}

/** Spares the usual poll, in which some items arrive and others leave, the indexing of all that stay. */
function haveAnyValueInCommon(unmatched: Entry[], free: Set<KnownItem>): boolean {
  if (unmatched.length === 0 || free.size === 0) return false;
  const versions = [...free].flatMap((item) => [item.print, ...item.earlier]);
  return [KEYS.path, KEYS.id, KEYS.title, KEYS.text, KEYS.date].some((key) => {
    const values = new Set(unmatched.map(({ print }) => key(print)));
    values.delete('');
    return versions.some((version) => values.has(key(version)));
  });
}

/** Pairs each unmatched entry with the few `free` items that it might be: at most one for each key. */
export function* findCandidates(entries: Entry[], known: KnownItem[], free: Set<KnownItem>): Steps<Candidate[]> {
  const unmatched = entries.filter((entry) => !entry.match);
  if (!haveAnyValueInCommon(unmatched, free)) return [];
  const indexes = Object.fromEntries(
    Object.entries(KEYS).map(([name, key]) => [name, new ValueIndex(key, { unmatched, entries, known })]),
  ) as Indexes;
  for (const index of [indexes.id, indexes.link, indexes.title, indexes.text, indexes.date]) {
    yield;
    index.fill();
  }
  const candidates: Candidate[] = [];
  for (const entry of unmatched) {
    const holders = soleHolders(entry.print, indexes);
    for (const [position, item] of holders.entries()) {
      if (!item || !free.has(item) || holders.indexOf(item) < position) continue;
      for (const version of [item.print, ...item.earlier]) candidates.push(compare(entry, item, version, indexes));
    }
    yield;
  }
  return candidates;
}
