import { HOUR_MS, MINUTE_MS } from '../../src/core/time/units.js';
import { rss } from '../support/site.js';
import { STYLES } from '../support/status-page.js';
import { ENDED, sent, useStatusChannel } from './status-channel.js';

const { channel, following } = useStatusChannel();

/** Serves a page that has only the last update of its incident, as incident.io does. */
function show(...labels: string[]) {
  const items = labels.map((label) => ({
    link: 'https://status.example.org/incidents/k1',
    title: 'Errors',
    date: channel.rig.now(),
    description: `<b>Status: ${label}</b><br/>${label} now.`,
  }));
  channel.rig.site.serve('/status', rss(items, { extra: '<generator>incident.io</generator>' }));
}

const withoutEdits = (all: string[]) => all.filter((one) => !one.startsWith('edit'));

describe.each(STYLES)('an incident of a feed that %s', (style) => {
  test('ends in its thread when that happened just before `url=`', async () => {
    const { write, tell } = await following(style);
    await tell('Investigating', 'Requests fail.');
    write('Resolved', 'All is well.');
    await channel.say(`/feeds set 1 url=${channel.rig.site.url('/mirror')}`);
    expect(await channel.pass()).toEqual(ENDED);
  });

  test('is followed by a subscription that has taken the place of a removed one', async () => {
    const { tell, subscribe } = await following(style);
    await tell('Investigating', 'Requests fail.');
    await channel.say('/unsubscribe 1');
    await subscribe('/status');
    expect(await tell('Identified', 'A switch has broken.')).toEqual([sent('post', 'A switch')]);
    expect(await tell('Resolved', 'All is well.')).toEqual(ENDED);
  });

  test.each(['style=card', 'style=compact'])(
    'with %s, is ended when that happens after a restore and before the history is read',
    async (options) => {
      const { write, tell } = await following(style, options);
      await channel.backUp();
      await tell('Investigating', 'Requests fail.');
      await tell('Identified', 'A switch has broken.');
      write('Monitoring', 'It is replaced.');
      await channel.restore();
      await channel.say('/feeds refresh 1');
      await channel.rig.restart(MINUTE_MS);
      write('Resolved', 'All is well.');
      await channel.say('/feeds refresh 1');
      const all = await channel.pass();
      expect(all).toEqual(expect.arrayContaining(ENDED));
      expect(all.filter((one) => /^post|^reply.*A switch/.test(one))).toEqual([]);
    },
  );

  test('is told only what is new after a restore, however late its page is read', async () => {
    const { write, tell, fail } = await following(style, 'urgent=outage mention=@here');
    await channel.backUp();
    await tell('Investigating', 'Requests fail.');
    await tell('Identified', 'It is an outage.');
    await channel.restore();
    fail();
    await channel.pass();
    await channel.pass();
    write('Monitoring', 'The outage is easing.');
    const replies = withoutEdits(await channel.pass(HOUR_MS));
    expect(replies).toEqual([sent('reply', 'is easing')]);
    expect(replies[0]).not.toContain('It is an outage');
    expect(channel.pings).toBe(1);
  });
});

test('an incident that AWS renames keeps its post, and ends there', async () => {
  const { page, tell, serve } = await following('adds an item for each update');
  await tell('Investigating', 'Requests fail.');
  page.say('Errors and delays in the API', 'Resolved', 'All is well.', channel.rig.now());
  serve();
  expect(await channel.pass()).toEqual(ENDED);
  expect(await channel.say('/news open')).not.toContain('in the API');
});

test('an incident whose page shows only its last update keeps its start through a restore', async () => {
  const { rig } = channel;
  show();
  await channel.say(`/subscribe ${rig.site.url('/status')}`);
  await channel.backUp();
  show('Investigating');
  await channel.pass(10 * MINUTE_MS);
  await channel.pass(20 * MINUTE_MS);
  show('Monitoring');
  await channel.restore();
  await channel.pass(10 * MINUTE_MS);
  show('Resolved');
  // Its post came 10 minutes after its start, and this chat shows no date.
  expect(await channel.pass()).toEqual([sent('edit', 'after 30 min'), sent('reply', 'after 30 min')]);
});

test('an end is not told again after a restore', async () => {
  const { tell } = await following('edits one item');
  await channel.backUp();
  await tell('Investigating', 'Requests fail.');
  await channel.pass();
  await tell('Resolved', 'All is well.');
  await channel.restore();
  expect(withoutEdits(await channel.pass())).toEqual([]);
});

test('a rewritten text is told from where the thread had got to before a restore', async () => {
  const { write, tell } = await following('drops the item');
  await tell('Investigating', 'Requests fail.');
  await channel.backUp();
  await tell('Identified', 'A switch has broken.');
  await channel.restore();
  write('Monitoring', 'It is replaced.');
  expect(withoutEdits(await channel.pass())).toEqual([expect.stringMatching(/^reply: Update\W+It is replaced.$/)]);
});

test.each(['style=compact', 'filter=state:open'])(
  'with %s, an incident that has ended during a restore is ended in its post',
  async (options) => {
    const { write, tell } = await following('edits one item', options);
    await channel.backUp();
    await tell('Investigating', 'Requests fail.');
    await channel.pass();
    write('Resolved', 'All is well.');
    await channel.restore();
    expect(await channel.pass()).toEqual(ENDED);
  },
);

test('the same words are told again where a page shows only its last update', async () => {
  const { rig } = channel;
  const tell = (...labels: string[]) => (show(...labels), channel.pass());
  await tell();
  await channel.say(`/subscribe ${rig.site.url('/status')}`);
  await tell('Monitoring');
  await tell('Identified');
  expect(await tell('Monitoring')).toEqual([sent('edit', '🔴 Monitoring'), sent('reply', 'Monitoring now')]);
});

test('an incident that has turned urgent during a restore pings', async () => {
  const { write, tell } = await following('edits one item', 'urgent=outage mention=@here');
  await channel.backUp();
  await tell('Investigating', 'Requests fail.');
  write('Identified', 'It is an outage.');
  await channel.restore();
  await channel.pass();
  expect(channel.pings).toBe(1);
});

test('an incident that two feeds bring has one post, and ends when the feed that came first is removed', async () => {
  const { write, tell, subscribe } = await following('edits one item');
  await subscribe('/mirror');
  write('Investigating', 'Requests fail.');
  await channel.say('/feeds refresh 1');
  expect(await channel.pass()).toEqual([sent('post', 'Requests fail')]);
  expect(withoutEdits(await tell('Identified', 'A switch has broken.'))).toEqual([sent('reply', 'A switch')]);
  await channel.say('/unsubscribe 1');
  expect(await tell('Resolved', 'All is well.')).toEqual([sent('post', '✅')]);
});

test.each(['edits one item', 'adds an item for each update'] as const)(
  'each post of an incident ends after a merge of two feeds of a page that %s',
  async (style) => {
    const { rig } = channel;
    const { tell, subscribe } = await following(style);
    await subscribe('/mirror');
    const { length } = await tell('Investigating', 'Requests fail.');
    rig.site.serve('/mirror', (_request, response) => response.writeHead(301, { location: '/status' }).end());
    for (let polls = 0; polls < 4; polls++) await channel.pass(HOUR_MS);
    expect(await rig.rows('feeds')).toHaveLength(1);
    expect(await tell('Resolved', 'All is well.')).toEqual(Array.from({ length }, () => ENDED).flat());
  },
);
