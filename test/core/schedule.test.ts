import { expect, test } from '@jest/globals';
import type { FetchResult } from '../../src/core/fetch.js';
import type { Feed } from '../../src/core/source.js';
import { nextPollAfter, planPoll } from '../../src/core/schedule.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.js';

const INTERVALS = { pollIntervalMs: 5 * MINUTE_MS, minPollIntervalMs: MINUTE_MS };
const FRIDAY_NOON = Date.parse('2026-01-02T12:00:00Z');

const feed = (state = {}, demand = {}): Feed => ({
  ...{ id: 1, url: 'https://example.org/', version: 0, info: {}, readAt: FRIDAY_NOON, nextPollAt: FRIDAY_NOON },
  state: { validators: {}, ...state },
  demand: { everyMs: null, byDefault: true, ...demand },
});
const minutesUntil = (one: Feed, chance = 0) => (nextPollAfter(one, INTERVALS, chance) - FRIDAY_NOON) / MINUTE_MS;

test.each([
  ['the default', feed(), 5],
  ['ttl', feed({ ttlMinutes: 20 }), 20],
  ['ttl shorter than the default', feed({ ttlMinutes: 1 }), 5],
  ['a day of max-age, as an hour', feed({ freshForMs: DAY_MS }), 60],
  ['every, over ttl', feed({ ttlMinutes: 20 }, { everyMs: 2 * MINUTE_MS, byDefault: false }), 2],
  ['a long every', feed({}, { everyMs: DAY_MS, byDefault: false }), 1440],
  ['the default, when another channel has a long every', feed({}, { everyMs: DAY_MS }), 5],
  ["the operator's minimum", feed({}, { everyMs: 1000, byDefault: false }), 1],
  ['skipHours', feed({ skipHours: [12, 13] }), 120],
  ['skipDays and skipHours', feed({ skipDays: [5, 6], skipHours: [0] }), 37 * 60],
  ['no list that covers everything', feed({ skipHours: [...Array(24).keys()], skipDays: [...Array(7).keys()] }), 5],
])('the wait follows %s', (_what, one, minutes) => {
  expect(minutesUntil(one)).toBe(minutes);
});

test("chance shortens the wait, but never below the publisher's", () => {
  expect(minutesUntil(feed(), 1)).toBe(4.5);
  expect(minutesUntil(feed({ ttlMinutes: 20 }), 1)).toBe(20);
});

test('failures double the wait up to six hours, and never end the polling', () => {
  const failure: FetchResult = { kind: 'failed', problem: { code: 'not-found' } };
  let current = feed();
  const waits = Array.from({ length: 2000 }, () => {
    const now = current.nextPollAt!;
    current = { ...current, ...planPoll(current, failure, INTERVALS, now, 0) };
    return current.nextPollAt! - now;
  });
  expect(waits.slice(0, 7).map((ms) => ms / MINUTE_MS)).toEqual([10, 20, 40, 80, 160, 320, 360]);
  expect(waits.at(-1)).toBe(6 * HOUR_MS);
});
