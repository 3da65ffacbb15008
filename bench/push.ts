// The time from a hub's push to the post in Discord, in the built program: npx tsx bench/push.ts [--services]
import { setTimeout as sleep } from 'node:timers/promises';
import { startDiscord } from '../test/support/discord/index.js';
import { startHub } from '../test/support/hub.js';
import { installation } from '../test/support/program.js';
import { freePort, startPostgres, startRedis } from '../test/support/services.js';
import { rss, startSite } from '../test/support/site.js';
import { until } from '../test/support/wait.js';

const PUSHES = 30;
const ITEMS = 20;
/** Within both a feed's allowance of pushes and Discord's rate for a channel. */
const PAUSE_MS = 1100;

const [discord, site, hub, port] = await Promise.all([startDiscord(), startSite(), startHub(), freePort()]);
const services = process.argv.includes('--services') ? await Promise.all([startRedis(), startPostgres()]) : undefined;
const home = installation({
  ...discord.env,
  ...(services && { REDIS_URL: services[0].url, DATABASE_URL: await services[1].createDatabase() }),
  POLL_INTERVAL: '1h',
  MIN_POLL_INTERVAL: '1s',
  HTTP_PORT: String(port),
  PUBLIC_URL: `http://127.0.0.1:${port}`,
});

function publish(newest: number): void {
  const numbers = Array.from({ length: ITEMS }, (_, age) => ITEMS + newest - age);
  const items = numbers.map((number) => ({
    guid: `item-${number}`,
    title: `Item ${number}`,
    description: `<p>The text of item ${number}.</p>`.repeat(10),
  }));
  site.serve('/feed', rss(items, { extra: hub.link }));
}

try {
  const channel = discord.addChannel();
  publish(0);
  await home.start(services ? ['--role', 'bot'] : []);
  if (services) await home.start(['--role', 'worker'], { HTTP_PORT: '' });
  await discord.command(channel, 'subscribe', { url: site.url('/feed') });
  const form = await until(() => hub.confirmed[0]);
  const timesMs: number[] = [];
  for (let count = 1; count <= PUSHES; count++) {
    await sleep(PAUSE_MS);
    publish(count);
    const pushedAt = Date.now();
    await hub.push(form);
    timesMs.push((await until(() => discord.messages(channel)[count - 1])).storedAt - pushedAt);
  }
  timesMs.sort((a, b) => a - b);
  console.log(`Push to post, ${PUSHES} pushes: median ${timesMs[PUSHES / 2]} ms, slowest ${timesMs.at(-1)} ms`);
} finally {
  await home.remove();
  await Promise.all([discord, site, hub, ...(services ?? [])].map((server) => server.stop()));
}
