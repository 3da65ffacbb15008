import { isDeepStrictEqual } from 'node:util';
import type { ListedIncident, StatusPage, StatusUpdate } from '../sources/status.js';
import { DAY_MS, HOUR_MS } from '../time/units.js';

/** Under a key that is used again, what follows an end this soon is the same incident. */
const REOPENS_WITHIN_MS = HOUR_MS;
const FORGET_AFTER_MS = 30 * DAY_MS;
const MAX_KEPT = 200;

/** An incident with all that its page has said of it, though the page may show only the latest. */
export interface Incident extends Omit<ListedIncident, 'items'> {
  /** Those of its feed's items. */
  numbers: number[];
  /** How it ended, if that was by leaving its page. Only where the page `listsOnlyOpen` does that mean `resolved`. */
  left?: 'resolved' | 'withdrawn';
  absentSince?: number;
}

/** What a post keeps of its incident, beside the title and the link. */
export type ShownIncident = Omit<Incident, 'key' | 'numbers' | 'title' | 'link' | 'absentSince'>;

/** An incident after a reading. `listed` is absent if it has left the document, and `before` if it is new. */
export interface Development {
  incident: Incident;
  before?: Incident;
  listed?: ListedIncident;
}

/** A reading of a status page. */
export interface StatusReading {
  page: StatusPage;
  /** The numbers of the document's items, by position. */
  numbers: (number | undefined)[];
  isEmpty: boolean;
  now: number;
}

export function hasEnded({ state }: Pick<Incident, 'state'>): boolean {
  return state === 'resolved';
}

/** The updates of `after` that `before` lacks. */
export function newUpdates(before: Pick<Incident, 'updates'>, after: Pick<Incident, 'updates'>): StatusUpdate[] {
  const known = new Set(before.updates.map(({ id }) => id));
  return after.updates.filter(({ id }) => !known.has(id));
}

/** An item's text, with the updates of its incident that it lacks. Many formats give an item only the latest, or none. */
export function withUpdates(text: string, incident: Incident | undefined): string {
  const lacking = incident?.updates.map((update) => update.text).filter((said) => !text.includes(said)) ?? [];
  return [text, ...lacking].join('\n').trim();
}

export function sharesUpdate(one: Pick<Incident, 'updates'>, other: Pick<Incident, 'updates'>): boolean {
  return newUpdates(one, other).length < other.updates.length;
}

/** Whether readers are to be told more than an edit shows. */
export function hasDeveloped(before: ShownIncident, after: ShownIncident): boolean {
  return before.state !== after.state || newUpdates(before, after).length > 0;
}

function pair(known: Incident[], { page, now }: StatusReading): Map<ListedIncident, Incident> {
  const [pairs, free] = [new Map<ListedIncident, Incident>(), new Set(known)];
  const goesOn = (one: Incident): boolean =>
    !page.reusesKeys || !hasEnded(one) || now - (one.endedAt ?? 0) < REOPENS_WITHIN_MS;
  for (const isSame of [sharesUpdate, goesOn]) {
    for (const listed of page.incidents.filter((one) => !pairs.has(one))) {
      const match = [...free].find((one) => one.key === listed.key && isSame(one, listed));
      if (match && free.delete(match)) pairs.set(listed, match);
    }
  }
  return pairs;
}

/**
 * An update's id may hold its time, so one whose time is corrected gets back the id that it had. Where a page shows only
 * its latest update, the same words are said anew. An incident that has ended has no texts left to compare.
 */
function withKnownIds(listed: ListedIncident, before: Incident | undefined): ListedIncident {
  if (!before || listed.updates.length < Math.max(before.updates.length, 2)) return listed;
  const [gone, fresh] = [newUpdates(listed, before), newUpdates(before, listed)];
  const updates = listed.updates.map((update, index) => {
    const known = before.updates[index];
    const isReplaced = known !== undefined && gone.includes(known) && fresh.includes(update);
    const isSame = isReplaced && known.label === update.label && ['', update.text].includes(known.text);
    return isSame ? { ...update, id: known.id } : update;
  });
  return { ...listed, updates };
}

function mergedUpdates(known: StatusUpdate[], listed: StatusUpdate[]): StatusUpdate[] {
  const all = [...new Map([...known, ...listed].map((update) => [update.id, update])).values()];
  const ordered = all.every(({ at }) => at !== undefined) ? all.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)) : all;
  return ordered.slice(-Math.max(MAX_KEPT, listed.length));
}

