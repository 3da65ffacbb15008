import type { SocketModeReceiver } from '@slack/bolt';
import { WebAPIPlatformError } from '@slack/web-api';
import { SECOND_MS } from '../../core/time.js';
import { backOff } from '../transport.js';
import type { Api } from './api.js';
import { errorFailure, isBadToken, isRefusal, type Failure } from './outcome.js';

const MAX_BACK_OFF_MS = 30 * SECOND_MS;
/** A connection that lasted this long was sound, and is replaced at once. */
const STABLE_MS = 10 * SECOND_MS;

type Socket = SocketModeReceiver['client'];
/** `closed` resolves when the connection ends. */
type Attempt = { kind: 'ok'; closed: Promise<unknown> } | (Failure & { badSetting?: string });

/**
 * Keeps the Socket Mode connection up. The SDK's own reconnecting is off, because a network error in it ends as an
 * unhandled rejection.
 */
export class Connection {
  botUserId: string | undefined;
  isUp = false;
  private socket: Socket | undefined;
  private readonly stopping = new AbortController();

  constructor(private readonly api: Api) {}

  /** Resolves once connected or stopped, and rejects if Slack refuses a token before that. */
  async open(socket: Socket): Promise<void> {
    this.socket = socket;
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
      this.keepUp(socket, onAttempt).then(resolve, reject);
    });
  }

  async close(): Promise<void> {
    this.stopping.abort();
    await this.socket?.disconnect();
  }

  private isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  private async keepUp(socket: Socket, onAttempt: (attempt: Attempt) => void): Promise<void> {
    let failures = 0;
    while (!this.isStopped()) {
      const attempt = await this.connect(socket);
      if (this.isStopped()) return;
      onAttempt(attempt);
      if (attempt.kind === 'ok') {
        const connectedAt = Date.now();
        this.isUp = true;
        await attempt.closed;
        this.isUp = false;
        if (Date.now() - connectedAt > STABLE_MS) failures = 0;
      }
      await backOff(failures++, this.stopping.signal, MAX_BACK_OFF_MS, attempt.kind === 'retry' ? attempt.afterMs : 0);
    }
  }

  private async connect(socket: Socket): Promise<Attempt> {
    if (!this.botUserId) {
      const identity = await this.api.call((client) => client.auth.test());
      if (identity.kind === 'ok') this.botUserId = identity.data.user_id;
      else if (isBadToken(identity)) return { ...identity, badSetting: 'SLACK_BOT_TOKEN' };
      else if (identity.kind !== 'refused') return identity;
    }
    if (this.isStopped()) return { kind: 'retry', reason: 'stopped' };

    socket.removeAllListeners('disconnected');
    const closed = new Promise((resolve) => socket.once('disconnected', resolve));
    // The SDK would wait for ever for a greeting that does not come.
    const timer = setTimeout(() => void socket.disconnect(), this.api.transport.timeoutMs);
    try {
      await socket.start();
      return { kind: 'ok', closed };
    } catch (error) {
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
