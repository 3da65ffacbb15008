import { fingerprint } from '../../../src/core/identity/fingerprint.js';
import { unpack } from '../../../src/feeds/parse-aside.js';
import { pack } from '../../../src/feeds/parse-task.js';
import { parseFeed } from '../../../src/feeds/parse/index.js';
import { withItems } from '../../../src/feeds/status/positions.js';

const at = (time: string) => Date.parse(`${time}Z`);
const item = (id: string, title: string, time: string, html: string, more = '') =>
  `<item><guid>${id}</guid><title>${title}</title><pubDate>${time}Z</pubDate>${more}<description><![CDATA[${html}]]></description></item>`;

async function read(items: string[], channel = '<title>Harbour</title>') {
  const result = await parseFeed({ body: Buffer.from(`<rss><channel>${channel}${items.join('')}</channel></rss>`) });
  if (result.kind === 'failed') throw new Error(result.problem.code);
  return result.feed;
}
const incidents = async (...items: string[]) => (await read(items)).status?.incidents ?? [];
const only = async (...items: string[]) => (await incidents(...items))[0];
const step = (time: string, label: string, text = 'Words.') =>
  `<p><small>${time.replace(/\d+/, "<var data-var='date'>$&</var>")}</small><br><strong>${label}</strong> - ${text}</p>`;
const page = (time: string, ...parts: string[]) =>
  item('https://h.example/incidents/k1', 'Cranes', time, parts.join(''));

describe('Statuspage', () => {
  test('dates updates over the turn of a year, in their zone', async () => {
    const steps = [step('Jan 1, 00:20 EST', 'Resolved'), step('Dec 31, 23:40 EST', 'Investigating')];
    expect(await only(page('2031-01-01T05:20:09', ...steps))).toMatchObject({
      key: 'k1',
      state: 'resolved',
      startedAt: at('2031-01-01T04:40'),
      endedAt: at('2031-01-01T05:20'),
      updates: [{ label: 'Investigating' }, { label: 'Resolved', isEnd: true }],
    });
  });

  test.each(['CST', '+08', 'WITA'])('takes the zone %s from the date of the item', async (zone) => {
    const incident = await only(page('2031-03-02T02:00:30', step(`Mar 2, 10:00 ${zone}`, 'Identified')));
    expect(incident?.startedAt).toBe(at('2031-03-02T02:00'));
  });

  test('learns no zone from work in progress, which is dated at its start', async () => {
    const incident = await only(page('2031-01-02T18:00:00', step('Jan 2, 12:00 PST', 'Verifying')));
    expect(incident?.updates[0]?.at).toBe(at('2031-01-02T20:00'));
  });

  test('reads past "Update", and past bold words in a text', async () => {
    const steps = [
      step('May 2, 10:00 UTC', 'Update', 'A<br><strong>Resolved</strong> - no'),
      step('May 2, 09:00 UTC', 'Monitoring'),
    ];
    const { items, status } = await read([page('2031-05-02T10:00:00', ...steps)]);
    expect(status?.incidents[0]?.updates).toHaveLength(2);
    expect(items[0]?.fields).toMatchObject({ state: ['open'], stage: ['Monitoring'] });
  });

  test('ends at the resolution, however late the postmortem', async () => {
    const steps = [
      step('Sep 9, 10:00 UTC', 'Postmortem', '## Cause<br>A **loose** bolt'),
      step('May 2, 09:00 UTC', 'Resolved'),
    ];
    const incident = await only(page('2031-05-02T09:00:00', ...steps));
    expect(incident).toMatchObject({ state: 'resolved', endedAt: at('2031-05-02T09:00') });
    expect(incident?.updates[1]).toMatchObject({ at: at('2031-09-09T10:00'), text: 'Cause\nA loose bolt' });
    expect(incident).not.toHaveProperty('startedAt');
  });

  test('opens again after a resolution', async () => {
    const steps = [step('May 2, 10:00 UTC', 'Investigating'), step('May 2, 09:00 UTC', 'Resolved')];
    expect((await only(page('2031-05-02T10:00:00', ...steps)))?.state).toBe('open');
  });

  test('keeps the ids of updates through a correction, also within one minute', async () => {
    const ids = async (...texts: string[]) =>
      (
        await only(page('2031-05-02T10:00:00', ...texts.map((text) => step('May 2, 10:00 UTC', 'Update', text))))
      )?.updates.map(({ id }) => id);
    const [before, after] = [await ids('Teh quay'), await ids('More', 'The quay')];
    expect(after?.[0]).toBe(before?.[0]);
    expect(new Set(after).size).toBe(2);
  });

  test('starts planned work at its window', async () => {
    const heading = '<p><strong>THIS IS A SCHEDULED EVENT Aug 1</strong></p>';
    expect(await only(page('2031-08-01T06:00:00', heading, step('Dec 20, 10:00 UTC', 'Update')))).toMatchObject({
      state: 'maintenance',
      isPlanned: true,
      startedAt: at('2031-08-01T06:00'),
      updates: [{ at: at('2030-12-20T10:00') }],
    });
  });

  test('reads an update without a time', async () => {
    expect((await only(page('2031-08-01T06:00:00', '<p><strong>Resolved</strong> - Done.</p>')))?.state).toBe(
      'resolved',
    );
  });

  test('bounds the updates and their texts', async () => {
    const steps = Array.from({ length: 120 }, () => step('May 2, 10:00 UTC', 'Update', 'anchor '.repeat(400)));
    const { updates = [] } = (await only(page('2031-05-02T10:00:00', ...steps))) ?? {};
    expect(updates).toHaveLength(100);
    expect(updates[0]?.text).toMatch(/^(?:anchor ?){270,285}…$/);
  });
});

