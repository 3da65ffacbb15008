import type { FeedItem } from '../../core/sources/feed.js';
import type { ListedIncident, StatusPage } from '../../core/sources/status.js';
import { readDate } from '../parse/dates.js';
import { decodeEntities } from '../parse/text.js';
import { entriesByKey, type Entry } from './items.js';
import { bodyOf } from './recognise.js';
import { endingAt } from './stages.js';
import { updateText, worded } from './text.js';

/** An entry's id names its incident and its update. */
const ID = /:feed:(\w+)\.(.+)/;
const PREFIX = /^(RESOLVED|UPDATE): */;
const LEAD = /^\s*<p>\s*Incident began at [^]{1,400}?<\/p>/;
const AFFECTED = /<p>Affected (?:products|locations): ([^<]*)/g;
const TITLE_HEADING = /^[\s#*]*(?:Title|Summary)(?:\s*:[\s*]*|\*\*[\s:]*|\s*\n)/i;
const NEXT_HEADING = /\n|\*\*(?:Description|Summary|Symptoms)|\b(?:Description|Summary):/;
const MAX_TITLE_SOURCE_LENGTH = 1000;

/** Workspace has a whole report in Markdown where the title should be. */
export function googleTitle(written = ''): string {
  const rest = written.slice(0, MAX_TITLE_SOURCE_LENGTH).replace(PREFIX, '').replace(TITLE_HEADING, '');
  return updateText(rest.split(NEXT_HEADING).find((part) => part.trim()) ?? '');
}

/** The lead has in bold when the incident began, when it ended if it has, and the zone of both. */
function timesOf({ item }: Entry): (number | undefined)[] {
  const lead = LEAD.exec(bodyOf(item))?.[0] ?? '';
  const bold = Array.from(lead.matchAll(/<strong>([^<]*)/g), ([, text = '']) => text);
  const zone = bold.find((text) => /^\D/.test(text)) ?? '';
  return bold.filter((text) => /^\d/.test(text)).map((time) => readDate(`${time} ${zone}`));
}

function affectedIn({ item }: Entry): string[] {
  return [...bodyOf(item).matchAll(AFFECTED)].flatMap(([, list = '']) => decodeEntities(list).split(', '));
}

function isOver(entry: Entry): boolean {
  return entry.item.title?.startsWith('RESOLVED:') === true || timesOf(entry).length > 1;
}

function incidentOf([key, entries]: [string, Entry[]]): ListedIncident {
  const updates = entries.map(({ item, at }) => ({
    id: ID.exec(item.id ?? '')?.[2] ?? '',
    at,
    label: worded(PREFIX.exec(item.title ?? '')?.[1]),
    text: updateText(bodyOf(item).replace(LEAD, '').split('<p>Affected products:', 1)[0] ?? '', true),
  }));
  const end = updates[entries.findLastIndex((entry) => !isOver(entry)) + 1];
  const [began, ended] = entries.map(timesOf).findLast((times) => times.length > 0) ?? [];
  const newest = entries.at(-1)?.item;
  return {
    key,
    items: entries.map(({ position }) => position).reverse(),
    title: googleTitle(newest?.title),
    link: newest?.link,
    state: end ? 'resolved' : 'open',
    stage: end && 'Resolved',
    components: entries.flatMap(affectedIn),
    startedAt: began ?? updates[0]?.at,
    endedAt: end && (ended ?? end.at),
    updates: endingAt(end, updates),
  };
}

export function readGoogle(items: FeedItem[]): StatusPage {
  const incidents = entriesByKey(items, ({ id = '' }) => ID.exec(id)?.[1]).map(incidentOf);
  return { listsOnlyOpen: false, reusesKeys: false, incidents };
}
