import { DAY_MS, MINUTE_MS } from '../../src/core/time/units.js';
import { onBothDatabases, useRig, type Rig } from '../support/rig.js';
import { StatusPage, STYLES, type Style } from '../support/status-page.js';

const TITLE = 'Errors in the API';

async function following(rig: Rig, style: Style, options = '', prepare?: (page: StatusPage) => void) {
  await rig.setClock('2030-03-05T10:00:00Z');
  const page = new StatusPage(style, rig.now());
  prepare?.(page);
  const serve = () => rig.site.serve('/status', page.document());
  serve();
  expect(await rig.say(`/subscribe ${rig.site.url('/status')} ${options}`)).toContain('Subscribed');
  const write = (label: string, text: string, title = TITLE, at = rig.now()) => (
    page.say(title, label, text, at),
    serve()
  );
  /** The page says it in 20 minutes, just before a poll. */
  const tell = (label: string, text: string, title = TITLE) => {
    write(label, text, title, rig.now() + 20 * MINUTE_MS);
    return rig.pass(20 * MINUTE_MS);
  };
  return { write, tell };
}

const kinds = (sent: Rig['sent']) => sent.map(({ kind }) => kind).sort();
const textOf = (sent: Rig['sent'], wanted: string) =>
  sent.flatMap(({ kind, text }) => (kind === wanted ? text : [])).join('\n');
const pings = (sent: Rig['sent']) => sent.filter(({ message }) => message.mentions).length;

onBothDatabases((rig) => {
  test.each(STYLES)(
    'a feed that %s makes one post and a thread to the end, whatever the filter says later',
    async (style) => {
      const { tell } = await following(rig, style, 'filter=frankfurt mention=@ops');
      expect(await tell('Investigating', 'Slow logins in Tokyo.', 'Slow logins')).toEqual([]);
      const opened = await tell('Investigating', 'Requests fail in Frankfurt.');
      expect(opened).toMatchObject([
        { kind: 'post', text: expect.stringMatching(/🔴[^]*Errors in the API[^]*Requests fail/) },
      ]);

      const update = await tell('Identified', 'A switch has broken.');
      expect(kinds(update)).toEqual(['edit', 'reply']);
      expect(textOf(update, 'reply')).toContain('A switch has broken.');
      expect(textOf(update, 'reply')).not.toContain('Requests fail');
      expect(textOf(update, 'edit')).toContain('A switch has broken.');

      const end = await tell('Resolved', 'All is well again.');
      expect(kinds(end)).toEqual(['edit', 'reply']);
      for (const kind of ['edit', 'reply']) expect(textOf(end, kind)).toContain('✅ Resolved after 40 min');
      expect(pings([...opened, ...update, ...end])).toBe(1);
      expect(await tell('Resolved', 'Logins are quick.', 'Slow logins')).toEqual([]);
      expect(await rig.pass(DAY_MS)).toEqual([]);
    },
  );
});

