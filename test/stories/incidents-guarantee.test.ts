import { HOUR_MS, MINUTE_MS } from '../../src/core/time/units.js';
import { rss } from '../support/site.js';
import { StatusPage, STYLES, type Style } from '../support/status-page.js';
import { useChannel } from './channel.js';

const channel = useChannel();

/** A status page at `/status` and at `/mirror`, of which the channel follows the first. */
async function following(style: Style, options = '') {
  const { rig } = channel;
  const page = new StatusPage(style, rig.now());
  const serve = () => ['/status', '/mirror'].forEach((path) => rig.site.serve(path, page.document()));
  const subscribe = (path: string) => channel.say(`/subscribe ${rig.site.url(path)} ${options}`);
  serve();
  await subscribe('/status');
  const write = (label: string, text: string) => (page.say('Errors in the API', label, text, rig.now()), serve());
  const tell = (label: string, text: string) => (write(label, text), channel.pass());
  const fail = () => rig.site.serve('/status', (_request, response) => response.writeHead(503).end());
  return { page, write, tell, serve, subscribe, fail };
}

const sent = (kind: string, words: string) => expect.stringMatching(new RegExp(`^${kind}: .*${words}`));
const ENDED = [sent('edit', '✅'), sent('reply', '✅')];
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
  const link = 'https://status.example.org/incidents/k1';
  const show = (...labels: string[]) => {
    const items = labels.map((label) => ({
      link,
      title: 'Errors',
      date: rig.now(),
      description: `<b>Status: ${label}</b><br/>${label} now.`,
    }));
    rig.site.serve('/status', rss(items, { extra: '<generator>incident.io</generator>' }));
  };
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

describe('an incident that was posted after the backup, and has left its page by the restore', () => {
  async function leave(options: string, titles = ['Errors in the API']) {
    const all = await following('drops the item', options);
    const sayOfAll = (label: string) =>
      titles.forEach((title) => all.page.say(title, label, 'Requests fail.', channel.rig.now()));
    await channel.backUp();
    sayOfAll('Investigating');
    all.serve();
    await channel.pass();
    sayOfAll('Resolved');
    all.serve();
    await channel.restore();
    return all;
  }
  const twoPolls = async () => [...(await channel.pass()), ...(await channel.pass())];

  test.each(['style=card', 'style=compact', 'style=compact caption="For the team"'])(
    'with %s, is ended once',
    async (options) => {
      await leave(options);
      expect(await twoPolls()).toEqual([sent('edit', '✅ Resolved.*Errors in the API'), sent('reply', '✅ Resolved')]);
      await channel.restore();
      expect(await twoPolls()).toEqual([]);
    },
  );

  test('keeps the words of its card', async () => {
    await leave('');
    const wordsOf = () => channel.chat.messages[0]!.text.split('\n').slice(1);
    const before = wordsOf();
    await twoPolls();
    expect(wordsOf()).toEqual(expect.arrayContaining(before.filter((line) => line && !line.includes('2030'))));
  });

  test('in a list, is ended in a reply that names it', async () => {
    const titles = Array.from({ length: 12 }, (_, index) => `Errors in region ${index + 10}`);
    await leave('', titles);
    expect((await twoPolls()).sort()).toEqual(titles.map((title) => expect.stringMatching(`^reply: ✅.*${title}`)));
    await channel.restore();
    expect(await twoPolls()).toEqual([]);
  });

  test('is ended only after another under the same link, which it may be', async () => {
    const { page, serve } = await leave('');
    const say = (label: string) => (page.say('Slow disks', label, 'Writes lag.', channel.rig.now()), serve());
    say('Investigating');
    expect(await twoPolls()).toEqual([sent('post', '🔴.*Slow disks')]);
    say('Resolved');
    expect(await twoPolls()).toContainEqual(sent('edit', '✅.*in the API'));
  });

  test('is not ended while its page is down or its feed paused', async () => {
    const { fail, serve } = await leave('');
    fail();
    expect(await twoPolls()).toEqual([]);
    await channel.say('/feeds pause 1');
    serve();
    expect(await twoPolls()).toEqual([]);
    await channel.say('/feeds resume 1');
    expect(await twoPolls()).toEqual(ENDED);
  });
});

