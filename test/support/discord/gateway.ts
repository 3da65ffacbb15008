import type { Server } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Guild, World } from './world.js';

interface Session {
  socket: WebSocket;
  shard: number;
  sequence: number;
}

interface GatewayOptions {
  url: string;
  shards: number;
  isUp(): boolean;
  accepts(token: string): boolean;
}

/** Discord's gateway. It resumes no session, so a bot that reconnects identifies again. */
export class Gateway {
  readonly url: string;
  readonly shards: number;
  /** The payload of every identify. */
  readonly identifies: any[] = [];
  private readonly sessions = new Set<Session>();
  private readonly sockets: WebSocketServer;

  constructor(
    server: Server,
    private readonly world: World,
    private readonly options: GatewayOptions,
  ) {
    ({ url: this.url, shards: this.shards } = options);
    this.sockets = new WebSocketServer({ server, verifyClient: (_, answer) => answer(options.isUp(), 503) });
    this.sockets.on('connection', (socket) => {
      const send = (packet: object) => socket.send(JSON.stringify(packet));
      socket.on('error', () => socket.terminate());
      socket.on('message', (data) => {
        const { op, d } = JSON.parse(String(data));
        if (op === 1) send({ op: 11 });
        if (op === 2) this.identify(socket, d);
        if (op === 6) send({ op: 9, d: false });
      });
      send({ op: 10, d: { heartbeat_interval: 41_250 } });
    });
  }

  isReady() {
    return new Set([...this.sessions].map(({ shard }) => shard)).size === this.shards;
  }

  dispatch(guild: Guild, name: string, data: object) {
    for (const session of this.sessions) if (session.shard === this.shardOf(guild)) this.send(session, name, data);
  }

  /** Without a close code, the connections just break. */
  disconnect(code?: number) {
    this.sessions.clear();
    for (const socket of this.sockets.clients) {
      if (code) socket.close(code);
      else socket.terminate();
    }
  }

  private shardOf(guild: Guild) {
    return Number((BigInt(guild.id) >> 22n) % BigInt(this.shards));
  }

  private send(session: Session, name: string, data: object) {
    session.socket.send(JSON.stringify({ op: 0, t: name, s: ++session.sequence, d: data }));
  }

  private identify(socket: WebSocket, payload: any) {
    const { world } = this;
    const [shard, count] = payload.shard ?? [0, 1];
    this.identifies.push(payload);
    if (!this.options.accepts(payload.token)) return socket.close(4004);
    if (count !== this.shards) return socket.close(4011);
    const session = { socket, shard, sequence: 0 };
    this.sessions.add(session);
    socket.on('close', () => this.sessions.delete(session));
    const guilds = [...world.guilds.values()].filter((guild) => !guild.removed && this.shardOf(guild) === shard);
    this.send(session, 'READY', {
      ...{ v: 10, session_id: world.nextId(), resume_gateway_url: this.url, shard: [shard, count] },
      user: world.userJson(world.bot),
      application: { id: world.bot.id, flags: 0 },
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    });
    for (const guild of guilds) this.send(session, 'GUILD_CREATE', world.guildJson(guild));
  }
}
