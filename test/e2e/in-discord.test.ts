import { test } from '@jest/globals';
import { messagesIn, useStage } from '../support/stage.js';
import { stories, story } from '../support/stories.js';
import { until } from '../support/wait.js';
import { testsInAnyChat } from './any-chat.js';

const stage = useStage();

testsInAnyChat(stage, 'discord');

test('an edit that always meets a server error lets later posts pass', async () => {
  const { discord } = stage;
  await stage.bot.start([], discord.env);
  const channel = discord.addChannel();
  await discord.command(channel, 'subscribe', { url: stage.publish([]) });
  stage.publish(stories(1, 1));
  await messagesIn(discord, channel, 1);
  let edits = 0;
  discord.onRequest = (line) => (line.startsWith('PATCH /channels') && ++edits ? 500 : undefined);
  stage.publish([story(1, { title: 'Corrected' })]);
  await until(() => edits > 0);
  stage.publish([story(2), story(1, { title: 'Corrected' })]);
  await messagesIn(discord, channel, 2);
  discord.onRequest = undefined;
  await until(() => discord.messages(channel)[0]!.text.includes('Corrected'));
});
