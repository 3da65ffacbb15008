import { fingerprint } from '../../src/core/identity/fingerprint.js';
import { readJson } from '../../src/feeds/json/index.js';
import { useRig } from '../support/rig.js';
import { story } from '../support/stories.js';

const rig = useRig();
const TOKEN = 'Zk8qW3xT7vLm2RbN9cYd';
const IN_MARKUP = `${'<b></b>'.repeat(569)}My key ${TOKEN}`;

test.each([
  ['title: {note:14}', TOKEN],
  ['title: {name}; text: {note:14}', TOKEN],
  ['title: {name}; text: {note:24}', `<code>${TOKEN}</code>`],
  ['title: {name}; author: {note:14}', TOKEN],
  ['title: {name}; link: https://example.org/{note:14}', TOKEN],
  ['title: {name}; link: https://example.org/?key={note:14}', TOKEN],
  ['title: {name}; id: {id} {note:14}', TOKEN],
  ['title: {note} {name}', IN_MARKUP],
  ['title: none; text: {note}', IN_MARKUP.slice(-2010)],
  ['title: {name}; text: It has the key {note:14} Read more', TOKEN],
  ['title: {name}; text: It has the key [{note:14}]', TOKEN],
  ['title: {name}; text: https://example.org/{note:14}', TOKEN],
  ['title: {name}; text: {note:20}', `これが鍵です${TOKEN}`],
  ['title: {name}; text: {note:30}', `<b>Key</b> <i>${TOKEN}</i>`],
])('map=%s shows and stores no part of a token that it cuts', async (map, note) => {
  const serve = (...ids: number[]) =>
    rig.site.serve('/api', JSON.stringify(ids.map((id) => ({ id, name: `Story ${id}`, note }))));
  serve(1);
  const reply = await rig.say(`/subscribe ${rig.site.url(`/api?token=${TOKEN}`)} map=${map}`);
  serve(2, 1);
  const posts = await rig.pass();
  expect(posts).toHaveLength(1);
  const stored = await Promise.all(['items', 'item_texts', 'deliveries'].map((table) => rig.rows(table)));
  const all = JSON.stringify([reply, posts, stored, await rig.say('/feeds fields')]);
  expect(all.toLowerCase()).not.toContain(TOKEN.slice(0, 4).toLowerCase());
});

test('a secret that becomes known later is taken out of the kept texts, whole or cut', async () => {
  await rig.say(`/subscribe ${rig.publish([])}`);
  rig.publish([story(1, { description: `The key is ${TOKEN}, or ${TOKEN.slice(0, 12)}… for short.` })]);
  await rig.pass();
  await rig.app.store.transaction(async ({ feeds }) => feeds.saveSecrets((await feeds.byId(1))!, [TOKEN]));
  const [{ text }] = await rig.rows('item_texts');
  expect(text).toMatch(/^the key is .* for short\.$/);
  expect(text).not.toContain(TOKEN.slice(0, 4).toLowerCase());
});

test.each([
  ['title: {note:14}', TOKEN, 'Zk8qW3xT7vLm2…'],
  ['title: {{note:0}', TOKEN, TOKEN],
  ['title: {note}', IN_MARKUP, 'My key Zk8qW3xT7v'],
])('the digest under map=%s is that of the title as it is cut', (map, note, title) => {
  const read = readJson(JSON.stringify([{ id: 1, note }]), { select: '$[*]', map });
  const digests = read.kind === 'feed' && read.feed.items.map((item) => fingerprint(item).title);
  expect(digests).toEqual([fingerprint({ title, categories: [] }).title]);
});
