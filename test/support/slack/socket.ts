import { randomUUID } from 'node:crypto';
import type { Server } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { MANIFEST, TEAM_ID, type Workspace } from './workspace.js';

const ACKNOWLEDGE_MS = 3000;
const PING_MS = 5000;
const REFRESH_MS = 10_000;

/** Slack's end of Socket Mode. */
export class SocketMode {
  /** How many connections were ever made. */
  connections = 0;
  private readonly server: WebSocketServer;
  private readonly pings: NodeJS.Timeout;
  private readonly unacknowledged = new Map<string, (answer: any) => void>();

  constructor(
    private readonly slack: Workspace,
    http: Server,
  ) {
    this.server = new WebSocketServer({ server: http, verifyClient: () => !slack.outage });
    this.server.on('connection', (socket) => {
      this.connections += 1;
      socket.on('error', () => socket.terminate());
      socket.on('message', (data) => {
        const { envelope_id: id, payload } = JSON.parse(String(data));
        this.unacknowledged.get(id)?.(payload);
      });
      socket.send(JSON.stringify({ type: 'hello', num_connections: this.server.clients.size }));
    });
    this.pings = setInterval(() => this.server.clients.forEach((socket) => socket.ping()), PING_MS).unref();
  }

  get openCount() {
    return this.server.clients.size;
  }

  newest(): WebSocket | undefined {
    return [...this.server.clients].findLast((socket) => socket.readyState === socket.OPEN);
  }

  /** Resolves with the time that the acknowledgement took. */
  send(type: string, payload: object, onAnswer?: (answer: any) => void) {
    const id = randomUUID();
    const sentAt = Date.now();
    return new Promise<number>((resolve, reject) => {
      const socket = this.newest();
      if (!socket) throw new Error('The bot is not connected to the Slack simulator');
      const timer = setTimeout(() => {
        this.unacknowledged.delete(id);
        if (socket.readyState === socket.OPEN) this.slack.violations.push(`${type} not acknowledged within 3 s`);
        reject(new Error(`The bot did not acknowledge ${type} within 3 s`));
      }, ACKNOWLEDGE_MS).unref();
      this.unacknowledged.set(id, (answer) => {
        onAnswer?.(answer);
        clearTimeout(timer);
        this.unacknowledged.delete(id);
        resolve(Date.now() - sentAt);
      });
      socket.send(JSON.stringify({ envelope_id: id, type, payload, accepts_response_payload: type !== 'events_api' }));
    });
  }

  /** An event is lost if the manifest does not ask for it, or if the bot is away. */
  emit(event: any) {
    if (!MANIFEST.settings.event_subscriptions.bot_events.includes(event.type)) return;
    this.send('events_api', { type: 'event_callback', team_id: TEAM_ID, event }).catch(() => undefined);
  }

  /** `refresh` warns and closes ten seconds later, as Slack does every few hours. */
  disconnect(how: 'drop' | 'refresh' = 'drop') {
    for (const socket of this.server.clients) {
      if (how === 'drop') socket.terminate();
      else {
        for (const reason of ['warning', 'refresh_requested'])
          socket.send(JSON.stringify({ type: 'disconnect', reason }));
        setTimeout(() => socket.close(), REFRESH_MS).unref();
      }
    }
  }

  stop() {
    clearInterval(this.pings);
    this.disconnect();
    this.server.close();
  }
}
