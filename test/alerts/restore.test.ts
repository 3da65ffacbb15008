import { useChannel } from '../stories/channel.js';
import { person } from '../support/people.js';
import type { RssItem } from '../support/site.js';
import { stories, story } from '../support/stories.js';

const channel = useChannel();
const publish = (feed: string, items: RssItem[]) => channel.rig.publish(items, `/${feed}`, feed);
const down = (name: string, title = `Story: ${name} is down`) =>
  story(name, { title, link: 'https://example.org/status', description: undefined });

/** Lets time pass, and returns the titles that the reader got. */
async function inbox() {
  await channel.pass(5 * 60_000);
  const got = channel.chat.takePosts().filter(({ channelId }) => channelId === 'DADA');
  return got.flatMap(({ text }) => text.match(/Story.*/g) ?? []);
}

async function setUp() {
  for (const feed of ['Alpha', 'Beta']) await channel.say(`/subscribe ${publish(feed, [])}`);
  await person(channel.rig, 'ADA', 'guest')('/news alert story', 'C0000000A');
  await channel.backUp();
}

test('after a restore, a list does not come again whose feed had moved while it waited', async () => {
  await setUp();
  channel.chat.closed.add('ADA');
  publish(
    'Alpha',
    stories(1, 3).map((item) => ({ ...item, link: undefined })),
  );
  publish('Beta', stories(4, 5));
  expect(await inbox()).toEqual([]);
  await channel.say('/feeds move Alpha #C0000000B');
  await channel.backUp();
  channel.chat.closed.clear();
  await channel.pass();
  expect(await inbox()).toHaveLength(5);
  await channel.restore();
  expect(await inbox()).toEqual([]);
});

describe.each([
  ['a link in its post', story('b', { title: 'Story on CVE-2030-1234' })],
  ['a repeat', story('a', { title: 'On CVE-2030-1234', description: 'Words about a. A story.' })],
])("after a restore, the alert for an item that was only %s of another feed's item", (_form, second) => {
  async function join() {
    await channel.say('/feeds channel group=stories');
    await setUp();
    publish('Alpha', [story('a', { title: 'On CVE-2030-1234', description: 'Words about a.' })]);
    expect(await inbox()).toEqual([]);
    publish('Beta', [second]);
  }
  const directMessages = () => channel.chat.messages.filter(({ channelId }) => channelId === 'DADA');

  test.each([
    ['comes if it was not yet sent', 0],
    ['does not come again', 1],
  ])('%s', async (_name, sentBefore) => {
    await join();
    if (sentBefore === 0) channel.chat.closed.add('ADA');
    await inbox();
    expect(directMessages()).toHaveLength(sentBefore);
    channel.chat.closed.clear();
    await channel.restore();
    await inbox();
    await inbox();
    expect(directMessages()).toHaveLength(1);
    expect(channel.chat.messages).toHaveLength(2);
  });
});

describe.each([
  ['a card', []],
  ['a list', stories(1, 4)],
])('after a restore, with the alert in %s', (_form, others) => {
  async function sendAndRestore() {
    await setUp();
    publish('Alpha', [down('ec2'), ...others]);
    expect(await inbox()).toHaveLength(1 + others.length);
    await channel.restore();
  }

  test("another feed's different item with the same link comes, and the first does not come again", async () => {
    await sendAndRestore();
    channel.rig.site.serve('/Alpha', (_request, response) => response.writeHead(503).end());
    publish('Beta', [down('s3')]);
    expect(await inbox()).toEqual(['Story: s3 is down']);
    publish('Alpha', [down('ec2'), ...others]);
    await channel.say('/feeds refresh Alpha');
    expect(await inbox()).toEqual([]);
  });

  test('an item with a new title does not come again', async () => {
    await sendAndRestore();
    publish('Alpha', [down('ec2', 'Story of an outage, now over'), ...others]);
    expect(await inbox()).toEqual([]);
  });

  test('the same story from another feed does not come', async () => {
    await sendAndRestore();
    publish('Alpha', []);
    publish('Beta', [down('ec2')]);
    expect(await inbox()).toEqual([]);
  });
});
