import type { ChatHost, Conversation, Reply } from '../src/core/chat.js';
import { paragraph, type Block } from '../src/core/message.js';
import { maskUrl } from '../src/core/secrets.js';
import { cut, fold } from '../src/core/text.js';
import { catalogue } from '../src/locales/index.js';
import { feedName } from '../src/messages/item.js';
import { platformEntry } from '../src/platforms/registry.js';
import { channelSettings } from '../src/relay/channel-settings.js';
import { handleEvent, retrySuspended } from '../src/relay/channels.js';
import type { RelayContext } from '../src/relay/context.js';
import type { Actor, Scope } from '../src/relay/scope.js';
import { channelFeeds } from '../src/relay/subscriptions.js';
import { list, readAction } from './feeds-list.js';
import { commandSet } from './index.js';
import { Refusal, usage, type Command, type CommandContext, type Values } from './support/command.js';
import { parseLine } from './support/parse-line.js';

const MAX_SUGGESTIONS = 25;
const MAX_LABEL_LENGTH = 100;

function run({ command, values }: { command: Command; values: Values }, context: CommandContext): Promise<Reply> {
  const { words, conversation } = context;
  const lacks = [...conversation.userLacks.manage, ...(command.posts ? conversation.userLacks.post : [])];
  if (lacks.length > 0) throw new Refusal(words.mistake.userLacks([...new Set(lacks)].join(', ')));
  const missing = command.options.find(({ name, required }) => required && !values[name]?.trim());
  if (missing) throw new Refusal(words.mistake.missing(missing.name, usage(command)));
  return command.run(values, context);
}

async function orRefusal(answer: () => Promise<Reply>): Promise<Reply> {
  try {
    return await answer();
  } catch (error) {
    if (error instanceof Refusal) return { blocks: error.blocks };
    throw error;
  }
}

async function answer(context: CommandContext): Promise<Reply> {
  const { commands, words, conversation } = context;
  const { input } = conversation;
  const runLine = (line: string): Promise<Reply> => orRefusal(() => run(parseLine(line, commands, words), context));
  switch (input.kind) {
    case 'line':
      return runLine(input.text);
    case 'options': {
      const command = commands.find(({ name }) => name === input.name);
      if (!command) return { blocks: [paragraph(words.mistake.unknownCommand(`/${input.name}`))] };
      return orRefusal(() => run({ command, values: input.options }, context));
    }
    case 'button': {
      const { page, line } = readAction(input.action);
      const outcome: Block[] = line === undefined ? [] : (await runLine(line)).blocks;
      const listed = await orRefusal(() => run({ command: list, values: { page } }, context));
      return { ...listed, blocks: [...outcome, ...listed.blocks] };
    }
  }
}

function scopeOf(conversation: Conversation, relay: RelayContext, maxFeeds: number): Scope {
  const { channel, spaceId, userId } = conversation;
  const actor: Actor = {
    userId: platformEntry(channel.platform).service ? userId : undefined,
    maxFeeds,
    resolveMentions: (text) => conversation.resolveMentions(text),
    traits: () => conversation.traits(),
  };
  return { relay, actor, channel, spaceId };
}

/** The bot as the platforms see it. `settled` resolves once no command is under way. */
export function createChatHost(relay: RelayContext, maxFeeds: number): ChatHost & { settled(): Promise<unknown> } {
  const { store, log } = relay;
  const underWay = new Set<Promise<void>>();

  async function converse(conversation: Conversation): Promise<void> {
    const { platform, id: channelId } = conversation.channel;
    let words = catalogue('en');
    let reply: Reply;
    try {
      const scope = scopeOf(conversation, relay, maxFeeds);
      const audience = { ref: conversation.channel, ...(await channelSettings(scope)) };
      words = catalogue(audience.language);
      reply = await answer({ ...scope, conversation, commands: commandSet.commands, audience, words });
      // Any command is a hint that a closed channel is open again.
      await retrySuspended({ platform, channelId }, relay);
    } catch (err) {
      log.error({ err, channel: conversation.channel }, 'A command failed');
      reply = { blocks: [paragraph(words.mistake.internal)] };
    }
    await conversation.reply(reply).catch((err: unknown) => log.warn({ err }, 'A reply could not be sent'));
  }

  return {
    ...commandSet,
    converse(conversation) {
      const talk = converse(conversation).finally(() => underWay.delete(talk));
      underWay.add(talk);
      return talk;
    },
    async suggestFeeds(ref, typed) {
      try {
        const feeds = await channelFeeds(ref, store);
        return feeds
          .map((one) => ({ label: `${feedName(one)} · ${maskUrl(one.feed.url)}`, value: String(one.subscription.id) }))
          .filter(({ label, value }) => value === typed || fold(label).includes(fold(typed.trim())))
          .slice(0, MAX_SUGGESTIONS)
          .map(({ label, value }) => ({ label: cut(label, MAX_LABEL_LENGTH), value }));
      } catch (err) {
        log.error({ err }, 'Feeds could not be suggested');
        return [];
      }
    },
    notify: (platform, event) =>
      handleEvent(platform, event, relay).catch((err: unknown) =>
        log.error({ err, event }, 'An event could not be stored'),
      ),
    settled: () => Promise.all(underWay),
  };
}