describe('Instatus', () => {
  const fact = (name: string, value: string) => `<p><strong>${name}:</strong> ${value}</p>`;

  test('sorts its updates, and names the components', async () => {
    const facts = fact('Type', 'Incident') + fact('Duration', '1 hour') + fact('Affected Components', 'Quay, Gate');
    const steps = [step('May 2, 10:00:00 GMT+0', 'Resolved', 'Done..'), step('May 2, 09:00:00 GMT+0', 'Identified')];
    expect(await only(page('2031-05-02T09:00:00', facts, ...steps))).toMatchObject({
      state: 'resolved',
      components: ['Quay', 'Gate'],
      endedAt: at('2031-05-02T10:00'),
      updates: [{ label: 'Identified' }, { text: 'Done.' }],
    });
  });

  test('knows maintenance by its type, and reads updates that are escaped twice', async () => {
    const escaped = step('May 2, 09:00:00 GMT+0', 'Identified').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const incident = await only(page('2031-05-02T09:00:00', fact('Type', 'Maintenance'), escaped));
    expect(incident).toMatchObject({ state: 'maintenance', updates: [{ label: 'Identified' }] });
  });

  test('takes a duration for the end where it does not know the labels', async () => {
    const parts = [fact('Típus', 'Esemény'), fact('Időtartam', '5 perc'), step('May 2, 09:05:00 GMT+0', 'Megoldva')];
    expect((await only(page('2031-05-02T09:00:00', ...parts)))?.endedAt).toBe(at('2031-05-02T09:05'));
  });
});

test('incident.io tells its worst component, and no start', async () => {
  const list = '<li>Gate (Degraded performance)</li><li>Quay (east) (Full outage)</li><li>Gate (Operational)</li>';
  const html = `<b>Status: Identified</b><br/><br/>A rope.<br/><br/><b>Affected components</b><ul>${list}</ul>`;
  const incident = await only(item('https://h.example//incidents/01A', 'Cranes', '2031-05-02T09:00:00', html));
  expect(incident).toMatchObject({
    link: 'https://h.example/incidents/01A',
    impact: 'Full outage',
    components: ['Gate', 'Quay (east)'],
    updates: [{ text: 'A rope.' }],
  });
  expect(incident).not.toHaveProperty('startedAt');
});

describe('AWS', () => {
  const OVER = 'Service is operating normally: [RESOLVED] Slow disks';
  const OPEN = 'Service impact: Slow disks';
  const update = (title: string, time: string, text = 'Words.', place = 'ebs-eu-west-9') =>
    item(`https://aws.example/#${place}_${at(time) / 1000}`, title, time, text);
  const groups = async (...items: string[]) => (await incidents(...items)).map(({ items, state }) => [items, state]);
  const interleaved = [
    update(OVER, '2031-05-02T11:00:00'),
    update(OPEN, '2031-05-02T10:00:00', 'Words.', 'ebs-us-east-9'),
    update(OPEN, '2031-05-02T09:00:00'),
  ];

  test('groups updates that interleave, and gives each the current state', async () => {
    const { items, status } = await read(interleaved);
    expect(status?.incidents).toMatchObject([
      { items: [0, 2], title: 'Slow disks' },
      { items: [1], state: 'open' },
    ]);
    expect(items[2]?.fields).toMatchObject({
      state: ['resolved'],
      impact: ['Service impact'],
      component: ['ebs', 'eu-west-9'],
    });
  });

  test('begins another incident after a closing update', async () => {
    const ended = (time: string) => update(OVER, time, 'It is resolved.');
    expect(
      await groups(update(OPEN, '2031-05-02T12:00:00'), ended('2031-05-02T11:00:00'), ended('2031-04-02T11:00:00')),
    ).toEqual([
      [[0], 'open'],
      [[1], 'resolved'],
      [[2], 'resolved'],
    ]);
  });

  test.each([
    ['is the same incident', '2031-05-02T11:00:00', 'Words.', [[[0, 1], 'resolved']]],
    [
      'begins another a day later',
      '2031-05-03T11:00:00',
      'Words.',
      [
        [[0], 'resolved'],
        [[1], 'open'],
      ],
    ],
    [
      'begins another if it says so',
      '2031-05-02T11:00:00',
      'We are investigating.',
      [
        [[0], 'resolved'],
        [[1], 'open'],
      ],
    ],
  ])('a like title for an open incident %s', async (_name, time, text, expected) => {
    expect(await groups(update(`${OVER} and lost writes`, time, text), update(OPEN, '2031-05-02T09:00:00'))).toEqual(
      expected,
    );
  });

  test.each([
    ['We continue to see errors.', 1],
    ['Some functions time out.', 2],
  ])('under a wholly new title, "%s" leaves %i open', async (text, count) => {
    const renamed = update('Service disruption: Power loss', '2031-05-02T10:00:00', text);
    expect(await groups(renamed, update(OPEN, '2031-05-02T09:00:00'))).toHaveLength(count);
  });

  test('keeps apart two titles that are updated in turn', async () => {
    const turns = [update(OVER, '2031-05-02T11:00:00'), update(`${OPEN} and lost writes`, '2031-05-02T10:00:00')];
    expect(await groups(...turns, update(OPEN, '2031-05-02T09:00:00'))).toEqual([
      [[0, 2], 'resolved'],
      [[1], 'open'],
    ]);
  });

  test('keeps the key and the ids when earlier updates are retitled', async () => {
    const before = await only(update(OPEN, '2031-05-02T09:00:00'));
    const after = await only(update(OVER, '2031-05-05T09:00:00'), update(OVER, '2031-05-02T09:00:00'));
    expect(after).toMatchObject({ key: before?.key, updates: [{ id: before?.updates[0]?.id }, { isEnd: true }] });
  });

  test('takes the span of a lone closing update from its text, or has no start', async () => {
    const told = await only(update(OVER, '2031-05-02T08:00:00', 'Disks lagged between 11:30 PM and 12:10 AM PDT.'));
    expect(told).toMatchObject({ startedAt: at('2031-05-02T06:30'), endedAt: at('2031-05-02T07:10') });
    expect(await only(update(OVER, '2031-05-02T08:00:00'))).not.toHaveProperty('startedAt');
  });

  test('keeps its incidents through packing, and their positions when items move', async () => {
    const feed = await read(interleaved);
    expect(await unpack(pack(feed, fingerprint))).toMatchObject({ feed: { status: feed.status } });
    const moved = withItems(feed, feed.items.filter((_, position) => position !== 1).reverse());
    expect(moved.status?.incidents.map(({ items }) => items)).toEqual([[1, 0]]);
  });
});