describe.each(STYLES)('a feed that %s', (style) => {
  const rig = useRig();

  test('pings again only once, when its incident turns urgent', async () => {
    const { tell } = await following(rig, style, 'urgent=outage mention=@ops');
    expect(pings(await tell('Investigating', 'Some requests fail.'))).toBe(0);
    expect(pings(await tell('Identified', 'It is a full outage.'))).toBe(1);
    expect(pings(await tell('Monitoring', 'The outage is easing.'))).toBe(0);
    expect(pings(await tell('Resolved', 'The outage is over.'))).toBe(0);
  });

  test('posts an incident when it first passes, and once', async () => {
    const { tell } = await following(rig, style, 'filter=frankfurt');
    expect(await tell('Investigating', 'Requests fail.')).toEqual([]);
    expect(kinds(await tell('Identified', 'Only Frankfurt is hit.'))).toEqual(['post']);
    expect(textOf(await tell('Resolved', 'Frankfurt works.'), 'reply')).toContain('Resolved after 40 min');
  });

  test('follows an incident that `state:open` let in', async () => {
    const { tell } = await following(rig, style, 'filter=state:open caption={state}');
    expect(textOf(await tell('Investigating', 'Requests fail.'), 'post')).toMatch(/^open$/m);
    const end = await tell('Resolved', 'All is well.');
    expect(kinds(end)).toEqual(['edit', 'reply']);
    expect(textOf(end, 'edit')).toMatch(/^resolved$/m);
  });

  test('gives a later incident of the same name its own post', async () => {
    const { tell } = await following(rig, style);
    await tell('Investigating', 'Requests fail.');
    await tell('Resolved', 'The issue has been resolved.');
    await rig.pass(2 * DAY_MS);
    const again = await tell('Investigating', 'We are investigating timeouts.');
    expect(again).toMatchObject([{ kind: 'post', text: expect.not.stringContaining('Requests fail') }]);
    expect(textOf(await tell('Resolved', 'No more timeouts.'), 'reply')).toContain('Resolved after 20 min');
  });

  test('tells after a pause how its incident ended', async () => {
    const { tell } = await following(rig, style);
    await tell('Investigating', 'Requests fail.');
    await rig.say('/feeds pause');
    expect(await tell('Resolved', 'All is well.')).toEqual([]);
    await rig.say('/feeds resume');
    expect(textOf(await rig.pass(0), 'reply')).toContain('Resolved after 20 min');
  });

  test('tells the end after an unsubscribe is undone', async () => {
    const { tell } = await following(rig, style);
    await tell('Investigating', 'Requests fail.');
    await rig.say('/unsubscribe 1');
    expect(await tell('Resolved', 'All is well.')).toEqual([]);
    await rig.say('/feeds undo');
    expect(kinds(await rig.pass())).toEqual(['edit', 'reply']);
  });

  test('has one line in a digest, and then only its end', async () => {
    const { tell } = await following(rig, style, 'digest=daily 12:00');
    await tell('Investigating', 'Requests fail.');
    expect(await tell('Identified', 'A switch has broken.')).toEqual([]);
    expect(textOf(await rig.pass(90 * MINUTE_MS), 'post').match(/Errors in the API · 🔴/g)).toHaveLength(1);
    expect(await tell('Monitoring', 'It is replaced.')).toEqual([]);
    const end = await tell('Resolved', 'All is well.');
    expect(textOf(end, 'edit')).toContain('Errors in the API · ✅');
    expect(textOf(end, 'reply')).toMatch(/Resolved after.*Errors in the API/);
  });

  test('answers what is down now, from before the subscription too, and says when it cannot be read', async () => {
    const { tell } = await following(rig, style, 'filter=nothing', (page) =>
      page.say(TITLE, 'Investigating', 'Requests fail.', rig.now() - MINUTE_MS),
    );
    expect(await rig.pass()).toEqual([]);
    const answer = await rig.say('/news open');
    expect(answer).toMatch(/1 open incident[^]*Errors in the API/);
    expect(answer).not.toContain('Old trouble');
    expect(await rig.say('/feeds status')).toMatch(/checks OK[^]*not that its service does[^]*reports 1 open incident/);
    rig.site.serve('/status', (_request, response) => response.writeHead(500).end());
    await rig.pass();
    expect(await rig.say('/news open')).toMatch(/I can't read[^]*Errors in the API/);
    await tell('Resolved', 'All is well.');
    expect(await rig.say('/news open')).toBe('No open incidents on 1 status page.');
  });

  test('goes on from a post that was made as an item, and announces nothing old', async () => {
    const { tell } = await following(rig, style, 'updates=edit');
    expect(textOf(await tell('Investigating', 'Requests fail.'), 'post')).not.toContain('🔴');
    await rig.say('/feeds set 1 updates=none');
    // An upgrade remembers no incidents either, and reads the feed whole.
    await rig.app.store.connection.db.deleteFrom('incidents').execute();
    const update = await tell('Identified', 'A switch has broken.');
    expect(kinds(update)).toEqual(['edit', 'reply']);
    expect(textOf(update, 'reply')).toContain('A switch has broken.');
    expect(textOf(await tell('Resolved', 'All is well.'), 'reply')).toContain('Resolved after 40 min');
  });
});

describe('an incident', () => {
  const rig = useRig();

  test('gets a reply for each update of one poll, in order, and its end is never slowed', async () => {
    const { write, tell } = await following(rig, 'edits one item');
    await tell('Investigating', 'Requests fail.');
    write('Identified', 'First.', TITLE, rig.now() + MINUTE_MS);
    expect(textOf(await tell('Monitoring', 'Second.'), 'reply')).toMatch(/Identified[^]*First[^]*Monitoring[^]*Second/);
    for (let step = 0; step < 20; step++) await tell('Update', `Step ${step}.`);
    expect(textOf(await tell('Resolved', 'Done.'), 'reply')).toMatch(/Step 19[^]*Resolved after/);
  });

  test('whose updates were each posted as an item goes on under the last of them', async () => {
    const { tell } = await following(rig, 'adds an item for each update', 'updates=edit');
    await tell('Investigating', 'Requests fail.');
    await tell('Identified', 'A switch has broken.');
    await rig.say('/feeds set 1 updates=none');
    expect(kinds(await tell('Monitoring', 'It is replaced.'))).toEqual(['edit', 'reply']);
    expect(kinds(await tell('Resolved', 'All is well.'))).toEqual(['edit', 'reply']);
  });

  test('that is planned is no outage', async () => {
    const { tell } = await following(rig, 'edits one item');
    expect(textOf(await tell('Scheduled', 'We will move the database.'), 'post')).toContain('🔧 Planned maintenance');
    expect(await rig.say('/news open')).toMatch(/No open incidents[^]*Planned maintenance[^]*Errors in the API/);
    expect(textOf(await tell('Completed', 'It has moved.'), 'reply')).toContain('Maintenance completed');
  });

  test('that is planned stays out with `-state:maintenance`, also at its end', async () => {
    const { tell } = await following(rig, 'edits one item', 'filter=-state:maintenance');
    expect(await tell('Scheduled', 'We will move the database.')).toEqual([]);
    expect(await tell('Completed', 'It has moved.')).toEqual([]);
    expect(kinds(await tell('Investigating', 'Requests fail.', 'Slow disks'))).toEqual(['post']);
  });

  test.each(['Identified', 'Resolved'])('is not told again when its times are corrected after "%s"', async (label) => {
    const page = new StatusPage('edits one item', rig.now());
    const serve = (document: string) => (rig.site.serve('/status', document), rig.pass());
    await serve(page.document());
    await rig.say(`/subscribe ${rig.site.url('/status')}`);
    page.say(TITLE, 'Investigating', 'Requests fail.', rig.now() - 30 * MINUTE_MS);
    await serve(page.document());
    page.say(TITLE, label, 'It was a switch.', rig.now());
    await serve(page.document());
    const corrected = new StatusPage('edits one item', rig.now());
    corrected.say(TITLE, 'Investigating', 'Requests fail.', rig.now() - 50 * MINUTE_MS);
    corrected.say(TITLE, label, 'It was a switch.', rig.now() - 10 * MINUTE_MS);
    expect(textOf(await serve(corrected.document()), 'reply')).toBe('');
    corrected.say(TITLE, 'Postmortem', 'Here is what happened.', rig.now());
    const replies = (await serve(corrected.document())).filter(({ kind }) => kind === 'reply');
    expect(replies).toMatchObject([{ text: expect.stringContaining('what happened') }]);
  });

  test('that ended before the subscription is not posted for its postmortem', async () => {
    const { tell } = await following(rig, 'edits one item');
    expect(await tell('Postmortem', 'Here is what happened.', 'Old trouble')).toEqual([]);
  });

  test('stays resolved when a cache serves an older document', async () => {
    const page = new StatusPage('edits one item', rig.now());
    const serve = (document: string) => (rig.site.serve('/status', document), rig.pass());
    rig.site.serve('/status', page.document());
    await rig.say(`/subscribe ${rig.site.url('/status')}`);
    page.say(TITLE, 'Investigating', 'Requests fail.', rig.now());
    const older = page.document();
    await serve(older);
    page.say(TITLE, 'Resolved', 'All is well.', rig.now());
    await serve(page.document());
    expect([...(await serve(older)), ...(await serve(page.document()))]).toEqual([]);
  });

  test('is named by `why` for each of its items', async () => {
    const { tell } = await following(rig, 'adds an item for each update');
    await tell('Investigating', 'Requests fail.');
    await tell('Resolved', 'All is well.');
    expect(await rig.say('/feeds why resolved errors')).toMatch(/story Errors in the API.*update of that incident/);
  });

  test('is one post in a backfill and in a test', async () => {
    await following(rig, 'adds an item for each update', 'backfill=5');
    expect(await rig.pass()).toMatchObject([{ kind: 'post', text: expect.stringContaining('Resolved after 1 hr') }]);
    await rig.say('/feeds test');
    expect(await rig.pass()).toMatchObject([{ text: expect.stringContaining('Resolved after 1 hr') }]);
  });

  test('has its replies rewritten, and without the secrets of a private page', async () => {
    const token = 'Zk8qW3xT7vLm2RbN9cYd';
    const page = new StatusPage('edits one item', rig.now());
    const tell = (label: string, text: string) => {
      page.say(TITLE, label, text, rig.now());
      rig.site.serve('/status', page.document());
      return rig.pass();
    };
    await tell('Investigating', 'Requests fail.');
    await rig.say(`/subscribe ${rig.site.url('/status')}?token=${token} replace=switch -> router`);
    await tell('Identified', 'We know why.');
    const sent = await tell('Monitoring', `A switch broke, see /log?token=${token} for more.`);
    expect(textOf(sent, 'reply')).toContain('A router broke');
    expect(JSON.stringify([sent, await rig.say('/news open'), await rig.rows('incidents')])).not.toContain(token);
  });
});

describe('a status page in JSON', () => {
  const rig = useRig();
  const time = (minutes = 0) => new Date(rig.now() + minutes * MINUTE_MS).toISOString();
  const serve = (document: unknown) => rig.site.serve('/status.json', JSON.stringify(document));
  const show = (document: unknown) => (serve(document), rig.pass());
  const subscribe = (document: unknown, options = '') => (
    serve(document),
    rig.say(`/subscribe ${rig.site.url('/status.json')} ${options}`)
  );

  const google = (id: string, ...texts: string[]) => ({
    id,
    begin: '2030-03-05T09:00:00Z',
    external_desc: `Trouble ${id}`,
    uri: `incidents/${id}`,
    previously_affected_locations: [{ title: id === 'new' ? 'Netherlands (europe-west4)' : 'Iowa (us-central1)' }],
    updates: texts.map((text, index) => ({ created: `2030-03-05T09:0${index}:00Z`, text })).reverse(),
  });
  const old = google('old', 'Disks lag.');

  test.each(['cooling', 'component:europe-west4'])('has its incident let in by the filter %s', async (filter) => {
    await rig.setClock('2030-03-05T10:00:00Z');
    await subscribe([old], `filter=${filter}`);
    const sent = await show([google('new', 'The cooling has failed.'), google('other', 'Logins fail.'), old]);
    expect(sent).toMatchObject([{ kind: 'post', text: expect.stringContaining('Trouble new') }]);
  });

  test('has its incident found by the words of any update', async () => {
    await rig.setClock('2030-03-05T10:00:00Z');
    await subscribe([old]);
    const texts = ['Requests fail.', 'The cooling has failed.', 'Fans are on.'];
    for (const count of [1, 2, 3]) await show([google('new', ...texts.slice(0, count)), old]);
    for (const word of ['requests', 'cooling', 'fans'])
      expect(await rig.say(`/news search ${word}`)).toContain('Trouble new');
  });

  const summary = (more = {}) => ({
    page: { name: 'Harbour', url: 'https://h.example' },
    components: [{ name: 'Quay', status: 'operational' }],
    status: { indicator: 'none', description: 'All Systems Operational' },
    ...more,
  });

  test.each([
    ['scheduled', 'No longer listed'],
    ['in_progress', 'Maintenance completed'],
  ])('ends work that leaves it while %s as "%s"', async (status, end) => {
    await subscribe(summary());
    const work = { id: 'm', name: 'New cranes', status, created_at: time(), scheduled_for: time(600) };
    expect(kinds(await show(summary({ scheduled_maintenances: [work] })))).toEqual(['post']);
    expect(textOf(await show(summary()), 'reply')).toContain(end);
  });

  test('cannot be read when it answers with an empty object, which ends nothing', async () => {
    await subscribe(summary());
    await show(summary({ incidents: [{ id: 'i', name: TITLE, status: 'investigating', created_at: time() }] }));
    expect(await show({})).toEqual([]);
    expect(await rig.say('/news open')).toMatch(/can't read[^]*Errors in the API/);
  });

  test('says what is down even without an incident', async () => {
    await subscribe(summary());
    expect(await rig.say('/news open')).not.toContain('Harbour');
    const status = { indicator: 'critical', description: 'Major System Outage' };
    await show(summary({ status, components: [{ name: 'Quay', status: 'major_outage' }] }));
    expect(await rig.say('/news open')).toContain('Harbour: Major System Outage · Quay');
  });
});
