import assert from 'node:assert/strict';
import { until } from '../../test/support/wait.js';
import { linkOf, type Shape } from '../support/feeds.js';
import { usageOf } from '../support/measure.js';
import { note, type Bench } from '../support/report.js';
import { startBusyBot } from '../support/strain.js';

/** A filter makes the bot read all of an item's HTML. This word is the huge item's last. */
const CASES: [label: string, shape: Shape, options: Record<string, string>][] = [
  ['many items', 'many items', {}],
  ['one item', 'one item', {}],
  ['one item, filtered', 'one item', { filter: 'postscript' }],
];

export async function huge(bench: Bench): Promise<void> {
  for (const [label, shape, options] of CASES) {
    const { sites, ports, chats, program, during } = await startBusyBot(bench, 1);
    const channel = chats.discord.addChannel();
    const url = `http://127.0.0.1:${ports[0]}/huge`;
    await sites.call('prepareHuge', shape);
    await during(`${label}, first read`, async () => {
      assert.match((await chats.discord.command(channel, 'subscribe', { url, ...options })).text, /Feed huge/);
    });
    await during(`${label}, changed`, async () => {
      await sites.call('changeHuge');
      await until(() => chats.discord.messages(channel).length > 0, 'the new item');
    });
    assert.deepEqual(
      chats.discord.messages(channel).map(({ links }) => links.includes(linkOf('huge', 1))),
      [true],
    );
    note(`${label}: peak memory`, `${(await usageOf(program)).peakMb.toFixed(0)} MB`);
    await program.stop();
  }
}