test('an incident that no longer passes the filter at a restore is still followed to its end', async () => {
  const { write, tell } = await following('edits one item', 'filter=stage:investigating');
  await channel.backUp();
  await tell('Investigating', 'Requests fail.');
  write('Identified', 'A switch has broken.');
  await channel.restore();
  const told = [...(await channel.pass()), ...(await channel.pass())];
  expect(told).toEqual([sent('edit', '🔴 Identified'), sent('reply', 'A switch')]);
  expect(await tell('Resolved', 'All is well.')).toEqual(ENDED);
});

describe('after a restore, an incident that is still open is not ended', () => {
  async function expectNoEnd() {
    await channel.restore();
    const all = [...(await channel.pass()), ...(await channel.pass()), ...(await channel.pass())];
    expect(all.filter((one) => /✅|⚪/u.test(one))).toEqual([]);
  }

  test.each(['caption="🔴 Heads up"', 'template="{feed}: {title}"', 'replace="Errors -> Faults"'])(
    'with %s',
    async (options) => {
      const { tell } = await following('drops the item', options);
      await channel.backUp();
      expect(await tell('Investigating', 'Requests fail.')).toHaveLength(1);
      await expectNoEnd();
    },
  );

  test('in the copy that `/feeds test` has made', async () => {
    const { tell } = await following('drops the item');
    await channel.backUp();
    await tell('Investigating', 'Requests fail.');
    await channel.say('/feeds test 1');
    expect(await channel.pass()).toEqual([sent('post', '🔴')]);
    await expectNoEnd();
  });

  test('under a new title', async () => {
    const { page, tell } = await following('drops the item');
    await channel.backUp();
    await tell('Investigating', 'Requests fail.');
    channel.rig.site.serve('/status', page.document().replace('<title>Errors in the API', '<title>Power loss'));
    await expectNoEnd();
  });

  test('by another feed of the same name, while its own is down', async () => {
    const { rig } = channel;
    const { tell, fail } = await following('drops the item');
    rig.site.serve('/other', new StatusPage('drops the item', rig.now()).document());
    await channel.say(`/subscribe ${rig.site.url('/other')}`);
    await channel.backUp();
    await tell('Investigating', 'Requests fail.');
    fail();
    await expectNoEnd();
  });

  test('by a history that is empty for a while', async () => {
    const { page, tell } = await following('edits one item');
    await channel.backUp();
    await tell('Investigating', 'Requests fail.');
    channel.rig.site.serve('/status', page.document().replace(/<item>[^]*<\/item>/, ''));
    await expectNoEnd();
  });
});

test('the same words are told again where a page shows only its last update', async () => {
  const { rig } = channel;
  const show = (...labels: string[]) => {
    const items = labels.map((label) => ({
      link: 'https://status.example.org/incidents/k1',
      title: 'Errors',
      date: rig.now(),
      description: `<b>Status: ${label}</b><br/>${label} now.`,
    }));
    rig.site.serve('/status', rss(items, { extra: '<generator>incident.io</generator>' }));
    return channel.pass();
  };
  await show();
  await channel.say(`/subscribe ${rig.site.url('/status')}`);
  await show('Monitoring');
  await show('Identified');
  expect(await show('Monitoring')).toEqual([sent('edit', '🔴 Monitoring'), sent('reply', 'Monitoring now')]);
});

test('an open incident that waits for a digest again after a restore is not ended', async () => {
  const { tell } = await following('drops the item', 'digest=10:30');
  await channel.backUp();
  await tell('Investigating', 'Requests fail.');
  expect(await channel.pass()).toEqual([sent('post', '🔴')]);
  await channel.restore();
  expect([...(await channel.pass()), ...(await channel.pass())]).toEqual([]);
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
