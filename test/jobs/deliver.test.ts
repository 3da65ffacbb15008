import { expect, test } from '@jest/globals';
import { handleEvent } from '../../src/relay/channels.js';
import { MAX_EDITS } from '../../src/relay/polls/updates.js';
import { prune } from '../../jobs/prune.js';
import { DAY_MS } from '../../src/core/time.js';
import { onBothDatabases } from '../support/rig.js';
import { rss } from '../support/site.js';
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
      title: `Copy ${id}`,
      link: `http://example.org/${id}?utm_source=x`,
    });
    rig.publish([copy(1)], '/other', 'Other');
    expect((await rig.pass()).map(({ channel }) => channel)).toEqual(['elsewhere']);
    expect(await rig.say('/feeds why copy 1')).toMatch(/Duplicate.*from News/);
    rig.publish([copy(2), copy(1)], '/other', 'Other');
    expect(await rig.posted(7 * DAY_MS)).toEqual(['Copy 2', 'Copy 2']);
  });

  test('an urgent story that the channel already has is not posted again, but mentions once in a reply', async () => {
    await follow('urgent=critical mention=@oncall');
    await rig.say(`/subscribe ${rig.publish([], '/other')}`);
    rig.publish([story(2)], '/other');
    await show(story(1));
    const critical = (id: number, description = 'Critical.') => story(id, { description });
    const pings = (await show(critical(2), critical(1))).filter(({ message }) => message.mentions);
    expect(pings.map(({ kind, message }) => `${kind} ${message.summary}`).sort()).toEqual([
      'reply 🔔 Urgent: Story 1',
      'reply 🔔 Urgent: Story 2',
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
