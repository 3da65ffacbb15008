import { createSlack } from '../../../src/platforms/slack/index.js';
import { startSlack, UNLIMITED } from '../../support/slack/index.js';
import { recordingHost, recordingLog, stopAfterTest } from '../harness.js';

export async function slackBot() {
  const slack = stopAfterTest(await startSlack(UNLIMITED));
  const log = recordingLog();
  const bot = stopAfterTest(createSlack(slack.settings, log));
  return { slack, bot, log, host: recordingHost(), channel: slack.addChannel() };
}

export async function listeningSlackBot() {
  const parts = await slackBot();
  await parts.bot.listen(parts.host);
  return parts;
}
