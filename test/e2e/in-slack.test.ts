import { expect, test } from '@jest/globals';
import { messagesIn, useStage } from '../support/stage.js';
import { stories } from '../support/stories.js';
import { until } from '../support/wait.js';
import { testsInAnyChat } from './any-chat.js';

const stage = useStage();

testsInAnyChat(stage, 'slack');

test('unsubscribing stops the rest of a flood', async () => {
  const { slack } = stage;
  await stage.bot.start([], slack.env);
  const channel = slack.addChannel();
  await slack.command(channel, 'subscribe', { url: stage.publish([]) });
  await slack.command(channel, 'subscribe', { url: stage.publish([], '/other') });
  stage.publish(stories(1, 1000));
  await messagesIn(slack, channel, 1);
  await slack.command(channel, 'unsubscribe', { feed: '1' });
  const sent = slack.messages(channel).length;
  stage.publish(stories(1000, 1000), '/other');
  await until(() => slack.messages(channel).at(-1)!.text.includes('All about 1000'));
  expect(slack.messages(channel).length).toBeLessThanOrEqual(sent + 2);
});

test("follows Slack's change of a channel's id", async () => {
  const { slack } = stage;
  await stage.bot.start([], slack.env);
  const channel = slack.addChannel({ isPrivate: true });
  await slack.command(channel, 'subscribe', { url: stage.publish([]) });
  const moved = slack.changeId(channel);
  stage.publish(stories(1, 1));
  expect(await messagesIn(slack, moved, 1)).toHaveLength(1);
});
