import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { FETCH_TIMEOUT_MS } from '../../src/feeds/limits.js';
import { feedUrls, timeImport } from '../support/measure.js';
import type { Bench } from '../support/report.js';
import { startBusyBot } from '../support/strain.js';

const HANGING_HOSTS = 100;
const FEEDS_PER_HOST = 5;

export async function hang(bench: Bench): Promise<void> {
  const { sites, ports, chats, home, during } = await startBusyBot(bench, HANGING_HOSTS);
  const urls = feedUrls(ports, HANGING_HOSTS * FEEDS_PER_HOST);
  await sites.call('hang', ports);
  const firstRead = await during('100 hosts hang, first read', async () => {
    const list = urls.slice(0, HANGING_HOSTS).join('\n');
    const reply = await chats.discord.command(chats.discord.addChannel(), 'feeds import', {}, list);
    assert.match(reply.text, new RegExp(`\\b${HANGING_HOSTS}\\b`));
  });
  assert.equal(firstRead.hung, HANGING_HOSTS);

  await sites.call('hang', []);
  await timeImport(home, sites, urls);
  const polls = await during('100 hosts hang, polls', async () => {
    await sites.call('hang', ports);
    await sleep(FETCH_TIMEOUT_MS + 1000);
  });
  assert.ok(polls.hung >= 2 * HANGING_HOSTS, 'both places of every host hung');
}
