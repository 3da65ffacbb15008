import { Cron } from 'croner';
import { closest, distance } from 'fastest-levenshtein';
import type { ChannelSettings, Subscription } from './model.js';
import { fold, oneLine } from './text.js';
import { HOUR_MS, MINUTE_MS } from './time.js';

const DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const DEFAULT_DAY = 'mon';
const DEFAULT_TIME = '09:00';
const SCHEDULE = /^(daily|weekdays?|weekly)(?: on)?(?: (?!at\b)([a-z]{2,})\.?)?(?: at)?(?: ?(\d.*))?$/;
const TIME = /^(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?m\.?|h|uhr|時|시)?$/;
/** A time alone means daily. `2` and `2h` may be meant as durations. */
const BARE_TIME = /^\d+(?:[:.]\d| ?[ap])/;

function parseTime(text: string): string | undefined {
  const [, hours, minutes = '00', half] = TIME.exec(text) ?? [];
  let hour = Number(hours);
  if (half) {
    if (hour < 1 || hour > 12) return undefined;
    hour = (hour % 12) + (half === 'p' ? 12 : 0);
  }
  return hour < 24 && Number(minutes) < 60 ? `${String(hour).padStart(2, '0')}:${minutes}` : undefined;
}

/** The canonical form of a digest's schedule: `hourly`, `daily 09:00`, `weekdays 09:00` or `weekly mon 09:00`. */
export function parseDigest(text: string): string | undefined {
  const typed = oneLine(fold(text).replaceAll(',', ' '));
  if (typed === 'hourly') return typed;
  const [, period, day, clock = DEFAULT_TIME] = SCHEDULE.exec(BARE_TIME.test(typed) ? `daily ${typed}` : typed) ?? [];
  const time = parseTime(clock);
  if (period === undefined || time === undefined) return undefined;
  if (period !== 'weekly') return day ? undefined : `${period === 'daily' ? period : 'weekdays'} ${time}`;
  const weekday = DAYS.find((name) => `${name}s`.startsWith(day ?? DEFAULT_DAY));
  return weekday && `weekly ${weekday.slice(0, 3)} ${time}`;
}

/** Counts from the local minute, since croner waits 90 minutes where clocks change by half an hour. */
function nextHourAt(timeZone: string, after: number): number {
  const minute = Number(new Intl.DateTimeFormat('en', { timeZone, minute: 'numeric' }).format(after));
  return after - (after % MINUTE_MS) - minute * MINUTE_MS + HOUR_MS;
}

function cronPattern(schedule: string): string {
  const [, period, day = '*', hour = '', minute = ''] = /^(\w+) (?:(\w+) )?(\d+):(\d+)$/.exec(schedule) ?? [];
  return `${minute} ${hour} * * ${period === 'weekdays' ? 'mon-fri' : day}`;
}

/** When a digest with this canonical schedule is next due, strictly after `after`. */
export function nextDigestAt(schedule: string, timezone: string, after: number): number {
  if (schedule === 'hourly') return nextHourAt(timezone, after);
  const run = new Cron(cronPattern(schedule), { timezone }).nextRun(new Date(after));
  if (!run) throw new Error(`The schedule "${schedule}" is never due.`);
  return run.getTime();
}

/** When the subscription's held items are next sent; null if it holds none back. */
export function digestTime(
  { options, flood }: Pick<Subscription, 'options' | 'flood'>,
  { timezone }: ChannelSettings,
  now: number,
): number | null {
  const schedule = options.digest ?? (flood?.isHourly ? 'hourly' : undefined);
  return schedule === undefined ? null : nextDigestAt(schedule, timezone ?? 'UTC', now);
}

/** Today's names of zones that Intl lists under their former ones. */
const RENAMED_ZONES = [
  'America/Argentina/Buenos_Aires',
  'America/Nuuk',
  'Asia/Ho_Chi_Minh',
  'Asia/Kathmandu',
  'Asia/Kolkata',
  'Asia/Yangon',
  'Europe/Kyiv',
];
/** Intl reads some of these in surprising ways: `BST` as Dhaka, `EST` as Panama. */
const ABBREVIATIONS = new Map(
  Object.entries({
    'Europe/Berlin': ['cet', 'cest', 'mez', 'mesz'],
    'Europe/London': ['bst'],
    'Asia/Tokyo': ['jst'],
    'Asia/Seoul': ['kst'],
    'Asia/Kolkata': ['ist'],
    'America/New_York': ['et', 'est', 'edt'],
    'America/Chicago': ['ct', 'cst', 'cdt'],
    'America/Denver': ['mt', 'mst', 'mdt'],
    'America/Los_Angeles': ['pt', 'pst', 'pdt'],
  }).flatMap(([zone, names]) => names.map((name) => [name, zone] as const)),
);
const MAX_ZONE_LENGTH = 64;
const LETTERS_PER_TYPO = 3;
const MAX_TYPOS = 3;

function resolveAlias(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function cityOf(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1).toLowerCase();
}

function nearestZone(name: string, zones: string[]): string | undefined {
  const typed = cityOf(name);
  const city = closest(typed, zones.map(cityOf));
  const isNear = distance(typed, city) <= Math.min(MAX_TYPOS, typed.length / LETTERS_PER_TYPO);
  return zones.find((zone) => (isNear ? cityOf(zone) === city : typed.endsWith(`_${cityOf(zone)}`)));
}

export function parseTimezone(text: string): { kind: 'zone'; zone: string } | { kind: 'unknown'; nearest?: string } {
  const name = oneLine(fold(text.slice(0, MAX_ZONE_LENGTH)))
    .replace(/ ?\/ ?/g, '/')
    .replaceAll(' ', '_');
  const zones = ['UTC', ...RENAMED_ZONES, ...Intl.supportedValuesOf('timeZone')];
  const mayBeAlias = name.includes('/') || name === 'gmt';
  const zone = zones.find((known) => known.toLowerCase() === name) ?? (mayBeAlias ? resolveAlias(name) : undefined);
  if (zone !== undefined) return { kind: 'zone', zone };
  const nearest =
    ABBREVIATIONS.get(name) ?? (/^[a-z]{4}/.test(name) ? resolveAlias(name) : undefined) ?? nearestZone(name, zones);
  return nearest === undefined ? { kind: 'unknown' } : { kind: 'unknown', nearest };
}
