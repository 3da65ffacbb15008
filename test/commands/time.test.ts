import { expect, test } from '@jest/globals';
import { HOUR_MS, MINUTE_MS } from '../../src/core/time.js';
import { useRig } from '../support/rig.js';
import { stories, story } from '../support/stories.js';

const rig = useRig();

test.each(['/feeds pause for=2h', '/feeds pause news for 2 hours'])(
  '%s ends by itself, also while the bot is down',
  async (line) => {
    await rig.say(`/subscribe ${rig.publish([])}`);
    expect(await rig.say(line)).toContain('skipped until');
    expect(await rig.say('/feeds list')).toContain('paused until');
    rig.publish([story(1)]);
    expect(await rig.posted(HOUR_MS)).toEqual([]);
    await rig.restart(2 * HOUR_MS);
    rig.publish(stories(1, 2));
    expect(await rig.posted()).toEqual(['Story 2']);
  },
);

test("quiet hours hold all but urgent items, in the channel's zone, and then what was held arrives together", async () => {
  await rig.setClock('2030-01-07T12:50:00Z');
  await rig.say(`/subscribe ${rig.publish([])} urgent=critical`);
  expect(await rig.say('/feeds channel timezone=Asia/Tokyo quiet=22時から7時')).toContain('22:00-07:00');
  rig.publish([story(1)]);
  expect(await rig.posted()).toEqual(['Story 1']);
  rig.publish([story('x', { description: 'Critical.' }), ...stories(1, 3)]);
  expect(await rig.posted(10 * MINUTE_MS)).toEqual(['Story x']);
  expect(await rig.posted(8 * HOUR_MS)).toEqual([]);
  expect(await rig.posted(HOUR_MS)).toEqual(['2 new items from News']);
});

test('ending the quiet hours releases what they held', async () => {
  await rig.setClock('2030-01-05T12:00:00Z');
  await rig.say(`/subscribe ${rig.publish([])}`);
  await rig.say('/feeds channel quiet=weekends');
  rig.publish([story(1)]);
  expect(await rig.posted()).toEqual([]);
  await rig.say('/feeds channel quiet=none');
  expect(await rig.posted(0)).toEqual(['Story 1']);
});

test("the installation's language and zone hold until a channel sets its own", async () => {
  await rig.say(`/subscribe ${rig.publish([])}`);
  await rig.restart(0, { DEFAULT_LANGUAGE: 'de_DE', DEFAULT_TIMEZONE: 'europe/berlin' });
  for (const channel of ['here', 'new'])
    expect(await rig.say('/feeds channel', channel)).toMatch(/Deutsch.*Europe\/Berlin/);
  expect(await rig.say('/feeds channel en')).toMatch(/English.*Europe\/Berlin/);
  expect(await rig.say('/feeds channel language=none')).toContain('Deutsch');
});

test('/feeds add, subscribe and remove work, and the only feed need not be named', async () => {
  expect(await rig.say(`/feeds add ${rig.publish([])} every=2h`)).toContain('Subscribed');
  expect(await rig.say('/feeds set style=link')).toContain('every=2h style=link');
  expect(await rig.say(`/feeds subscribe ${rig.publish([], '/other', 'Other')}`)).toContain('Subscribed');
  expect(await rig.say('/feeds remove')).toMatch(/several feeds[^]*1 News[^]*2 Other/);
  expect(await rig.say('/feeds remove other')).toContain('Unsubscribed');
});

test.each([
  ['filter', /is:stable[^]*regex/],
  ['/feeds move', /\/feeds move \[feed\] <channel>/],
  ['summary=', /none, short, long/],
  ['digets', /Did you mean digest/],
])('/feeds help %s', async (topic, expected) => expect(await rig.say(`/feeds help ${topic}`)).toMatch(expected));

test.each([
  ['caption=@here {title}', /use the option mention/],
  ['template=<@&123> {title}', /use the option mention/],
  ['color=orange', /#ff8800/],
  ['select=div >>> [', /not a CSS selector/],
  ['encoding=klingon', /cp949/],
  ['header=Bearer s3cr3t stlye=x', /^(?!.*s3cr3t).*Name: value/],
  ['header=Host: other', /mine to set/],
])('%s is refused with the way out', async (option, expected) => {
  expect(await rig.say(`/subscribe ${rig.publish([])} ${option}`)).toMatch(expected);
});

test('a filter that passes none of the recent items is saved with a warning', async () => {
  expect(await rig.say(`/subscribe ${rig.publish([story(1)])} filter=story`)).not.toContain('⚠️');
  expect(await rig.say('/feeds set filter=story absent')).toContain('passes none');
});

test.each(['Asia/Tokyo', 'en Asia/Tokyo', 'Asia/Tokyo en'])('/feeds channel %s needs no names', async (typed) => {
  expect(await rig.say(`/feeds channel ${typed}`)).toMatch(/English.*zone is Asia\/Tokyo/);
});
