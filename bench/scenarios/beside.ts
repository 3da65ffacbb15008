import assert from 'node:assert/strict';
import { FEEDS, HOSTS } from '../support/feeds.js';
import { feedUrls } from '../support/measure.js';
import type { Bench } from '../support/report.js';
import { startBusyBot } from '../support/strain.js';

/** A shell import and the bot take turns at SQLite's one write lock. */
export async function beside(bench: Bench): Promise<void> {
  const { ports, home, during } = await startBusyBot(bench, HOSTS);
  await during('Import beside the bot', async () => {
    const list = feedUrls(ports, FEEDS).join('\n');
    const { code, stderr } = await home.shell(['import', '-'], { POLL_INTERVAL: '1h' }, list);
    assert.equal(code, 0, stderr);
  });
}
