import { expect, test } from '@jest/globals';
import { hasServices } from '../support/services.js';
import type { StoredMessage } from '../support/simulator.js';
import { auditChannel } from './audit.js';
import { linkOf, titleOf, type Item } from './newsroom.js';
import { faultRun, type Plan } from './run.js';

const TIMEOUT_MS = 300_000;
const SHORT: Omit<Plan, 'shape'> = {
  seed: 1,
  kills: 4,
  deliveries: 100,
  channels: { discord: 6, slack: 3 },
  newsGapMs: 400,
  faultShare: 0.1,
  mishapEvery: 20,
};

const found = (failures: Record<string, string[]>) =>
  Object.entries(failures).flatMap(([kind, findings]) => findings.map((finding) => `${kind}: ${finding}`));

test(
  'one process loses, repeats and reorders nothing through kills and faults',
  async () => {
    const { failures, faults } = await faultRun({ ...SHORT, shape: 'single' });
    expect(found(failures)).toEqual([]);
    expect(faults.kill).toBeGreaterThanOrEqual(2);
  },
  TIMEOUT_MS,
);

(hasServices('redis', 'postgres') ? test : test.skip)(
  'three workers recover by themselves from kills, freezes and the loss of Redis and PostgreSQL',
  async () => {
    const { failures, events } = await faultRun({ ...SHORT, shape: 'cluster', kills: 1 });
    expect(found(failures)).toEqual([]);
    expect(Object.keys(events).filter((name) => !name.startsWith('kill'))).toHaveLength(5);
  },
  TIMEOUT_MS,
);

test(
  'where the history cannot be read, the run finds repeats and still no loss',
  async () => {
    const plan = { ...SHORT, kills: 1, deliveries: 0, faultShare: 0, channels: { discord: 0, slack: 3 } };
    const { failures } = await faultRun({ ...plan, shape: 'single', withoutHistory: true });
    expect(failures.repeated).not.toEqual([]);
    expect(failures.lost).toEqual([]);
  },
  TIMEOUT_MS,
);

test('the audit names what is lost, repeated, out of order, unedited or unexpected', () => {
  const items = [0, 1, 2, 3].map((number): Item => ({ feed: 0, number, revision: Number(number === 2), date: 0 }));
  const [first, second, third, fourth] = items as [Item, Item, Item, Item];
  const post = (item: Item, more = {}) => ({ links: [linkOf(item)], text: titleOf(item), ...more }) as StoredMessage;
  const stored = [
    post(second),
    post(first),
    post(second),
    post({ ...third, revision: 0 }),
    post(fourth, { deleted: true }),
    post(first, { links: [], text: 'A notice' }),
  ];
  expect(auditChannel([items], stored)).toEqual({
    lost: [titleOf(third), linkOf(fourth)],
    repeated: [linkOf(second)],
    outOfOrder: [linkOf(second)],
    unedited: [titleOf(third)],
    unexpected: ['A notice'],
  });
});
