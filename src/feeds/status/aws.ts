import { groupBy } from '../../core/runtime/batches.js';
import type { FeedItem } from '../../core/sources/feed.js';
import type { ListedIncident, StatusPage } from '../../core/sources/status.js';
import { fold, oneLine, splitWords } from '../../core/text/text.js';
import { DAY_MS } from '../../core/time/units.js';
import { readDate } from '../parse/dates.js';
import { entriesByKey, type Entry } from './items.js';
import { bodyOf } from './recognise.js';
import { endingAt } from './stages.js';
import { updateText } from './text.js';

const GUID = /#([\w-]+)_\d{10}$/;
const REGION = /-((?:us-gov|[a-z]{2})-[a-z]+-\d+)$/;
const PREFIX = /^((?:Service|Informational|Performance) [a-z ]{1,30}):/i;
const NORMAL = /operating normally/i;
const RESOLVED_MARK = /\[(?:resolved|解決済み?|已解决|해결됨?)\]:?/gi;
const SAYS_OVER = /operating normally|(?:has been|is|is now|was) (?:fully )?resolved/i;
const SAYS_BEGUN = /^\W*We are (?:currently )?investigating/i;
const SAYS_GOING_ON = /^\W*We (?:continue|are continuing|are still|have identified)\b/i;
const SPAN = /between (\d\d?:\d\d [AP]M)(?: P[DS]T)? and (\d\d?:\d\d [AP]M) (P[DS]T)/i;
/** How long after an update that was merely retitled the next one may come. */
const MAX_SILENCE_MS = 90 * DAY_MS;
const MAX_TITLE_WORDS = 30;

export function awsTitle(title = ''): string {
  return oneLine(title.replace(PREFIX, '').replace(RESOLVED_MARK, ''));
}

export function isMarkedResolved(title = ''): boolean {
  return NORMAL.test(PREFIX.exec(title)?.[1] ?? '') || title.search(RESOLVED_MARK) >= 0;
}

/** `ec2-us-east-1` names a service and a region. */
export function serviceAndRegion(code = ''): string[] {
  return code.split(REGION, 2);
}

function placeOf({ id = '' }: FeedItem): string | undefined {
  return GUID.exec(id.slice(-200))?.[1];
}

/** An incident ends at a closing title, but AWS may give that title to its earlier updates too. */
function continues(earlier: Entry, later: Entry): boolean {
  if (!isMarkedResolved(earlier.item.title)) return true;
  if (!isMarkedResolved(later.item.title)) return false;
  const gapMs = (later.at ?? 0) - (earlier.at ?? 0);
  const isEarlierOver = SAYS_OVER.test(bodyOf(earlier.item));
  const isLaterNew = SAYS_BEGUN.test(bodyOf(later.item));
  return isEarlierOver ? gapMs < DAY_MS && !isLaterNew : gapMs < (isLaterNew ? DAY_MS : MAX_SILENCE_MS);
}

function runsOf(entries: Entry[]): Entry[][] {
  const runs: Entry[][] = [];
  for (const entry of entries) {
    const last = runs.at(-1)?.at(-1);
    if (last && continues(last, entry)) runs.at(-1)?.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

/** Most words of the shorter title are in the other. */
function areTitledAlike(...entries: [Entry, Entry]): boolean {
  const titles = entries.map(({ item }) => splitWords(fold(awsTitle(item.title)), MAX_TITLE_WORDS));
  const [shorter = [], longer = []] = titles.sort((a, b) => a.length - b.length);
  return 2 * shorter.filter((word) => longer.includes(word)).length > shorter.length;
}

/**
 * An open incident goes on under a like title, or with words that no first update has. It does not if that update opens
 * as a new one does, or both titles are updated in turn.
 */
function isRenamed(earlier: Entry[], [first]: Entry[]): boolean {
  const last = earlier.at(-1);
  if (!last || !first || isMarkedResolved(last.item.title) || SAYS_BEGUN.test(bodyOf(first.item))) return false;
  const gapMs = (first.at ?? NaN) - (last.at ?? NaN);
  return gapMs > 0 && gapMs < DAY_MS && (areTitledAlike(last, first) || SAYS_GOING_ON.test(bodyOf(first.item)));
}

/** The updates of each incident of one service and region. */
function incidentsAt(entries: Entry[]): Entry[][] {
  const byTitle = groupBy(entries, ({ item }) => awsTitle(item.title).toLowerCase());
  const incidents: Entry[][] = [];
  for (const run of [...byTitle.values()].flatMap(runsOf).sort(([a], [b]) => (a?.at ?? 0) - (b?.at ?? 0))) {
    const latest = incidents.at(-1);
    if (latest && isRenamed(latest, run)) for (const entry of run) latest.push(entry);
    else incidents.push(run);
  }
  return incidents;
}

/** The times in "Between 9:18 AM and 9:38 AM PDT", as the last that came before the update. */
function toldSpan(text: string, at: number): { startedAt: number; endedAt: number } | undefined {
  const [, from, to, zone = ''] = SPAN.exec(text) ?? [];
  const [start, end] = [from, to].map((clock) => clock && readDate(`1970-01-01 ${clock} ${zone}`));
  if (typeof start !== 'number' || typeof end !== 'number') return undefined;
  const endedAt = at - ((at - end) % DAY_MS);
  return { startedAt: endedAt - ((endedAt - start) % DAY_MS), endedAt };
}

function incidentOf(key: string, run: Entry[]): ListedIncident {
  const updates = run.map(({ item, at }) => ({
    id: item.id?.split('#').at(-1) ?? '',
    at,
    label: PREFIX.exec(item.title ?? '')?.[1],
    text: updateText(bodyOf(item).replace(RESOLVED_MARK, '').replaceAll('\n', '<br>'), true),
  }));
  const { title, link } = run.at(-1)?.item ?? {};
  const end = isMarkedResolved(title) ? updates.at(-1) : undefined;
  return {
    key,
    items: run.map(({ position }) => position).reverse(),
    title: awsTitle(title),
    link,
    state: end ? 'resolved' : 'open',
    stage: end && 'Resolved',
    impact: updates.findLast(({ label }) => label && !NORMAL.test(label))?.label,
    components: serviceAndRegion(key),
    startedAt: updates[0]?.at,
    endedAt: end?.at,
    ...(end?.at !== undefined && run.length === 1 && toldSpan(end.text, end.at)),
    updates: endingAt(end, updates),
  };
}

export function readAws(items: FeedItem[]): StatusPage {
  const incidents = entriesByKey(items, placeOf)
    .flatMap(([key, entries]) => incidentsAt(entries).map((run) => incidentOf(key, run)))
    .sort((a, b) => (a.items[0] ?? 0) - (b.items[0] ?? 0));
  return { listsOnlyOpen: false, reusesKeys: true, incidents };
}
