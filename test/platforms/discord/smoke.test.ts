import { expect, test } from '@jest/globals';
import { card, listening, sending } from './harness.js';
test('smoke', async () => {
  const { discord, platform, channel } = await listening();
  expect((await discord.command(channel, 'subscribe', { url: 'x' })).text).toBe('Done');
  const s = sending(channel);
  expect(await platform.post(s, card('a'))).toMatchObject({ kind: 'posted' });
  expect(await platform.find(s, card('a'))).toMatchObject({ kind: 'found' });
  expect(await platform.probe(channel)).toEqual({ kind: 'open' });
});
