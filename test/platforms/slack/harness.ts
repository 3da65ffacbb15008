import { createSlack } from '../../../src/platforms/slack/index.js';
import type { TransportSettings } from '../../../src/platforms/transport.js';
import { startSlack, UNLIMITED } from '../../support/slack/index.js';
import { recordingHost, recordingLog, stopAfterTest } from '../harness.js';

export async function slackBot(settings: TransportSettings = {}) {
  const slack = stopAfterTest(await startSlack(UNLIMITED));
  const log = recordingLog();
  const bot = stopAfterTest(createSlack({ ...slack.settings, ...settings }, log));
  return { slack, bot, log, host: recordingHost(), channel: slack.addChannel() };
}

export async function listeningSlackBot(settings?: TransportSettings) {
  const parts = await slackBot(settings);
  await parts.bot.listen(parts.host);
  return parts;
}
