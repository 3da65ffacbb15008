import type { ParsedFeed } from '../../core/sources/feed.js';
import type { JsonLayout } from '../../core/sources/fetch.js';
import { isObject, type JsonObject } from '../json/document.js';
import { attachStatus } from './attach.js';
import { onePerItem } from './items.js';
import { awsRecord, googleRecord, instatusRecord, names, objects, statuspageRecord, text } from './records.js';
import type { RecordReader } from './records.js';
import { shortLine } from './text.js';

/** A status page's JSON. */
export interface StatusJson {
  /** The document, with the lists that a healthy page leaves out. */
  document: unknown;
  /** The path of its incidents. */
  select: string;
  listsOnlyOpen: boolean;
  read: RecordReader;
  /** The page's own address, where it gives one. */
  home?: string;
  format: JsonLayout['statusFormat'];
  trouble?: string;
}

type Recogniser = (document: unknown, remembered?: JsonLayout) => StatusJson | undefined;

const STATUSPAGE_LISTS = ['incidents', 'scheduled_maintenances'];
const INSTATUS_LISTS = ['activeIncidents', 'activeMaintenances'];
const INSTATUS_STATUS = /^(?:UP|HASISSUES|[A-Z]*(?:OUTAGE|MAINTENANCE|DEGRADEDPERFORMANCE))$/;

function withLists(document: JsonObject, lists: string[]): Pick<StatusJson, 'document' | 'select'> {
  return {
    document: { ...document, ...Object.fromEntries(lists.map((name) => [name, document[name] ?? []])) },
    select: lists.length === 1 ? `$.${lists.join()}[*]` : `$['${lists.join("','")}'][*]`,
  };
}

function troubleOf({ status, components }: JsonObject): string | undefined {
  if (!isObject(status) || !/^(?:minor|major|critical)$/.test(text(status.indicator) ?? '')) return undefined;
  const hit = objects(components).filter((one) => !one.group && /outage|degraded/.test(text(one.status) ?? ''));
  return shortLine([text(status.description), names(hit, 'name').join(', ')].filter(Boolean).join(' · '));
}

const statuspage: Recogniser = (document) => {
  if (!isObject(document) || !isObject(document.page) || !document.page.name || !document.page.url) return undefined;
  const isSummary = Array.isArray(document.components) && isObject(document.status) && 'indicator' in document.status;
  const lists = STATUSPAGE_LISTS.filter((name) => isSummary || Array.isArray(document[name]));
  const records = lists.flatMap((name) => objects(document[name]));
  if (lists.length === 0 || (!isSummary && records[0] && !statuspageRecord(records[0], undefined))) return undefined;
  // `unresolved.json` differs from the history only in having nothing that is over. Upcoming work leaves as it begins.
  const hasOnlyOpen = !records.some(({ status }) =>
    /^(?:resolved|postmortem|completed|scheduled)$/.test(text(status) ?? ''),
  );
  const home = text(document.page.url)?.replace(/\/?$/, '/');
  const [listsOnlyOpen, trouble] = [isSummary || hasOnlyOpen, troubleOf(document)];
  return { ...withLists(document, lists), format: 'statuspage', listsOnlyOpen, read: statuspageRecord, home, trouble };
};

const instatus: Recogniser = (document) =>
  isObject(document) &&
  isObject(document.page) &&
  document.page.url &&
  INSTATUS_STATUS.test(text(document.page.status) ?? '')
    ? { ...withLists(document, INSTATUS_LISTS), format: 'instatus', listsOnlyOpen: true, read: instatusRecord }
    : undefined;

function startsWith(list: unknown, read: RecordReader): boolean {
  return Array.isArray(list) && isObject(list[0]) && read(list[0], undefined) !== undefined;
}

/** For a document that is a bare list. An empty one says nothing of itself, so an earlier reading must tell. */
function bareList(format: JsonLayout['statusFormat'], read: RecordReader, listsOnlyOpen: boolean): Recogniser {
  return (document, remembered) => {
    const isKnownEmpty = Array.isArray(document) && document.length === 0 && remembered?.statusFormat === format;
    return isKnownEmpty || startsWith(document, read)
      ? { document, select: '$[*]', listsOnlyOpen, read, format }
      : undefined;
  };
}

/** It has a list for each service. */
const awsHistory: Recogniser = (document) =>
  isObject(document) && startsWith(Object.values(document)[0], awsRecord)
    ? { document, select: '$.*[*]', format: 'aws-history', listsOnlyOpen: false, read: awsRecord }
    : undefined;

const RECOGNISERS = [
  statuspage,
  instatus,
  bareList('aws', awsRecord, true),
  awsHistory,
  bareList('google', googleRecord, false),
];

export function recogniseJson(document: unknown, remembered?: JsonLayout): StatusJson | undefined {
  return RECOGNISERS.map((recognise) => recognise(document, remembered)).find(Boolean);
}

/** `records` are those of the feed's items. A list of other things, such as components, stays an ordinary feed. */
export function addJsonStatus(feed: ParsedFeed, json: StatusJson, records: unknown[], base: string | undefined): void {
  const { listsOnlyOpen, trouble, read, home = base } = json;
  const incidents = onePerItem(records, (record) => (isObject(record) ? read(record, home) : undefined));
  if (incidents.length > 0 || records.length === 0)
    attachStatus(feed, { listsOnlyOpen, reusesKeys: false, incidents, trouble });
}
