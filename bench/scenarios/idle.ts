import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startChats } from '../support/chats.js';
import { FEEDS, HOSTS } from '../support/feeds.js';
import { feedUrls, measuredInstallation, median, timeImport, usageOf } from '../support/measure.js';
import { judge, type Bench } from '../support/report.js';
import { startSites } from '../support/sites.js';

const STARTS = 5;
const SETTLE_MS = 10_000;
const IDLE_MS = 30_000;

export async function idle(bench: Bench): Promise<void> {
  const [sites, chats] = await Promise.all([startSites(HOSTS), startChats(bench)]);
  const home = measuredInstallation({ ...chats.env, POLL_INTERVAL: '1h' });
  bench.defer(() => Promise.all([sites.stop(), home.remove()]));
  await timeImport(home, sites, feedUrls(sites.ports, FEEDS));

  const startTimesMs: number[] = [];
  for (let count = 0; count < STARTS; count++) {
    const startedAt = performance.now();
    const program = await home.start();
    startTimesMs.push(performance.now() - startedAt);
    assert.ok(chats.both.every((chat) => chat.isReady()));
    await program.stop();
  }
  judge('Ready, with both platforms on', median(startTimesMs) / 1000, ' s', 'at most', 2);

  const program = await home.start();
  await sleep(SETTLE_MS);
  const before = await usageOf(program);
  await sleep(IDLE_MS);
  const after = await usageOf(program);
  assert.equal((await sites.call('takeLog')).requests, 0);
  judge(
    'Idle, 10,000 feeds not due: share of a core',
    ((after.cpuMs - before.cpuMs) / IDLE_MS) * 100,
    '%',
    'at most',
    1,
  );
  judge('Idle: memory', Math.max(before.residentMb, after.residentMb), ' MB', 'at most', 200);
}
