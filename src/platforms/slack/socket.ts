import type { App, ReceiverEvent } from '@slack/bolt';
import { SocketModeClient } from '@slack/socket-mode';
import type { Api } from './api.js';
import { sdkLogger } from './sdk-log.js';

function isRefreshNotice(data: string | ArrayBuffer): boolean {
  try {
    const { type, reason } = JSON.parse(data as string) as { type?: string; reason?: string };
    return type === 'disconnect' && (reason === 'warning' || reason === 'refresh_requested');
  } catch {
    return false;
  }
}

/**
 * One Socket Mode connection, which hands what it receives to Bolt. The SDK's own reconnecting is off, because a
 * network error in it ends as an unhandled rejection. It would then close at Slack's first warning, so this stays open
 * and emits `expiring`.
 */
export class Socket extends SocketModeClient {
  constructor(api: Api, app: App) {
    super({
      appToken: api.settings.appToken,
      logger: sdkLogger(api.log),
      autoReconnectEnabled: false,
      // Only with its own dispatcher can the SDK destroy a dead socket, so it keeps that where it can.
      dispatcher: (api.transport.proxyFor(api.url) ?? api.settings.extraCa) ? api.transport.dispatcher : undefined,
      clientOptions: api.clientOptions(),
    });
    this.on('slack_event', ({ body, ack }: ReceiverEvent) => {
      app.processEvent({ body, ack }).catch((err: unknown) => {
        api.log.error({ err }, 'Could not handle a request from Slack');
      });
    });
  }

  protected override async onWebSocketMessage(
    ...parts: Parameters<SocketModeClient['onWebSocketMessage']>
  ): Promise<void> {
    if (isRefreshNotice(parts[0])) this.emit('expiring');
    else await super.onWebSocketMessage(...parts);
  }
}
