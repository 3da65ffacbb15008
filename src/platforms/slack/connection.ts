import { WebAPIPlatformError } from '@slack/web-api';
import { SECOND_MS } from '../../core/time.js';
import { backOff } from '../transport.js';
import type { Api } from './api.js';
import { errorFailure, isBadToken, isRefusal, type Failure } from './outcome.js';
import type { Socket } from './socket.js';

const MAX_BACK_OFF_MS = 30 * SECOND_MS;
/** A connection that lasted this long was sound, and is replaced at once. */
const STABLE_MS = 10 * SECOND_MS;

/** `ending` resolves when the connection has closed, or Slack says that it soon will. */
type Attempt = { kind: 'ok'; ending: Promise<unknown> } | (Failure & { badSetting?: string });

/** Keeps a Socket Mode connection up. One that Slack is about to close takes commands until the next is open. */
export class Connection {
  botUserId: string | undefined;
  /** Every socket that is not yet closed, and whether Slack has greeted it. */
  private readonly sockets = new Map<Socket, boolean>();
  private readonly stopping = new AbortController();

  constructor(private readonly api: Api) {}

  get isUp(): boolean {
    return [...this.sockets.values()].includes(true);
  }

  /** Resolves once connected or stopped, and rejects if Slack refuses a token before that. */
  async open(createSocket: () => Socket): Promise<void> {
    let wasUp = false;
    await new Promise<void>((resolve, reject) => {
      const onAttempt = (attempt: Attempt): void => {
        if (attempt.kind === 'ok') {
          wasUp = true;
          resolve();
        } else if (attempt.badSetting && !wasUp) {
          throw new Error(`Slack refused ${attempt.badSetting} (${attempt.reason}). See docs/slack.md for the tokens.`);
        } else this.api.log.warn({ reason: attempt.reason }, 'Cannot connect to Slack; trying again');
      };
      this.keepUp(createSocket, onAttempt).then(resolve, reject);
    });
  }

  async close(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.sockets.keys()].map((socket) => socket.disconnect()));
  }

  private isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  private async keepUp(createSocket: () => Socket, onAttempt: (attempt: Attempt) => void): Promise<void> {
    let failures = 0;
    while (!this.isStopped()) {
      const attempt = (await this.identify()) ?? (await this.connect(createSocket));
      if (this.isStopped()) return;
      onAttempt(attempt);
      if (attempt.kind === 'ok') {
        const connectedAt = performance.now();
        await attempt.ending;
        if (performance.now() - connectedAt > STABLE_MS) failures = 0;
      }
      await backOff(failures++, this.stopping.signal, MAX_BACK_OFF_MS, attempt.kind === 'retry' ? attempt.afterMs : 0);
    }
  }

  /** Gives the failure, if there is one that a connection should wait for. */
  private async identify(): Promise<Attempt | undefined> {
    const identity = await this.api.identity();
    if (identity.kind === 'ok') this.botUserId = identity.data.userId;
    else if (isBadToken(identity)) return { ...identity, badSetting: 'SLACK_BOT_TOKEN' };
    else if (identity.kind !== 'refused') return identity;
    return undefined;
  }

  private async connect(createSocket: () => Socket): Promise<Attempt> {
    if (this.isStopped()) return { kind: 'retry', reason: 'stopped' };
    const { timeoutMs } = this.api.transport;
    const earlier = [...this.sockets.keys()];
    const socket = createSocket();
    this.sockets.set(socket, false);
    socket.once('connected', () => this.sockets.set(socket, true));
    socket.once('disconnected', () => this.sockets.delete(socket));
    const ending = new Promise((resolve) => socket.once('disconnected', resolve).once('expiring', resolve));
    // The SDK would wait for ever for a greeting that does not come.
    const timer = setTimeout(() => void socket.disconnect(), timeoutMs);
    try {
      await socket.start();
      // What is already on its way over an old socket must still be acknowledged there.
      for (const old of earlier) setTimeout(() => void old.disconnect(), timeoutMs).unref();
      return { kind: 'ok', ending };
    } catch (error) {
      this.sockets.delete(socket);
      if (!(error instanceof WebAPIPlatformError)) {
        return { kind: 'retry', reason: error instanceof Error ? error.message : 'the socket closed' };
      }
      const failure = errorFailure(error.data);
      const isTokenAtFault = isBadToken(failure) || isRefusal(failure, 'missing_scope');
      return isTokenAtFault ? { ...failure, badSetting: 'SLACK_APP_TOKEN' } : failure;
    } finally {
      clearTimeout(timer);
    }
  }
}
