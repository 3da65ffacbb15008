import { startDiscord } from '../support/discord/index.js';
import type { Fault, Simulator, StoredMessage } from '../support/simulator.js';
import { startSlack } from '../support/slack/index.js';
import { auditChannel, contentsOf, deliveriesOf } from './audit.js';
import { dice } from './dice.js';
import type { Item, Newsroom } from './newsroom.js';

const FAULTS: Fault[] = [
  ...(['drop-reply', 'error-after-store', 'error-before-store', 'rate-limit'] as const).flatMap((one) => [one, one]),
  'hang',
];

export interface Attempt {
  message: StoredMessage;
  /** What kept the sender from learning the outcome, or refused the message for now. */
  fault?: Fault | 'kill' | 'freeze';
}

/** The key by which the program knows a message. A forum post has none. */
export const keyOf = ({ raw }: StoredMessage): string | undefined => raw.nonce ?? raw.metadata?.event_payload.key;

/** Both simulators at their real limits, with channels that each follow two of the feeds. */
export async function startChats(seed: number, { feeds }: Newsroom, discordChannels: number, slackChannels: number) {
  const [discord, slack] = [await startDiscord(), await startSlack()];
  const channelOn = (simulator: Simulator, id: string, index: number) => ({
    simulator,
    id,
    feeds: [feeds[index % feeds.length]!, feeds[(index + 3) % feeds.length]!],
    attempts: [] as Attempt[],
    stored: [] as StoredMessage[],
    delivered: new Set<string>(),
  });
  const forumId = discord.addForum();
  const channels = [
    ...Array.from({ length: discordChannels }, (_, n) => channelOn(discord, n ? discord.addChannel() : forumId, n)),
    ...Array.from({ length: slackChannels }, (_, n) => channelOn(slack, slack.addChannel(), n)),
  ];
  const simulators = [...new Set(channels.map(({ simulator }) => simulator))];
  const byId = new Map(channels.map((channel) => [channel.id, channel]));
  // A user may make the bot fetch only so often, so each Discord channel has a manager of its own.
  const managers = channels.map(({ id }) => discord.addUser(`manager-${id}`, ['Manage Channels']));
  const lobbyId = discord.addChannel();
  const discordRequestsAt: number[] = [];
  discord.onRequest = (line) => void (/ \/(interactions|webhooks)\//.test(line) || discordRequestsAt.push(Date.now()));

  for (const simulator of simulators) {
    const chance = dice(seed, simulator.platform);
    simulator.fault = (message) => {
      const isHit = chance.next() < chats.faultShare && !chats.spared.has(keyOf(message));
      const fault = isHit ? chance.pick(FAULTS) : undefined;
      // A reply in a forum is in the thread of its post, whose id is that of the post.
      const channel = byId.get(message.channelId) ?? byId.get(forumId)!;
      channel.attempts.push({ message, fault });
      return fault;
    };
    simulator.onStored = (message) => {
      const channel = byId.get(message.channelId) ?? byId.get(forumId)!;
      channel.stored.push(message);
      for (const name of contentsOf(message)) channel.delivered.add(name);
      if (chance.next() < 0.5) simulator.forgetNonces();
      chats.onStored?.(channel.attempts.at(-1)!, simulator);
    };
  }

  const chats = {
    simulators,
    channels,
    discordRequestsAt,
    env: { ...discord.env, ...slack.env },
    /** The share of new messages that meet a fault. */
    faultShare: 0,
    /** Keys of messages that meet none. */
    spared: new Set<string | undefined>(),
    onStored: undefined as ((attempt: Attempt, simulator: Simulator) => void) | undefined,
    async subscribe() {
      const subscribing = channels.map(async ({ simulator, id, feeds: followed }, index) => {
        for (const { url } of followed) {
          const options = { url, updates: 'reply', ...(id === forumId && { channel: id }) };
          const { text } = await (simulator === discord
            ? discord.commandAs(managers[index]!, id === forumId ? lobbyId : id, 'subscribe', options)
            : slack.command(id, 'subscribe', options));
          if (!/updates/.test(text)) throw new Error(`Could not subscribe: ${text}`);
        }
      });
      await Promise.all(subscribing);
    },
    /** Whether `/feeds list` names the channel's feeds, on each platform. */
    async answersCommands() {
      const asked = simulators.map((simulator) => channels.findLast((channel) => channel.simulator === simulator)!);
      const replies = await Promise.all(asked.map(({ simulator, id }) => simulator.command(id, 'feeds list')));
      return replies.every(({ text }, n) => asked[n]!.feeds.every(({ index }) => text.includes(`Desk ${index}`)));
    },
    isShown: (item: Item) =>
      channels.every(
        (channel) => !channel.feeds.includes(feeds[item.feed]!) || channel.delivered.has(deliveriesOf(item).at(-1)!),
      ),
    deliveries: () => channels.reduce((sum, { delivered }) => sum + delivered.size, 0),
    /** Every finding of one kind, each with its channel. */
    findings: (kind: keyof ReturnType<typeof auditChannel>) =>
      channels.flatMap(({ simulator, id, feeds: followed, stored }) => {
        const published = followed.map(({ items }) => items);
        return auditChannel(published, stored)[kind].map((name) => `${simulator.platform} ${id}: ${name}`);
      }),
    /** Every attempt at a message that was stored more than once, for finding the cause. */
    historyOfRepeats: () =>
      channels.flatMap(({ attempts, stored }) =>
        attempts.flatMap(({ message, fault }) => {
          const [name] = contentsOf(message);
          if (stored.filter((other) => contentsOf(other)[0] === name).length < 2) return [];
          const notes = [fault, chats.spared.has(keyOf(message)) && 'stalled', message.deleted && 'deleted'];
          return [new Date(message.storedAt).toISOString(), message.id, name, ...notes].filter(Boolean).join(' ');
        }),
      ),
    stop: () => Promise.all([discord.stop(), slack.stop()]),
  };
  return chats;
}

export type Chats = Awaited<ReturnType<typeof startChats>>;
