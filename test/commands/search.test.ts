import { createChatHost } from '../../commands/host.js';
import { DAY_MS, HOUR_MS } from '../../src/core/time/units.js';
import { Renderer } from '../../src/platforms/terminal/render.js';
import { chatUser, person } from '../support/people.js';
import { onBothDatabases, type Rig } from '../support/rig.js';
import { rss } from '../support/site.js';
import { stories, story } from '../support/stories.js';

const deep = (words: string) => `<p>${'Much has changed. '.repeat(100)}</p><p>Then</p><p>${words}</p>`;

async function found(rig: Rig, query: string, channel?: string) {
  return (await rig.say(`/news search ${query}`, channel)).match(/(?<=• )Story \S+/g) ?? [];
}

onBothDatabases((rig) => {
  test('finds what the channel was sent by its title and text, newest first and for 30 days', async () => {
    await rig.say(`/subscribe ${rig.publish([story('backlog')])} filter=-kernel`);
    const items = [
      story(1, { description: deep('OpenSSL is fixed.'), author: 'Kim', categories: ['Crypto'] }),
      story(2, { description: 'Kernel OpenSSL' }),
    ];
    rig.publish(items);
    await rig.pass();
    rig.publish([story(3, { title: 'Story 3 ＯｐｅｎＳＳＬ', description: '東京で地震。지진이 났다' }), ...items]);
    await rig.pass(2 * DAY_MS);
    expect(await found(rig, 'story')).toEqual(['Story 3', 'Story 1']);
    expect(await found(rig, 'openssl since=1d')).toEqual(['Story 3']);
    expect(await found(rig, 'text:openssl')).toEqual(['Story 1']);
    expect(await found(rig, '地震 지진')).toEqual(['Story 3']);
    expect(await found(rig, '-/ch[a-z]+ged/')).toEqual(['Story 3']);
    expect(await found(rig, 'link:example.org/1')).toEqual(['Story 1']);
    expect(await rig.say('/feeds search fixed')).toMatch(/1 <https:\/\/example.org\/1>\n.*20\d\d.* · News\n.*30 days/);

    expect(await found(rig, 'author:kim')).toEqual(['Story 1']);
    expect(await found(rig, 'story -category:crypto')).toEqual(['Story 3']);
    expect(await rig.say('/news search score>=9')).toMatch(/score.*not kept/);
    expect(await rig.say('/news search severity:high')).toContain('severity are not kept');
    expect(await rig.say('/news search (a')).toContain("can't read the query at");
    expect(await rig.say('/news search a since=31d')).toContain('at most 30d');

    // As for an item from before texts were kept.
    await rig.app.store.connection.db.deleteFrom('item_texts').execute();
    expect(await found(rig, 'changed')).toEqual(['Story 1']);
    await rig.pass(29 * DAY_MS);
    expect(await found(rig, 'story')).toEqual(['Story 3']);
  });

  test('gives the same answer whether or not the database can sort out the texts', async () => {
    await rig.say(`/subscribe ${rig.publish([])}`);
    const texts = ['A “Zero‑Day” in ｎｇｉｎｘ', 'A soft hy\u00adphen, 100% of a_b', 'Hyphenated'];
    rig.publish(texts.map((text, index) => story(index, { description: deep(text) })));
    await rig.pass();
    const expected = {
      '"zero-day"': [0],
      NGINX: [0],
      hyphen: [1],
      '-hyphen': [0, 2],
      'hyph* -a_b': [2],
      'nginx OR 100%': [0, 1],
      'title:nginx': [],
    };
    for (const [query, serials] of Object.entries(expected)) {
      for (const typed of [
        query,
        `(${query}) -/z{9}/`,
        `(${query}) -a1 -a2 -a3 -a4 -a5 -a6 -a7 -a8`,
        `(${query}) -x\u0000y`,
      ])
        expect([typed, (await found(rig, typed)).sort()]).toEqual([typed, serials.map((serial) => `Story ${serial}`)]);
    }
  });

  test('says that matches may be missing when it is shutting down', async () => {
    await rig.say(`/subscribe ${rig.publish([])}`, 'NEWS');
    const ada = chatUser(() => createChatHost({ ...rig.app, stopping: AbortSignal.abort() }, 500), 'ADA', 'guest', {
      platform: 'terminal',
    });
    expect(new Renderer(false).reply(await ada({ kind: 'line', text: '/news search story' }))).toContain(
      'shutting down',
    );
  });

  test('pages through a digest with a long query, by button or by typing', async () => {
    await rig.say(`/subscribe ${rig.publish([])} digest=hourly`, 'NEWS');
    rig.publish(stories(1, 260));
    await rig.pass();
    await rig.pass(HOUR_MS);
    const host = createChatHost(rig.app, 500);
    const [ada, eve] = ['ADA', 'EVE'].map((id) => chatUser(() => host, id, 'guest', { platform: 'terminal' }));
    const query = `story ${'-unwanted '.repeat(300)}`;
    const [next] = (await ada!({ kind: 'line', text: `/news search ${query}` })).buttons!;
    const second = await ada!({ kind: 'button', action: next!.action });
    expect(second.buttons!.map(({ label }) => label)).toEqual(['Previous', 'Next']);
    const text = new Renderer(false).reply(second);
    expect(text.match(/Story \d+/g)).toEqual(stories(241, 250).map(({ title }) => title));
    expect((await eve!({ kind: 'button', action: next!.action })).isRefusal).toBe(true);
    expect(await found(rig, 'story page=99', 'NEWS')).toEqual(stories(1, 10).map(({ title }) => title));
  });

  test('with all, merges the channels that the asker can see, and tells nothing of the others', async () => {
    const channels = ['NEWS', 'OPS', 'BOARD'];
    for (const id of channels) await rig.say(`/subscribe ${rig.publish([], `/${id}`)}`, id);
    const guest = person(rig, 'GUEST', 'guest', { platform: 'terminal', hidden: ['BOARD'] });
    const empty = await guest('/news search BOARD0 all');
    for (const [index, id] of [...channels, 'NEWS'].entries()) {
      rig.publish([story(id + (index > 2 ? 1 : 0))], `/${id}`);
      await rig.pass();
    }
    for (const typed of ['story all', 'story since=7d all', 'story all since=7d', 'story all=yes'])
      expect((await guest(`/news search ${typed}`)).match(/(?<=Story )\w+|#\w+/g)?.join()).toBe(
        'NEWS1,#news,OPS0,#ops,NEWS0,#news',
      );
    expect((await guest('/news search BOARD0 all')).split('back to')[0]).toBe(empty.split('back to')[0]);
    expect(await guest('/news search zebra OR all')).toContain('in this channel');
  });

  test('keeps posts and grouped items where they were sent, through a new address, a move and a removal', async () => {
    for (const path of ['/a', '/b']) await rig.say(`/subscribe ${rig.publish([], path, `Feed${path}`)}`, 'NEWS');
    const item = story(1, { description: deep('zebra') });
    for (const path of ['/a', '/b']) {
      rig.publish([item], path, `Feed${path}`);
      await rig.pass();
    }
    const admin = person(rig, 'ADA', 'admin', { platform: 'terminal' });
    expect(await admin('/news search zebra')).toMatch(/Feed\/b · grouped[^]*Feed\/a/);
    for (const line of [
      `/feeds set 1 url=${rig.publish([item], '/c')}`,
      '/unsubscribe 1',
      '/feeds undo',
      '/feeds move 2 #ops',
    ]) {
      const answer = await admin(line);
      expect([answer, await found(rig, 'zebra', 'NEWS')]).toEqual([answer, ['Story 1', 'Story 1']]);
    }
    expect(await admin('/feeds list', 'OPS')).toContain('Feed/b');
    expect(await found(rig, 'zebra', 'OPS')).toEqual([]);
  });

  test('does not find what a private feed wrote after it left the channel', async () => {
    await rig.say(`/subscribe ${rig.publish([])}?token=Qy3vZk9xLr7TbW2mYp8H`, 'NEWS');
    rig.publish([story(1)]);
    await rig.pass();
    await person(rig, 'ADA', 'admin', { platform: 'terminal' })('/feeds move 1 #board');
    rig.publish([story(1, { description: 'All about 1. The merger is off.' })]);
    await rig.pass();
    expect(await rig.say('/feeds why merger', 'BOARD')).toContain('Story 1');
    expect([await found(rig, 'about', 'NEWS'), await found(rig, 'merger', 'NEWS')]).toEqual([['Story 1'], []]);
  });

  test('shows nothing that a content warning covers, also of a grouped item', async () => {
    const description = '<p><strong>Content warning:</strong> Finale</p><hr /><p>The butler did it</p>';
    const serve = (path: string, items = [{ link: 'https://example.org/@ada/1', description }]) =>
      rig.site.serve(path, rss(items, { extra: '<generator>Mastodon v4</generator>' }));
    for (const path of ['/a', '/b']) {
      serve(path, []);
      await rig.say(`/subscribe ${rig.site.url(path)}`);
      serve(path);
    }
    await rig.pass();
    const reply = await rig.say('/news search finale');
    expect(reply).toMatch(/grouped/);
    expect(reply).toMatch(/⚠️ Finale/);
    expect(reply).not.toContain('butler');
    const why = await rig.say('/feeds why finale');
    expect(why).toContain('⚠️ Finale');
    expect(why).not.toContain('butler');
  });

  test('stats count what became of each feed’s items, and name the noisy and the quiet', async () => {
    const dead = [story('old', { date: rig.now() - 400 * DAY_MS })];
    await rig.say(`/subscribe ${rig.publish(dead, '/dead', 'Dead')}`);
    await rig.say(`/subscribe ${rig.publish([], '/loud', 'Loud')}`);
    await rig.say(`/subscribe ${rig.publish([], '/echo', 'Echo')} filter=1, 2, 99`);
    rig.publish(stories(1, 24), '/loud', 'Loud');
    await rig.pass();
    rig.publish([story(99), ...stories(1, 24)], '/echo', 'Echo');
    await rig.pass(3 * DAY_MS);
    await rig.pass(2 * HOUR_MS);
    expect((await rig.say('/feeds stats')).split(/\n\s*/)).toEqual([
      '3 feeds in the last 30 days: 49 items, 25 posted, 22 filtered out, 2 grouped',
      '📢 Noisy, with many posts: 2 Loud',
      '🗑️ Noisy, and nearly all filtered out or grouped: 3 Echo',
      '💤 Quiet, with no item in this time: 1 Dead',
      '• 2 Loud 📢',
      '24 items, 24 posted, 0 filtered out, 0 grouped · last item 3 days ago',
      '• 3 Echo 🗑️',
      '25 items, 1 posted, 22 filtered out, 2 grouped · last item 2 hrs ago',
      '• 1 Dead 💤',
      '0 items, 0 posted, 0 filtered out, 0 grouped · last item 403 days ago',
    ]);
    expect(await rig.say('/feeds stats since=2d')).toMatch(/Quiet.*: (2 Loud, 1 Dead|1 Dead, 2 Loud)/);
  });
});