test('Google ends by its prefix, at the times of its lead', async () => {
  const entry = (id: string, title: string, time: string, html: string) =>
    item(`tag:google.example,2031:feed:abc.${id}`, title, time, html);
  const lead =
    '<p>Incident began at <strong>2031-05-02 01:00</strong> and ended at <strong>2031-05-02 02:00</strong> (<strong>US/Pacific</strong>)</p>';
  const first = entry('u1', 'UPDATE: Late mail', '2031-05-02T08:30:00', '<p>One part is fully resolved.</p>');
  const last = entry(
    'u2',
    'RESOLVED: **Summary:** Late mail **Description:** More',
    '2031-05-03T08:00:00',
    `${lead}<p>Done.</p><p>Affected products: Mail, Chat</p><p>Affected locations: Iowa (us-central1)</p>`,
  );
  expect((await only(first))?.state).toBe('open');
  expect(await only(last, first)).toMatchObject({
    title: 'Late mail',
    components: ['Mail', 'Chat', 'Iowa (us-central1)'],
    startedAt: at('2031-05-02T08:00'),
    endedAt: at('2031-05-02T09:00'),
    updates: [{ id: 'u1' }, { id: 'u2', text: 'Done.', isEnd: true }],
  });
});

describe('Azure', () => {
  const channel = '<title>État Azure</title><link>https://azure.example/fr-fr/status/</link>';

  test('has a new update when its text changes', async () => {
    const told = async (text: string) =>
      (await read([item('slow', 'Lent', '2031-05-02T08:00:00', text, '<category>Nord</category>')], channel)).status
        ?.incidents[0];
    const [before, after] = [await told('Un.'), await told('Deux.')];
    expect(after).toMatchObject({ key: before?.key, state: 'open', components: ['Nord'] });
    expect(after?.updates[0]?.id).not.toBe(before?.updates[0]?.id);
  });

  test('is healthy when empty', async () => {
    expect((await read([], channel)).status).toMatchObject({ listsOnlyOpen: true, incidents: [] });
  });
});

test.each([
  '<generator>AWS Service Health Dashboard</generator>',
  '<generator>incident.io</generator>',
  '<title>Harbour Status - Incident History</title>',
])('knows an empty feed by %s', async (channel) => {
  expect((await read([], channel)).status).toMatchObject({ listsOnlyOpen: false, incidents: [] });
});

test.each([
  ['https://h.example/incidents/1', '<p><strong>Update</strong> - The ferry is back.</p>'],
  ['https://h.example/blog/1', '<b>Status: Resolved</b> is what they wrote.'],
  ['https://h.example/blog/1', step('May 2, 10:00 UTC', 'Update')],
])('takes the post %s with %s for no incident', async (id, html) => {
  const feed = await read([item(id, 'RESOLVED: Ferry', '2031-05-02T08:00:00', html)], '<title>Azure notes</title>');
  expect(feed).not.toHaveProperty('status');
});
