import type { FeedItem, ParsedFeed } from '../../core/sources/feed.js';
import { ROLES, type Failure, type JsonLayout, type Role, type RoleMap } from '../../core/sources/fetch.js';
import { fieldNamed, MAX_FIELDS } from '../../core/sources/fields.js';
import { nearest } from '../../core/text/nearest.js';
import { documentBase } from '../parse/links.js';
import { present } from '../parse/result.js';
import { looseLine } from '../parse/text.js';
import { addJsonStatus, recogniseJson } from '../status/json.js';
import { isErrorObject, isObject, parseJson, refusal, reportsError } from './document.js';
import { guessList } from './guess-list.js';
import { guessMap, SAMPLE_SIZE } from './guess-map.js';
import { itemMaker } from './item.js';
import { namesIn, parseMap, printMap } from './map.js';
import { selectMatches, type Match } from './path.js';
import { valuesOf } from './record.js';
import { numberTwins } from './twins.js';

/** The shape has changed when so many records, and all of them, lack a role's field. */
const MISSED_IN: Partial<Record<Role, number>> = { id: 1, title: 2, link: 5, date: 5 };
const TITLE_HOLDERS = ['metadata', 'meta', 'page', 'feed', 'info'];

export interface JsonRequest {
  url?: string;
  select?: string;
  map?: string;
  remembered?: JsonLayout;
}

function titleOf(document: unknown): string | undefined {
  if (!isObject(document)) return undefined;
  const holders = [document, ...TITLE_HOLDERS.map((name) => document[name])].filter(isObject);
  return looseLine(
    holders.flatMap(({ title, name }) => [title, name]).find((one) => typeof one === 'string'),
  )?.toWellFormed();
}

function readRecords(document: unknown, path: string, { select, remembered }: JsonRequest): Match[] | Failure {
  // Some APIs leave out a list that is empty.
  if (remembered && isObject(document) && Object.keys(document).length === 0) return [];
  const hasFailed = reportsError(document);
  const matches = selectMatches(path, document, select !== undefined);
  const records = Array.isArray(matches) ? matches.filter(({ value }) => !isErrorObject(value, hasFailed)) : [];
  const isAllErrors = Array.isArray(matches) && matches.length > 0 && records.length === 0;
  // An error may come with a part of the list, but its own parts are no list.
  const isError = hasFailed && (records.length === 0 || /^\$(?:\[\*\]|\.\*)?$/.test(path));
  if (isAllErrors || isError || isErrorObject(document)) return refusal({ code: 'api-error' });
  if (!Array.isArray(matches)) {
    const { problem } = matches;
    return remembered && problem.code === 'path-matches-nothing'
      ? refusal({ ...problem, code: 'shape-changed' })
      : matches;
  }
  // `[*]` also takes the parts of an object, such as a notice that stands where the list was. No list is found so.
  const isNotice = select === undefined && records.some(({ key, value }) => key && typeof value !== 'object');
  return isNotice ? refusal({ code: 'shape-changed', place: path }) : records;
}

/** The names of all the records' fields. Their values are not kept, since they take several times the document's size. */
function fieldNames(records: Match[]): string[] | Failure {
  const names = new Set<string>();
  for (const record of records) {
    const values = valuesOf(record);
    if (values.size > MAX_FIELDS) return refusal({ code: 'too-many-fields', limit: MAX_FIELDS });
    for (const name of values.keys()) names.add(name);
  }
  return [...names];
}

function unknownField(typed: RoleMap, names: string[]): Failure | undefined {
  const name = Object.values(typed)
    .flatMap(namesIn)
    .find((one) => fieldNamed(names, one) === undefined);
  if (name === undefined) return undefined;
  const similar = names.find((one) => one.endsWith(`.${name}`)) ?? nearest(name, names);
  return refusal({ code: 'unknown-field', place: `{${name}}`, nearest: similar && `{${similar}}` });
}

/** Many APIs give a link or a date to only some records, and a page of others is then no new shape. */
function optionalRoles(items: FeedItem[]): Role[] {
  const isOptional = (role: 'link' | 'date'): boolean =>
    items.length < (MISSED_IN[role] ?? 0) || items.some((item) => !item[role === 'date' ? 'published' : role]);
  return (['link', 'date'] as const).filter(isOptional);
}

function isFilled({ id, title, link, summaryHtml }: FeedItem): boolean {
  return Boolean(id ?? title ?? link ?? summaryHtml);
}

/** Reads a list of records as a feed. What the user has not named is found once, and then comes from `remembered`. */
export function readJson(
  text: string,
  request: JsonRequest,
): { kind: 'feed'; feed: ParsedFeed; layout: JsonLayout } | Failure {
  const { url, remembered } = request;
  const typed = parseMap(request.map ?? '');
  if ('problem' in typed) return typed;
  const json = parseJson(text);
  if (json.kind === 'failed') return json;
  const status = recogniseJson(json.value, remembered);
  const select = request.select ?? remembered?.select ?? status?.select ?? guessList(json.value, url);
  if (select === undefined) return refusal({ code: reportsError(json.value) ? 'api-error' : 'no-records' });
  const records = readRecords(status?.document ?? json.value, select, request);
  if (!Array.isArray(records)) return records;
  // Only a status page's own empty answer says that nothing is down.
  if (remembered?.statusFormat && !status && records.length === 0)
    return refusal({ code: 'shape-changed', place: select });
  const names = fieldNames(records);
  if (!Array.isArray(names)) return names;

  const isFirst = records.length > 0 && !remembered?.map;
  const sample = records.slice(0, SAMPLE_SIZE).map(valuesOf);
  const found = isFirst ? present(guessMap(sample).map) : remembered?.map;
  const map = { ...found, ...typed };
  // A name is looked up in the whole list, or a record that lacks `url` would get its `author.url`.
  const fullName = (name: string, role: Role): string => (role in typed && fieldNamed(names, name)) || name;
  const isLost = (role: Role): boolean => {
    // A status page's incidents and its planned work have different fields.
    const isOptional = remembered?.optional?.includes(role) === true || (status !== undefined && !(role in typed));
    const needed = isOptional ? [] : namesIn(map[role] ?? '');
    const isJudged = needed.length > 0 && records.length >= (MISSED_IN[role] ?? Infinity);
    return isJudged && !needed.some((name) => names.includes(fullName(name, role)));
  };
  const lost = ROLES.find(isLost);
  const problem = isFirst
    ? unknownField(typed, names)
    : lost && refusal({ code: 'shape-changed', place: `${lost}: ${map[lost]}` });
  if (problem) return problem;
  const itemOf = itemMaker(map, fullName, documentBase(url), sample);
  const all = records.map((record) => itemOf(valuesOf(record)));
  // A list may start with a notice, which has nothing that its records have.
  const items = all.filter(isFilled);
  numberTwins(items);
  if (isFirst && !map.title && !map.text && !map.link) return refusal({ code: 'no-records' });
  const feed: ParsedFeed = {
    format: 'json-list',
    title: titleOf(json.value),
    categories: [],
    select,
    map: printMap(map) || undefined,
    items,
  };
  if (status) {
    const listed = all.flatMap((item, index) => (isFilled(item) ? [records[index]?.value] : []));
    addJsonStatus(feed, status, listed, documentBase(url));
  }
  const optional = isFirst ? optionalRoles(items) : remembered?.optional;
  const statusFormat = feed.status && status?.format;
  return { kind: 'feed', feed: present(feed), layout: { select, map: found, optional, statusFormat } };
}
