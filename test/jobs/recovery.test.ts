import { expect, test } from '@jest/globals';
import { deliver } from '../../jobs/deliver.js';
import type { PostedMessage } from '../../src/core/platform.js';
import { DAY_MS, HOUR_MS } from '../../src/core/time.js';
import { useRig } from '../support/rig.js';
import { stories, story } from '../support/stories.js';

const rig = useRig();

/** Subscribes, as at a backup, and restores that once the channel has had these messages. */
async function restoreAfter(posts: (Pick<PostedMessage, 'text' | 'links'> & { agoMs?: number })[]) {
  await rig.say(`/subscribe ${rig.publish([])} updates=reply`);
  await rig.app.store.transaction(({ installation }) => installation.beginRecovery(rig.now()));
  const messages = posts.map(({ agoMs = 0, ...post }, n) => ({
    ...post,
    messageId: `m${n}`,
    postedAt: rig.now() - agoMs,
  }));
  await deliver(
    1,
    { ...rig.app.platforms.get('terminal')!, readHistory: async () => ({ kind: 'page', messages }) },
    rig.app,
  );
}
const card = (text: string) => ({ text: `News\nStory 1\n${text}`, links: [story(1).link!] });
const sent = async () => (await rig.pass()).map(({ kind, text }) => `${kind} ${text}`);

test('an item that has not changed since its post is left alone', async () => {
  await restoreAfter([card('All about 1.')]);
  rig.publish([story(1)]);
  expect(await sent()).toEqual([]);
});

test('an update that came between the post and the restore is told', async () => {
  await restoreAfter([card('All about 1.')]);
  rig.publish([story(1, { description: 'Resolved. All about 1.' })]);
  expect(await sent()).toEqual([
    expect.stringMatching(/^edit [^]*Resolved/),
    expect.stringMatching(/^reply [^]*Resolved/),
  ]);
});

test('an item that was listed since the backup still gets a reply for an update', async () => {
  await restoreAfter([
    { text: '2 new items from News\nStory 1\nStory 2', links: stories(1, 2).map(({ link }) => link!) },
  ]);
  rig.publish(stories(1, 2));
  expect(await sent()).toEqual([]);
  rig.publish([story(2, { title: 'Resolved' }), story(1)]);
  expect(await sent()).toEqual([expect.stringMatching(/^reply [^]*Resolved/)]);
});

test.each([0, DAY_MS])(
  "a feed's only item, a new alert %d ms after a restore, is not taken for its predecessor",
  async (afterMs) => {
    await restoreAfter([{ ...card('All about 1.'), agoMs: 23 * HOUR_MS }]);
    await rig.pass(afterMs);
    rig.publish([story(1, { guid: 'today', date: rig.now() })]);
    expect(await rig.posted()).toEqual(['Story 1']);
  },
);
