import { StatusPage } from '../support/status-page.js';
import { ENDED, sent, useStatusChannel } from './status-channel.js';

const { channel, following } = useStatusChannel();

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

test('an open incident that waits for a digest again after a restore is not ended', async () => {
  const { tell } = await following('drops the item', 'digest=10:30');
  await channel.backUp();
  await tell('Investigating', 'Requests fail.');
  expect(await channel.pass()).toEqual([sent('post', '🔴')]);
  await channel.restore();
  expect([...(await channel.pass()), ...(await channel.pass())]).toEqual([]);
});
