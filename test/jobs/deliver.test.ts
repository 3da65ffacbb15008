import { expect, test } from '@jest/globals';
import { handleEvent } from '../../src/relay/channels.js';
import { MAX_EDITS } from '../../src/relay/polls/updates.js';
import { prune } from '../../jobs/prune.js';
import { DAY_MS, HOUR_MS } from '../../src/core/time.js';
import { MAX_POSTS_OF_CHANNEL } from '../../src/core/flood.js';
import { onBothDatabases } from '../support/rig.js';
import { rss, type RssItem } from '../support/site.js';
import { stories, story } from '../support/stories.js';

onBothDatabases((rig) => {
  const follow = (options = '') => rig.say(`/subscribe ${rig.publish([])} ${options}`);
  const show = async (...items: ReturnType<typeof story>[]) => {
    rig.publish(items);
    return rig.pass();
  };

  test('ten waiting items are ten posts, and eleven are one list; either mentions once', async () => {
    await follow('mention=@team');
    const singles = await show(...stories(1, 10));
    expect(singles.map(({ message }) => message.mentions?.length ?? 0)).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    const lists = await show(...stories(1, 21));
    expect(lists).toHaveLength(1);
    expect(lists[0]!.text).toMatch(/^@team\n11 new items from News/);
    expect(lists[0]!.text.match(/(?<=example\.org\/)\d+/g)!.map(Number)).toEqual([
      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
    ]);
  });

  test('edits a post when its item changes, with no mention, and not for a new date or a flip back', async () => {
    await follow('mention=@team');
    await show(story(1));
    expect(await show(story(1, { date: rig.now() }))).toEqual([]);
    const [edit, ...others] = await show(story(1, { title: 'Corrected' }));
    expect([edit!.kind, edit!.message.summary, edit!.message.mentions, others]).toEqual([
      'edit',
      'Corrected',
      undefined,
      [],
    ]);
    expect(await show(story(1))).toEqual([]);
    expect(await show(story(1, { title: 'Corrected' }))).toEqual([]);
  });

  test('caps the edits of one item', async () => {
    await follow();
    await show(story(1));
    let edits = 0;
    for (let points = 1; points <= MAX_EDITS + 3; points++)
      edits += (await show(story(1, { description: `${points} points` }))).length;
    expect(edits).toBe(MAX_EDITS);
  });

  test('updates=reply quotes what is new, even past the end of what the post shows', async () => {
    await follow('updates=reply');
    const long = '<p>We are looking into it.</p>'.repeat(60);
    await show(story(1, { description: long }));
    const sent = await show(story(1, { description: `${long}<p>Resolved at noon.</p>` }));
    expect(sent).toMatchObject([{ kind: 'reply', text: 'Updated\nNew in the text:\n│ Resolved at noon.' }]);
  });

  test('updates=ignore leaves the post alone', async () => {
    await follow('updates=ignore');
    await show(story(1));
    expect(await show(story(1, { title: 'Corrected' }))).toEqual([]);
  });

  test('an item that changes after it went out in a list is changed in that list', async () => {
    await follow();
    await show(...stories(1, 12));
    const [edit] = await show(story(12, { title: 'Corrected' }), ...stories(1, 11));
    expect(edit).toMatchObject({ kind: 'edit', text: expect.stringMatching(/Story 1 [^]*Story 11 .*\n.*Corrected/) });
  });

  test('posts an item that matches the filter only after an update', async () => {
    await follow('filter=critical');
    expect(await show(story(1))).toEqual([]);
    expect(await show(story(1, { description: 'Now rated critical.' }))).toMatchObject([{ kind: 'post' }]);
    expect(await rig.say('/feeds why story 1')).toMatch(/Posted.*filter: critical/);
  });

  test("doesn't post a link that another feed brought in the past week", async () => {
    await follow();
    await rig.say(`/subscribe ${rig.publish([], '/other', 'Other')}`);
    await rig.say(`/subscribe ${rig.site.url('/other')}`, 'elsewhere');
    await show(story(1), story(2));
    const copy = (id: number) => ({
      guid: `copy${id}`,
      title: `Copy: Story ${id}`,
      link: `http://example.org/${id}?utm_source=x`,
    });
    rig.publish([copy(1)], '/other', 'Other');
    expect((await rig.pass()).map(({ channel }) => channel)).toEqual(['elsewhere']);
    expect(await rig.say('/feeds why copy 1')).toMatch(/Duplicate.*from News/);
    rig.publish([copy(2), copy(1)], '/other', 'Other');
    expect(await rig.posted(7 * DAY_MS)).toEqual(['Copy: Story 2', 'Copy: Story 2']);
  });

  test('an urgent story that the channel already has is not posted again, but mentions once in a reply', async () => {
    await follow('urgent=critical mention=@oncall');
    await rig.say(`/subscribe ${rig.publish([], '/other')}`);
    rig.publish([story(2)], '/other');
    await show(story(1));
    const critical = (id: number, description = 'Critical.') => story(id, { description });
    const pings = (await show(critical(2), critical(1))).filter(({ message }) => message.mentions);
    expect(pings.map(({ kind, message }) => `${kind} ${message.summary}`).sort()).toEqual([
      'reply 🔔 Urgent (Critical): Story 1',
      'reply 🔔 Urgent (Critical): Story 2',
    ]);
    expect(await show(critical(2), critical(1, 'Still critical.'))).toMatchObject([{ kind: 'edit' }]);
  });

  test("a post does not pass on the feed's own token", async () => {
    const own = 'https://example.org/feed?token=s3cr3tvalue';
    rig.site.serve('/feed', rss([]));
    await rig.say(`/subscribe ${rig.site.url('/feed')}`);
    rig.site.serve('/feed', rss([story(1, { extra: `<source url="${own}">Mine</source>` })], { link: own }));
    expect(JSON.stringify(await rig.pass())).toMatch(/^(?!.*s3cr3t).*Story 1/);
  });

  test('two feeds that bring one link at the same moment post it once', async () => {
    await follow();
    await rig.say(`/subscribe ${rig.publish([], '/other')}`);
    rig.publish([story(1, { guid: 'other' })], '/other');
    expect(await show(story(1))).toHaveLength(1);
  });

  test('a link that many items share, such as a home page, makes no item a duplicate', async () => {
    await follow();
    await rig.say(`/subscribe ${rig.publish([], '/other')}`);
    const home = { link: 'https://example.org/' };
    rig.publish([story(3, home), story(4, home)], '/other');
    expect(await show(story(1, home), story(2, home))).toHaveLength(4);
  });

  test('two feeds that link to one status page each post their own incident, and each mentions', async () => {
    await follow('urgent=down mention=@oncall');
    await rig.say(`/subscribe ${rig.publish([], '/other')} urgent=down mention=@oncall`);
    const incident = (name: string) => ({ guid: name, title: `${name} is down`, link: 'https://example.org/status' });
    rig.publish([incident('s3')], '/other');
    const sent = (await show(incident('ec2'))).map(({ kind, message }) => [
      kind,
      message.summary,
      message.mentions?.length,
    ]);
    expect(sent.sort()).toEqual([
      ['post', 'ec2 is down', 1],
      ['post', 's3 is down', 1],
    ]);
  });

  test.each(['https://example.org/', 'https://example.org/blog/'])(
    'the home page %s identifies nothing',
    async (link) => {
      const serve = (items: RssItem[]) =>
        ['/a', '/b'].forEach((path) => rig.site.serve(path, rss(items, { link: 'https://example.org/blog' })));
      serve([]);
      for (const path of ['/a', '/b']) await rig.say(`/subscribe ${rig.site.url(path)}`);
      serve([story(1, { link })]);
      expect(await rig.posted()).toEqual(['Story 1', 'Story 1']);
    },
  );

  test('updates=reply posts a change to an item from before the subscription, and replies to that post', async () => {
    const url = rig.publish([story(1, { description: 'Investigating.' }), story(0)]);
    await rig.say(`/subscribe ${url} updates=reply`);
    await rig.say(`/subscribe ${url}`, 'edits only');
    expect(await show(story(1, { description: 'Resolved.' }), story(0))).toMatchObject([
      { kind: 'post', channel: 'here', text: expect.stringContaining('Resolved.') },
    ]);
    const later = await show(story(1, { description: 'Resolved. A report follows.' }), story(0));
    expect(later.map(({ kind }) => kind)).toEqual(['edit', 'reply']);
  });

  test('a footer that the whole feed gets is no update, nor part of the next one', async () => {
    await rig.say(`/subscribe ${rig.publish(stories(1, 3))} updates=reply filter=story OR sponsor`);
    await show(...stories(1, 6));
    const footed = stories(1, 6).map((item) => ({ ...item, description: `${item.description} Visit our sponsor.` }));
    expect(await show(...footed)).toEqual([]);
    const [, reply] = await show(
      { ...footed[0]!, description: `Corrected. ${footed[0]!.description}` },
      ...footed.slice(1),
    );
    expect(reply!.text).toBe('Updated\nNew in the text:\n│ Corrected.');
  });

  test.each(['style=compact', 'style=link', 'template={title}'])('with %s, new text is no edit', async (style) => {
    await follow(style);
    await show(story(1));
    expect(await show(story(1, { description: 'Other words.' }))).toEqual([]);
  });

  test('a list is edited once for all its new titles, and not for new text', async () => {
    await follow();
    const changed = (count: number, change: (title: string) => RssItem) =>
      stories(1, 12).map((item, index) => (index < count ? { ...item, ...change(item.title!) } : item));
    await show(...stories(1, 12));
    expect(await show(...changed(3, (title) => ({ description: `Much more on ${title}.` })))).toEqual([]);
    const edits = await show(...changed(3, (title) => ({ title: `${title}, corrected` })));
    expect(edits.map(({ text }) => text.match(/corrected/g)?.length)).toEqual([3]);
  });

  test('urgent items go first, then posts, and edits last', async () => {
    await follow('urgent=critical');
    await show(story(1));
    const sent = await show(
      story(4, { description: 'Critical.' }),
      story(3),
      story(2),
      story(1, { title: 'Corrected' }),
    );
    expect(sent.map(({ message }) => message.summary)).toEqual(['Story 4', 'Story 2', 'Story 3', 'Corrected']);
  });

  test('an urgent item is not folded into the list of its backlog', async () => {
    await follow('urgent=critical');
    const sent = await show(story('x', { description: 'Critical.' }), ...stories(1, 30));
    expect(sent.map(({ message }) => message.summary)).toEqual(['Story x', '30 new items from News']);
  });

  test('200 items of 40 feeds are one backlog, listed by feed', async () => {
    const feeds = Array.from({ length: 40 }, (_, index) => index);
    for (const feed of feeds) await rig.say(`/subscribe ${rig.publish([], `/${feed}`, `Feed ${feed}`)}`);
    for (const feed of feeds) rig.publish(stories(5 * feed, 5 * feed + 4), `/${feed}`, `Feed ${feed}`);
    const sent = await rig.pass();
    const text = sent.map((one) => one.text).join('\n');
    expect(sent[0]!.text).toMatch(/^\d+ new items from \d+ feeds\nFeed \d+\n/);
    expect(sent.length).toBeLessThanOrEqual(MAX_POSTS_OF_CHANNEL + 5);
    expect(
      text
        .match(/(?<=example\.org\/)\d+/g)!
        .map(Number)
        .sort((a, b) => a - b),
    ).toEqual([...Array(200).keys()]);
  });

  test('a feed that needs a list at every poll for an hour goes hourly, with one notice, until it calms down', async () => {
    await rig.setClock('2030-01-07T08:10:00Z');
    await follow('urgent=critical');
    let last = 0;
    const summaries = async (added: number, ...more: RssItem[]) =>
      (await show(...more, ...stories(Math.max(1, (last += added) - 30), last))).map(({ message }) => message.summary);
    for (let poll = 0; poll < 12; poll++) expect(await summaries(11)).toEqual(['11 new items from News']);
    expect(await summaries(11)).toEqual([expect.stringContaining('hourly')]);
    expect(await summaries(11, story('x', { description: 'Critical.' }))).toEqual(['Story x']);
    const flooded: string[] = [];
    for (let poll = 0; poll < 9; poll++) flooded.push(...(await summaries(11)));
    expect(flooded).toEqual([expect.stringMatching(/^Digest: 99 items/)]);
    const calm: string[] = [];
    for (let poll = 0; poll < 12; poll++) calm.push(...(await summaries(0)));
    expect(calm).toEqual([expect.stringMatching(/^Digest: \d+ items/)]);
    expect(await summaries(1)).toEqual([`Story ${last}`]);
  });

  test('one quiet poll ends the run of lists', async () => {
    await follow();
    for (let poll = 1, last = 0; poll <= 16; poll++) {
      last += poll === 8 ? 0 : 11;
      expect((await show(...stories(Math.max(1, last - 30), last))).length).toBe(poll === 8 ? 0 : 1);
    }
  });

  test('a digest larger than one transaction has every item once, and mentions once', async () => {
    await rig.setClock('2030-01-07T08:10:00Z');
    await follow('digest=hourly mention=@team');
    for (let last = 700; last <= 2100; last += 700) expect(await show(...stories(last - 699, last))).toEqual([]);
    const sent = await rig.pass(HOUR_MS);
    expect(sent.flatMap(({ text }) => text.match(/(?<=example\.org\/)\d+/g)!.map(Number))).toEqual(
      Array.from({ length: 2100 }, (_, index) => index + 1),
    );
    expect(sent.filter(({ message }) => message.mentions)).toEqual([sent[0]]);
  });

  test('a clock that was 9 hours ahead for a moment silences no feed, channel or digest', async () => {
    await follow();
    await rig.say(`/subscribe ${rig.site.url('/feed')} digest=hourly`, 'digests');
    await rig.say(`/subscribe ${rig.publish([], '/failing')}`);
    rig.site.serve('/failing', (_request, response) => response.writeHead(429, { 'retry-after': '1' }).end());
    rig.publish([story(1)]);
    await rig.pass(9 * HOUR_MS);
    rig.publish([story(2), story(1)]);
    rig.publish([story(3)], '/failing');
    expect(await rig.posted(-9 * HOUR_MS + 2000)).toEqual(expect.arrayContaining(['Story 2', 'Story 3']));
    expect(await rig.pass(HOUR_MS)).toMatchObject([{ channel: 'digests', text: expect.stringContaining('Story 2') }]);
  });

  test('deletes the data of a channel that has been gone for 30 days, and of no other', async () => {
    const url = rig.publish([]);
    for (const channel of ['gone', 'archived']) await rig.say(`/subscribe ${url}`, channel);
    for (const code of ['gone', 'archived'] as const) {
      await handleEvent('terminal', { kind: 'closed', channelId: code, suspension: { code } }, rig.app);
    }
    for (const [days, left] of [
      [29, 2],
      [2, 1],
    ] as const) {
      await rig.restart(days * DAY_MS);
      await prune(rig.app);
      expect(await rig.rows('subscriptions')).toHaveLength(left);
    }
    expect(await rig.rows('channels')).toMatchObject([{ external_id: 'archived' }]);
  });

  test('a channel that gets a new id keeps its feeds, also if the new id is already in use', async () => {
    await follow();
    await rig.say(`/subscribe ${rig.publish([], '/other')}`, 'there');
    await handleEvent('terminal', { kind: 'moved', from: 'here', to: 'there' }, rig.app);
    expect(await rig.say('/feeds list', 'there')).toContain('2 feeds');
    expect(await show(story(1))).toMatchObject([{ channel: 'there' }]);
  });
});
