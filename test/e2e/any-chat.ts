import { expect, test } from '@jest/globals';
import { messagesIn, type useStage } from '../support/stage.js';
import { stories, story } from '../support/stories.js';
import { until } from '../support/wait.js';

/** What holds in every chat service. Each has a test file of its own, so that they run side by side. */
export function testsInAnyChat(stage: ReturnType<typeof useStage>, platform: 'discord' | 'slack') {
  async function following(options: Record<string, string> = {}) {
    const simulator = stage[platform];
    const program = await stage.bot.start([], simulator.env);
    const channel = simulator.addChannel();
    await simulator.command(channel, 'subscribe', { url: stage.publish([]), ...options });
    return { simulator, program, channel };
  }

  test('a channel that the bot cannot post in, or read, is told why', async () => {
    const { simulator } = await following();
    const [closed, unreadable] = [simulator.addChannel(), simulator.addChannel()];
    simulator.close(closed, 'forbid');
    simulator.setHistoryReadable(unreadable, false);
    const url = stage.site.url('/feed');
    expect((await simulator.command(closed, 'subscribe', { url })).text).toMatch(/Send Messages|\/invite/);
    expect((await simulator.command(closed, 'feeds list')).text).toContain('no feeds');
    expect((await simulator.command(unreadable, 'subscribe', { url })).text).toMatch(
      /Subscribed[^]*(Read Message History|channels:history)/,
    );
  });

  test('SIGTERM lets a send in flight finish, and kill -9 after the platform stored one repeats nothing', async () => {
    const { simulator, program, channel } = await following();
    simulator.onStored = () => program.child.kill('SIGTERM');
    stage.publish(stories(1, 3));
    expect(await program.exited).toBe(0);
    const second = stage.bot.launch(['run'], simulator.env);
    simulator.onStored = () => second.child.kill('SIGKILL');
    await second.exited;
    simulator.onStored = undefined;
    simulator.forgetNonces();
    await stage.bot.start([], simulator.env);
    expect((await messagesIn(simulator, channel, 3)).map(({ text }) => /Story \d/.exec(text)![0])).toEqual([
      'Story 1',
      'Story 2',
      'Story 3',
    ]);
  });

  test('a refused message goes without its image, then plain, and only then is set aside', async () => {
    const { simulator, channel } = await following();
    simulator.fault = ({ text, images }) =>
      images.length > 0 || text.includes('about 2') || text.includes('Story 3') ? 'reject' : undefined;
    stage.publish([
      ...stories(2, 4),
      story(1, { extra: '<enclosure url="https://example.org/1.png" type="image/png"/>' }),
    ]);
    const texts = (await messagesIn(simulator, channel, 4)).map(({ text }) => text);
    expect(texts).toEqual(
      [/All about 1/, /Story 2\s+https:\/\/example.org\/2/, /All about 4/, /set aside/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
    expect((await simulator.command(channel, 'feeds status')).text).toMatch(/1 failed[^]*Set aside: Story 3/);
    expect((await simulator.command(channel, 'feeds why', { item: 'story 3' })).text).toContain('Failed');
  });

  test('a closed channel keeps its backlog, and resumes on an event, a command or a probe', async () => {
    const { simulator, program, channel } = await following();
    const ways = [
      () => simulator.reopen(channel),
      () => (simulator.reopen(channel, true), simulator.command(channel, 'feeds help')),
      () => simulator.reopen(channel, true),
    ];
    for (const [index, reopen] of ways.entries()) {
      simulator.close(channel, 'forbid', true);
      stage.publish(stories(0, index));
      await until(() => program.stderr.split('Delivery is suspended').length === index + 2);
      if (index === 0)
        expect((await simulator.command(channel, 'feeds list')).text).toMatch(/can't post[^]*1 item waiting/);
      await reopen();
      expect(await messagesIn(simulator, channel, index + 1)).toHaveLength(index + 1);
    }
  });

  test('a revoked token and an outage lose nothing', async () => {
    const { simulator, program, channel } = await following();
    simulator.setTokenValid(false);
    stage.publish(stories(1, 1));
    await until(() => program.stderr.includes('Delivery is suspended'));
    simulator.setTokenValid(true);
    await messagesIn(simulator, channel, 1);
    simulator.outage = true;
    stage.publish(stories(1, 2));
    await until(() => program.stderr.includes('did not go through'));
    simulator.outage = false;
    expect(await messagesIn(simulator, channel, 2)).toHaveLength(2);
  });

  test('an update edits the post and replies to it with no new ping, but recreates no deleted post', async () => {
    const role = stage[platform].addRole('team');
    const { simulator, channel } = await following({ updates: 'reply', mention: role.typed });
    stage.publish(stories(1, 2));
    const [kept, deleted] = await messagesIn(simulator, channel, 2);
    simulator.deleteMessage(channel, deleted!.id);
    stage.publish([story(3), ...[2, 1].map((id) => story(id, { description: `Resolved. All about ${id}.` }))]);
    await until(async () =>
      (await simulator.command(channel, 'feeds why', { item: 'story 3' })).text.includes('Posted'),
    );
    stage.publish(stories(4, 4));
    expect(await messagesIn(simulator, channel, 4)).toMatchObject([
      { edits: 1, pings: [role.id], text: expect.stringContaining('Resolved.') },
      { text: expect.stringContaining('Story 3') },
      { replyTo: kept!.id, pings: [], text: expect.stringMatching(/Updated[^]*Resolved\./) },
      { text: expect.stringContaining('Story 4') },
    ]);
  });

  test('a burst becomes a few lists that link every item and mention once', async () => {
    const role = stage[platform].addRole('team');
    const { simulator, channel } = await following({ mention: role.typed });
    const items = stories(1, 150);
    stage.publish(items);
    await until(() => simulator.messages(channel).at(-1)?.links.includes(items[0]!.link!));
    const messages = simulator.messages(channel);
    expect(messages.flatMap(({ links }) => links)).toEqual(items.map(({ link }) => link).reverse());
    expect(messages.flatMap(({ pings }) => pings)).toEqual([role.id]);
    expect(messages.length).toBeLessThanOrEqual(5);
  });

  test("the list's buttons page, pause and remove", async () => {
    const { simulator, channel } = await following();
    await simulator.command(channel, 'feeds import', {
      text: stories(1, 11)
        .map((_, index) => stage.publish([], `/${index}`))
        .join(' '),
    });
    const press = (reply: { buttons: { label: string; press(): any }[] }, label: string) =>
      reply.buttons.find((button) => button.label === label)!.press();
    const second = await press(await simulator.command(channel, 'feeds list'), 'Next');
    const paused = await press(second, 'Pause 12');
    expect(paused.text).toMatch(/Paused News[^]*paused[^]*Page 2 of 2/);
    expect((await press(paused, 'Remove 12')).text).toMatch(/Unsubscribed[^]*11 feeds/);
  });

  test('a user who fetches too often is told to wait', async () => {
    const { simulator, channel } = await following();
    const replies: string[] = [];
    for (let index = 0; index < 21; index++)
      replies.push((await simulator.command(channel, 'subscribe', { url: stage.site.url(`/none${index}`) })).text);
    expect(replies.slice(18)).toEqual(
      [/404/, /Try again in \d+ seconds/, /Try again/].map((pattern) => expect.stringMatching(pattern)),
    );
  });
}
