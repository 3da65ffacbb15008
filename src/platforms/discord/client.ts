import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Events, GatewayIntentBits, Options, SimpleShardingStrategy } from 'discord.js';
import { SECOND_MS } from '../../core/time.js';
import type { Api } from './api.js';

/** Stays under the 1000 logins in a day at which Discord resets a bot's token. */
export const MAX_BACK_OFF_MS = 90 * SECOND_MS;
const UNUSED_CACHES = [
  'ApplicationCommandManager',
  'EntitlementManager',
  'GuildEmojiManager',
  'GuildMessageManager',
  'GuildScheduledEventManager',
  'GuildStickerManager',
  'MessageManager',
  'PresenceManager',
  'StageInstanceManager',
  'ThreadMemberManager',
  'VoiceStateManager',
];

/** Waits longer the more failures there have been, and no longer once `signal` is aborted. */
export async function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const waitMs = Math.min((SECOND_MS / 2) * (2 ** failures - 1), MAX_BACK_OFF_MS);
  await sleep(waitMs, undefined, { signal }).catch(() => undefined);
}

/** A client that caches little beyond channels and roles, and makes no connection once `signal` is aborted. */
export function createClient(api: Api, signal: AbortSignal): Client {
  const onlyBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === client.user?.id };
  const failures = new Map<number, number>();
  const reconnecting = new Set<number>();

  const client: Client = new Client({
    intents: [GatewayIntentBits.Guilds],
    shards: 'auto',
    waitGuildTimeout: SECOND_MS,
    // This REST client answers interactions, which the global rate limit exempts.
    rest: { ...api.restOptions, retries: 1, globalRequestsPerSecond: Infinity },
    makeCache: Options.cacheWithLimits({
      ...Object.fromEntries(UNUSED_CACHES.map((name) => [name, 0])),
      GuildMemberManager: onlyBot,
      UserManager: onlyBot,
    }),
    ws: {
      buildStrategy(manager) {
        // A listener that throws on an unexpected packet would otherwise end the process.
        const emit = manager.emit.bind(manager) as (...parts: unknown[]) => boolean;
        manager.emit = (...parts: unknown[]) => {
          try {
            return emit(...parts);
          } catch (error) {
            return client.emit(Events.Error, error as Error);
          }
        };
        // The SDK reconnects twice a second for ever, even after `destroy`. It awaits this hook before each attempt.

        const retrieve = manager.options.retrieveSessionInfo.bind(manager.options);
        manager.options.retrieveSessionInfo = async (shardId) => {
          if (reconnecting.delete(shardId)) await backOff((failures.get(shardId) ?? 1) - 1, signal);
          return signal.aborted ? new Promise<never>(() => undefined) : retrieve(shardId);
        };
        return new SimpleShardingStrategy(manager);
      },
    },
  });
  return client
    .on(Events.ShardReconnecting, (shardId) => {
      reconnecting.add(shardId);
      failures.set(shardId, (failures.get(shardId) ?? 0) + 1);
    })
    .on(Events.ShardReady, (shardId) => failures.delete(shardId))
    .on(Events.ShardResume, (shardId) => failures.delete(shardId));
}
