import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandReply } from '../../test/support/simulator.js';
import { startChats } from './chats.js';
import { LATENCY_MS } from './feeds.js';
import { measuredInstallation, timeImport } from './measure.js';
import { judge, note, type Bench } from './report.js';
import { startSites } from './sites.js';

const BYSTANDERS = 20;
const INTERVAL_MS = 1000;
const COMMAND_EVERY_MS = 50;
/** Due feeds are looked for twice a second, so even on a quiet bot a poll may be 500 ms late. */
const ON_TIME_MS = 1000;

/** A running bot with both platforms on, and with feeds on hosts of their own that it polls every second. */
export async function startBusyBot(bench: Bench, moreHosts: number) {
  const [sites, chats] = await Promise.all([startSites(BYSTANDERS), startChats(bench)]);
  const home = measuredInstallation(chats.env);
  bench.defer(() => Promise.all([sites.stop(), home.remove()]));
  const bystanders = sites.ports.map((port, index) => `http://127.0.0.1:${port}/timed/${1_000_000 + index}`);
  await timeImport(home, sites, bystanders);
  const ports = await sites.call('openHosts', moreHosts);
  const askers = chats.both.map((chat) => ({ chat, channel: chat.addChannel() }));
  const program = await home.start();
  await Promise.all(askers.map(({ chat, channel }) => chat.command(channel, 'feeds list')));

  /** Types commands on both platforms while `work` runs, and judges them and the bystanders' polls. */
  async function during(label: string, work: () => Promise<unknown>) {
    const replies = askers.map((): Promise<CommandReply & { answeredInMs: number }>[] => []);
    const typing = setInterval(() => {
      const askedAt = Date.now();
      for (const [index, { chat, channel }] of askers.entries()) {
        const reply = chat.command(channel, 'feeds list');
        replies[index]!.push(reply.then((answer) => ({ ...answer, answeredInMs: Date.now() - askedAt })));
      }
    }, COMMAND_EVERY_MS);
    await sites.call('takeLog');
    const startedAt = Date.now();
    // The pauses put a poll of each bystander on either side of the work.
    await sleep(2 * INTERVAL_MS)
      .then(work)
      .then(() => sleep(2 * INTERVAL_MS))
      .finally(() => clearInterval(typing));
    const log = await sites.call('takeLog');
    const endedAt = Date.now();
    for (const [index, { chat }] of askers.entries()) {
      const worstMs = Math.max(...(await Promise.all(replies[index]!)).map((reply) => reply.acknowledgedInMs));
      judge(`${label}: slowest acknowledgement, ${chat.platform}`, worstMs, ' ms', 'at most', 200);
    }
    const answers = await Promise.all(replies.flat());
    note(`${label}: slowest whole answer`, `${Math.max(...answers.map(({ answeredInMs }) => answeredInMs))} ms`);
    assert.equal(Object.keys(log.timesMs).length, BYSTANDERS);
    const gapsMs = Object.values(log.timesMs).flatMap((times) =>
      [...times, endedAt].map((time, index) => time - (times[index - 1] ?? startedAt)),
    );
    judge(`${label}: latest other poll`, Math.max(...gapsMs) - INTERVAL_MS - LATENCY_MS, ' ms', 'at most', ON_TIME_MS);
    return log;
  }

  return { sites, ports, chats, home, program, during };
}
