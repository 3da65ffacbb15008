import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordjsErrorCodes, Events, GatewayCloseCodes, Routes, Status, type Client } from 'discord.js';
import type { PlatformEvent } from '../../core/chat.js';
import { SECOND_MS } from '../../core/time.js';
import { backOff } from '../transport.js';
import { reasonOf } from './api.js';
import { createClient, watchEvents } from './client.js';
import { registration } from './commands.js';
import { handleInteraction } from './conversation.js';
import { BAD_TOKEN } from './diagnose.js';
import { MAX_BACK_OFF_MS } from './shards.js';
import { cachedBotPermissions, type Services } from './target.js';
import { Tunnel } from './tunnel.js';

/** A gateway that has stopped answering never confirms the close. */
const CLOSE_TIMEOUT_MS = 2 * SECOND_MS;

type Ending = { reason: string; isBadToken: boolean };

/** Keeps a gateway connection up until `stopping` is aborted, and passes on what it brings. */
export class Listener {
  ended: Promise<void> = Promise.resolve();
  #client?: Client;
  #registered?: Promise<void>;
  readonly #services: Services;
  readonly #stopping: AbortSignal;

  constructor(services: Services, stopping: AbortSignal) {
    this.#services = services;
    this.#stopping = stopping;
  }

  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.ended = this.#stayConnected(resolve).then(resolve, reject);
    });
  }

  isConnected(): boolean {
    return this.#client?.isReady() === true && this.#client.ws.shards.every(({ status }) => status === Status.Ready);
  }

  async #stayConnected(onReady: () => void): Promise<void> {
    const state = { wasReady: false, failures: 0 };
    while (!this.#stopping.aborted) {
      const startedAt = Date.now();
      const ending = await this.#connect(() => {
        state.wasReady = true;
        onReady();
      });
      if (!ending) return;
      if (ending.isBadToken && !state.wasReady) throw new Error(BAD_TOKEN);
      if (ending.isBadToken) this.#notify({ kind: 'closed', suspension: { code: 'token' } });
      this.#services.log.warn({ reason: ending.reason }, 'Not connected to Discord; trying again');
      state.failures = Date.now() - startedAt > MAX_BACK_OFF_MS ? 1 : state.failures + 1;
      await backOff(state.failures, this.#stopping, MAX_BACK_OFF_MS);
    }
  }

  /** Lasts until the SDK gives the connection up, or with no `Ending` until the bot stops. */
  async #connect(onReady: () => void): Promise<Ending | undefined> {
    const { api, directory, log } = this.#services;
    const over = new AbortController();
    const tunnel = new Tunnel(api.transport, log);
    const client = (this.#client = createClient(api, tunnel, log));
    const warn = (error: unknown): void => log.warn({ reason: reasonOf(error) }, 'Discord gateway error');
    client.on(Events.Error, warn).on(Events.ShardError, warn);
    client.on(Events.InteractionCreate, (interaction) => {
      handleInteraction(this.#services, interaction).catch((error: unknown) => {
        log.warn({ reason: reasonOf(error) }, 'Could not answer a Discord interaction');
      });
    });
    watchEvents(client, (event) => this.#notify(event));
    directory.cachedPermissions = (id) => (this.isConnected() ? cachedBotPermissions(client, id) : undefined);
    client.once(Events.ClientReady, ({ user, application }) => {
      directory.botId = user.id;
      void (this.#registered ??= this.#register(application.id)).then(onReady);
    });
    try {
      return await new Promise<Ending | undefined>((resolve) => {
        once(this.#stopping, 'abort', { signal: over.signal }).then(
          () => resolve(undefined),
          () => undefined,
        );
        client.once(Events.ShardDisconnect, ({ code }: { code: GatewayCloseCodes }) => {
          resolve({
            reason: `Gateway closed with ${code}`,
            isBadToken: code === GatewayCloseCodes.AuthenticationFailed,
          });
        });
        client.login(api.token).catch((error: unknown) => {
          const isBadToken = (Object(error) as { code?: unknown }).code === DiscordjsErrorCodes.TokenInvalid;
          resolve({ reason: reasonOf(error), isBadToken });
        });
      });
    } finally {
      over.abort();
      await Promise.race([client.destroy().catch(warn), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
      tunnel.close();
    }
  }

  #notify(event: PlatformEvent): void {
    void this.#services.host.notify('discord', event);
  }

  /** Resolves after the first attempt, and goes on trying if that failed. */
  async #register(applicationId: string, failures = 0): Promise<void> {
    const { api, host, log } = this.#services;
    const answer = await api.call('Put', Routes.applicationCommands(applicationId), { body: registration(host) });
    if (answer.kind === 'ok' || this.#stopping.aborted) return;
    log.warn({ reason: answer.reason }, 'Could not register the Discord commands; trying again');
    void backOff(failures + 1, this.#stopping, MAX_BACK_OFF_MS).then(() =>
      this.#stopping.aborted ? undefined : this.#register(applicationId, failures + 1),
    );
  }
}