/** A cache may still serve an older document, which must not open an incident again or take a step back. */
function isStale(listed: ListedIncident, before: Incident): boolean {
  const isBehind = listed.updates.at(-1)?.id !== before.updates.at(-1)?.id || (hasEnded(before) && !before.left);
  return isBehind && !hasEnded(listed) && newUpdates(before, listed).length === 0;
}

/** `isWatched`: the page was read before, so an incident that does not tell its start has only just begun. */
function relist(
  listed: ListedIncident,
  before: Incident | undefined,
  reading: StatusReading,
  isWatched: boolean,
): Incident {
  const { items, ...told } = listed;
  const own = items.flatMap((position) => reading.numbers[position] ?? []);
  const numbers = [...new Set([...(before?.numbers ?? []), ...own])];
  if (before && isStale(listed, before)) return { ...before, numbers, absentSince: undefined };
  const updates = mergedUpdates(before?.updates ?? [], listed.updates);
  const firstSeen = isWatched && !before && !hasEnded(listed) ? (updates[0]?.at ?? reading.now) : undefined;
  // The first updates may have left the document. Planned work may be put off.
  const starts = [listed.isPlanned ? undefined : before?.startedAt, listed.startedAt].filter((at) => at !== undefined);
  const startedAt = starts.length > 0 ? Math.min(...starts) : (before?.startedAt ?? firstSeen);
  const end = listed.endedAt ?? before?.endedAt ?? updates.findLast(({ isEnd }) => isEnd)?.at;
  const endedAt = hasEnded(listed) ? (end ?? (before && reading.now)) : undefined;
  // The last update may say no more than that all is well.
  const impact = listed.impact ?? before?.impact;
  const components = listed.components.length > 0 ? listed.components : (before?.components ?? []);
  return { ...told, numbers, updates, startedAt, endedAt, impact, components };
}

/** An open incident that its page was found to lack at `now`. Work that was not seen to begin may have been called off. */
export function asLeft(before: Incident, listsOnlyOpen: boolean, now: number): Incident {
  const left = listsOnlyOpen && !/^scheduled$/i.test(before.stage ?? '') ? 'resolved' : 'withdrawn';
  return { ...before, state: 'resolved', stage: undefined, endedAt: now, left };
}

/** A page with a history does not lose it all at once, so such an empty document ends nothing. */
function unlist(before: Incident, { page, isEmpty, now }: StatusReading): Incident {
  if (isEmpty && !page.listsOnlyOpen) return before;
  const absent = { ...before, absentSince: before.absentSince ?? now };
  return hasEnded(before) ? absent : asLeft(absent, page.listsOnlyOpen, now);
}

/** Every incident that is listed or remembered, after a reading. `known` is absent at a page's first. */
export function develop(known: Incident[] | undefined, reading: StatusReading): Development[] {
  const pairs = pair(known ?? [], reading);
  const paired = new Set(pairs.values());
  const listed = reading.page.incidents.map((one): Development => {
    const before = pairs.get(one);
    return { incident: relist(withKnownIds(one, before), before, reading, known !== undefined), before, listed: one };
  });
  const absent = (known ?? []).filter((one) => !paired.has(one));
  return [...listed, ...absent.map((before) => ({ incident: unlist(before, reading), before }))];
}

/** Of an incident that has ended, the ids of its updates are enough to know it again. */
export function toRemember(developments: Development[], now: number): Incident[] {
  const all = developments.map(({ incident }) => incident);
  const absent = all.filter(({ absentSince }) => absentSince !== undefined && now - absentSince < FORGET_AFTER_MS);
  return [...all.filter(({ absentSince }) => absentSince === undefined), ...absent.slice(0, MAX_KEPT)].map((one) =>
    hasEnded(one) ? { ...one, updates: one.updates.map((update) => ({ ...update, text: '' })) } : one,
  );
}

export function shownIncident(incident: Incident): ShownIncident {
  const { state, isPlanned, stage, impact, components, startedAt, endedAt, updates, left } = incident;
  return { state, isPlanned, stage, impact, components, startedAt, endedAt, updates, left };
}

/** Whether anything that a post shows of the incident has changed, a corrected text aside. */
export function hasChanged({ incident, before }: Development): boolean {
  const facts = ({ title, link, state, stage, impact, components }: Incident): unknown[] => [
    title,
    link,
    state,
    stage,
    impact,
    components,
  ];
  return !before || hasDeveloped(before, incident) || !isDeepStrictEqual(facts(before), facts(incident));
}
