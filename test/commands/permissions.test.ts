import { expect, test } from '@jest/globals';
import { useRig } from '../support/rig.js';
import { person } from './people.js';

const rig = useRig();
const [admin, ann, bob, guest] = [
  person(rig, 'ADMIN', 'admin'),
  person(rig, 'ANN', 'member'),
  person(rig, 'BOB', 'member', { hidden: ['PRIVATE'] }),
  person(rig, 'GUEST', 'guest'),
];
const stored = async () => JSON.stringify([await rig.rows('subscriptions'), await rig.rows('changes')]);

test('a guest can look and change nothing', async () => {
  const url = rig.publish([]);
  await ann(`/subscribe ${url}`);
  const before = await stored();
  const changes = [
    'set name=x',
    'pause',
    'resume',
    'test',
    'undo',
    'edit',
    'refresh',
    'move #other',
    'copy #other',
    'channel de',
  ];
  for (const line of [
    ...changes.map((rest) => `/feeds ${rest}`),
    `/feeds import ${url}`,
    `/subscribe ${url}`,
    '/unsubscribe',
  ]) {
    expect(await guest(line)).toContain('can only look');
  }
  for (const verb of ['list', 'list all', 'status', 'log', 'export'])
    expect(await guest(`/feeds ${verb}`)).toContain('News');
  expect(await guest('/feeds channel')).toContain('English');
  expect(await stored()).toBe(before);
});

test('members manage a channel until an admin names managers', async () => {
  await bob(`/subscribe ${rig.publish([])}`);
  expect(await bob('/feeds channel managers=<@BOB>')).toContain('Only an admin');
  expect(await admin('/feeds channel managers=@here')).toContain('takes groups and people');
  expect(await admin('/feeds channel managers=<@ANN> <@GUEST>')).toContain('Managers');
  expect(await bob('/feeds pause')).toContain("Only that channel's managers");
  expect(await bob('/feeds undo')).toContain("Only that channel's managers");
  expect(await guest('/feeds pause')).toContain('can only look');
  expect(await ann('/feeds pause')).toContain('Paused');
  expect(await admin('/feeds resume')).toContain('Resumed');
  await ann('/feeds channel managers=none');
  expect(await bob('/feeds undo')).toContain('Only an admin');
  expect(await bob('/feeds pause')).toContain('Paused');
});

test('a member cannot have the bot ping everyone, by any way', async () => {
  const refusal = 'Only admins, owners';
  const url = rig.publish([]);
  expect(await bob(`/subscribe ${url} mention=@here`)).toContain(refusal);
  await admin(`/subscribe ${url} mention=@channel`);
  for (const line of ['set filter=x', 'copy #other', 'move #other'])
    expect(await bob(`/feeds ${line}`)).toContain(refusal);
  await admin('/feeds set mention=none');
  expect(await bob('/feeds undo')).toContain(refusal);
  await admin('/feeds undo');
  await admin('/unsubscribe');
  expect(await bob('/feeds undo')).toContain(refusal);
  expect(await rig.rows('subscriptions')).toEqual([]);
});

test.each(['/feed?token=s3cr3tvalue', '/private/s3cr3tvalue.xml'])(
  'the secret in %s is for whoever entered it, and admins',
  async (path) => {
    rig.publish([], path.replace(/\?.*/, ''));
    await ann(`/subscribe ${rig.site.url(path)}`);
    for (const allowed of [ann, admin]) expect(await allowed('/feeds export')).toContain('s3cr3t');
    for (const line of ['copy #other', 'move #other'])
      expect(await bob(`/feeds ${line}`)).toContain('only the one who entered it');
    await bob('/feeds set name=Mine');
    await bob('/unsubscribe');
    await bob('/feeds undo');
    await admin('/feeds copy #other');
    for (const channel of ['NEWS', 'OTHER']) {
      expect(await ann('/feeds export', channel)).toContain('s3cr3t');
      for (const verb of ['export', 'list', 'list all', 'status', 'log']) {
        expect((await bob(`/feeds ${verb}`, channel)) + (await guest(`/feeds ${verb}`, channel))).not.toContain(
          's3cr3t',
        );
      }
    }
    expect(await bob('/feeds export')).toContain('Left out 1 feed');
    expect((await rig.rows('changes')).map(({ change }) => change).join()).not.toContain('s3cr3t');
  },
);

test('moving needs the right to manage both channels, and names none that the asker cannot see', async () => {
  await bob(`/subscribe ${rig.publish([])}`);
  await admin('/feeds channel managers=<@ANN>', 'MANAGED');
  expect(await bob('/feeds move #managed')).toContain("Only that channel's managers");
  expect(await bob('/feeds move #private')).toContain("can't find the channel");
  expect(await ann('/feeds move news to #private')).toContain('Moved News to #private');
  expect(await ann('/feeds log')).toContain('moved News to #private');
  expect(await bob('/feeds log')).toContain('moved News to another channel');
  expect(await bob('/feeds list all')).not.toContain('News');
  expect(await bob('/feeds undo')).toContain("Only that channel's managers");
});
