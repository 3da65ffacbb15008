import { isObject, type JsonObject } from '../json/document.js';
import { timeOf } from '../json/item.js';
import { webUrl } from '../html/url.js';
import { withoutControls } from '../parse/text.js';
import { awsTitle, isMarkedResolved, serviceAndRegion } from './aws.js';
import { googleTitle } from './google.js';
import type { Told } from './items.js';
import { endingAt, oldestFirst, progressOf, stageOf } from './stages.js';
import { updateText, worded } from './text.js';

/** Reads one record of a status page's JSON, unless it is no incident. Relative links are resolved against `base`. */
export type RecordReader = (record: JsonObject, base: string | undefined) => Told | undefined;

/** AWS numbers its levels. These are the words of its RSS. */
const AWS_LEVELS = ['Resolved', 'Service impact', 'Service degradation', 'Service disruption'];
const REGION_OF_ARN = /:health:([^:]*)/;
const INSTATUS_WORDS: Record<string, string> = {
  NOTSTARTEDYET: 'Scheduled',
  INPROGRESS: 'In progress',
  DEGRADEDPERFORMANCE: 'Degraded performance',
  MINOROUTAGE: 'Minor outage',
  PARTIALOUTAGE: 'Partial outage',
  MAJOROUTAGE: 'Major outage',
  UNDERMAINTENANCE: 'Under maintenance',
};

export function text(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number'
    ? withoutControls(String(value)) || undefined
    : undefined;
}

export function objects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

function time(value: unknown): number | undefined {
  return timeOf(text(value))?.ms;
}

export function names(list: unknown, name: string): string[] {
  return objects(list).flatMap((member) => text(member[name]) ?? []);
}

/** Also incident.io's. Its `base` is the page's own address. */
export const statuspageRecord: RecordReader = (record, base) => {
  const [key, stage] = [text(record.id), worded(text(record.status))];
  const told = stageOf(stage) ?? (Array.isArray(record.incident_updates) ? stageOf('Investigating') : undefined);
  if (!key || !told || record.name === undefined) return undefined;
  const written = objects(record.incident_updates).toReversed();
  const updates = oldestFirst(
    written.map((update) => ({
      id: text(update.id) ?? text(update.created_at) ?? '',
      at: time(update.display_at ?? update.created_at),
      label: worded(text(update.status)),
      text: updateText(text(update.body) ?? ''),
    })),
  );
  const isOver = told.state === 'resolved';
  const progress = progressOf(updates);
  const begun = [time(record.started_at ?? record.created_at), updates[0]?.at].filter((at) => at !== undefined);
  return {
    key,
    title: text(record.name) ?? '',
    link: webUrl(text(record.shortlink) ?? `incidents/${encodeURIComponent(key.toWellFormed())}`, base),
    state: told.state,
    isPlanned: told.isPlanned,
    stage,
    impact: text(record.impact),
    components: [
      ...names(record.components, 'name'),
      ...written.flatMap((one) => names(one.affected_components, 'name')),
    ],
    startedAt: (told.isPlanned && time(record.scheduled_for)) ?? (begun.length > 0 ? Math.min(...begun) : undefined),
    endedAt: isOver ? (time(record.resolved_at) ?? progress.endedAt) : undefined,
    updates: isOver ? progress.updates : updates,
  };
};

function instatusWord(value: unknown): string | undefined {
  const code = text(value);
  return code && Object.hasOwn(INSTATUS_WORDS, code) ? INSTATUS_WORDS[code] : worded(code);
}

/** A record has no text, so each stage stands for an update. */
export const instatusRecord: RecordReader = (record) => {
  const [link, label] = [webUrl(text(record.url)), instatusWord(record.status)];
  const key = text(record.id) ?? link?.split('/').at(-1);
  if (!key || !label || (record.started ?? record.start) === undefined) return undefined;
  return {
    key,
    title: text(record.name) ?? '',
    link,
    impact: instatusWord(record.impact),
    components: [],
    startedAt: time(record.started ?? record.start),
    ...progressOf([{ id: label, at: time(record.updatedAt), label, text: '' }], record.started === undefined),
  };
};

export const awsRecord: RecordReader = (record) => {
  const key = text(record.arn);
  if (!key?.includes(':health:') || record.summary === undefined) return undefined;
  const updates = oldestFirst(
    objects(record.event_log).map((update) => ({
      id: text(update.timestamp) ?? '',
      at: time(update.timestamp),
      label: AWS_LEVELS[Number(update.status)],
      text: updateText(text(update.message) ?? ''),
    })),
  );
  const level = AWS_LEVELS[Number(record.status)];
  const isOver = [level, updates.at(-1)?.label].includes('Resolved') || isMarkedResolved(text(record.summary));
  const services = isObject(record.impacted_services) ? Object.values(record.impacted_services) : [];
  return {
    key,
    title: awsTitle(text(record.summary)),
    state: isOver ? 'resolved' : 'open',
    stage: isOver ? 'Resolved' : undefined,
    impact: [...updates.map(({ label }) => label), level].findLast((word) => word && word !== 'Resolved'),
    components: [
      ...serviceAndRegion(text(record.service) ?? REGION_OF_ARN.exec(key)?.[1]),
      ...names([record, ...services], 'service_name'),
    ],
    startedAt: time(record.date),
    endedAt: isOver ? (time(record.end_time) ?? updates.at(-1)?.at) : undefined,
    updates: endingAt(isOver ? updates.at(-1) : undefined, updates),
  };
};

export const googleRecord: RecordReader = (record, base) => {
  const key = text(record.id ?? record.uri);
  if (!key || record.external_desc === undefined || record.begin === undefined) return undefined;
  const updates = oldestFirst(
    objects(record.updates)
      .toReversed()
      .map((update) => ({
        id: text(update.created ?? update.when) ?? '',
        at: time(update.when ?? update.created),
        label: worded(text(update.status)),
        text: updateText(text(update.text) ?? ''),
      })),
  );
  const endedAt = time(record.end);
  // Reports follow the update that says that the service is available again.
  const end = updates[updates.findLastIndex(({ label }) => label !== 'Available') + 1] ?? updates.at(-1);
  const products = names(record.affected_products, 'title');
  const places = [record.currently_affected_locations, record.previously_affected_locations].flatMap((list) =>
    names(list, 'title'),
  );
  return {
    key,
    title: googleTitle(text(record.external_desc)),
    link: webUrl(text(record.uri), base),
    state: endedAt === undefined ? 'open' : 'resolved',
    stage: endedAt === undefined ? undefined : 'Resolved',
    impact: worded(text(record.status_impact)) ?? text(record.severity),
    components: [...(products.length > 0 ? products : names([record], 'service_name')), ...places],
    startedAt: time(record.begin),
    endedAt,
    updates: endingAt(endedAt === undefined ? undefined : end, updates),
  };
};
