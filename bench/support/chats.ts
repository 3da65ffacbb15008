import { startDiscord } from '../../test/support/discord/index.js';
import type { Simulator } from '../../test/support/simulator.js';
import { startSlack } from '../../test/support/slack/index.js';
import type { Bench } from './report.js';

/** Both simulators with their real limits, and the settings that turn both platforms on. */
export async function startChats(bench: Bench) {
  const [discord, slack] = await Promise.all([startDiscord(), startSlack()]);
  bench.defer(() => Promise.all([discord.stop(), slack.stop()]));
  return { discord, slack, both: [discord, slack] as Simulator[], env: { ...discord.env, ...slack.env } };
}
