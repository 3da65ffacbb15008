import type { Server } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Guild, World } from './world.js';

interface Session {
  /** Absent while the session waits to be resumed. */
  socket?: WebSocket;
  shard: number;
  /** Every packet so far. One's sequence number is its position, from 1. */
  packets: string[];
}

interface GatewayOptions {
  url: string;
  shards: number;
  isUp(): boolean;
  accepts(token: string): boolean;
}

/** Discord's gateway. A session outlives its connection, and replays what was missed when it is resumed. */
export class Gateway {
  url: string;
  /** Where a new session is told to resume. */
  resumeUrl: string;
  /** Closes every connection with this code, once it has identified or resumed. */
  closesWith?: number;
  resumes = 0;
  readonly shards: number;
  /** The payload of every identify. */
  readonly identifies: any[] = [];
  private readonly sessions = new Map<string, Session>();
  private readonly sockets: WebSocketServer;

  constructor(
    server: Server,
    private readonly world: World,
    private readonly options: GatewayOptions,
  ) {
    ({ url: this.url, shards: this.shards } = options);
    this.resumeUrl = this.url;
    this.sockets = new WebSocketServer({ server, verifyClient: (_, answer) => answer(options.isUp(), 503) });
    this.sockets.on('connection', (socket) => {
      const send = (packet: object) => socket.send(JSON.stringify(packet));
      socket.on('error', () => socket.terminate());
      socket.on('message', (data) => {
        const { op, d } = JSON.parse(String(data));
        if (op === 1) send({ op: 11 });
        if (op === 2) this.identify(socket, d);
        if (op === 6) this.resume(socket, d);
        if (op !== 1 && this.closesWith) socket.close(this.closesWith);
      });
      send({ op: 10, d: { heartbeat_interval: 41_250 } });
    });
  }

  isReady() {
    const connected = [...this.sessions.values()].filter(({ socket }) => socket);
    return new Set(connected.map(({ shard }) => shard)).size === this.shards;
  }

  dispatch(guild: Guild, name: string, data: object) {
    for (const session of this.sessions.values())
      if (session.shard === this.shardOf(guild)) this.send(session, name, data);
  }

  /** Ends the connections and their sessions. */
  disconnect(code?: number) {
    this.sessions.clear();
    this.interrupt(code);
  }

  /** Ends the connections, and keeps their sessions. Without a close code, they just break. */
  interrupt(code?: number) {
    for (const session of this.sessions.values()) session.socket = undefined;
    for (const socket of this.sockets.clients) {
      if (code) socket.close(code);
      else socket.terminate();
    }
  }

  private shardOf(guild: Guild) {
    return Number((BigInt(guild.id) >> 22n) % BigInt(this.shards));
  }

  private send(session: Session, name: string, data: object) {
    const packet = JSON.stringify({ op: 0, t: name, s: session.packets.length + 1, d: data });
    session.packets.push(packet);
    session.socket?.send(packet);
  }

  private attach(id: string, session: Session, socket: WebSocket) {
    this.sessions.set(id, Object.assign(session, { socket }));
    socket.on('close', (code) => {
      if (session.socket !== socket) return;
      session.socket = undefined;
      if (code === 1000 || code === 1001) this.sessions.delete(id);
    });
  }

  private resume(socket: WebSocket, { token, session_id: id, seq }: any) {
    const session = this.sessions.get(id);
    if (!session || !this.options.accepts(token)) return socket.send(JSON.stringify({ op: 9, d: false }));
    this.resumes++;
    this.attach(id, session, socket);
    for (const packet of session.packets.slice(seq)) socket.send(packet);
    this.send(session, 'RESUMED', {});
  }

  private identify(socket: WebSocket, payload: any) {
    const { world } = this;
    const [shard, count] = payload.shard ?? [0, 1];
    this.identifies.push(payload);
    if (!this.options.accepts(payload.token)) return socket.close(4004);
    if (count !== this.shards) return socket.close(4011);
    const [id, session] = [world.nextId(), { shard, packets: [] }];
    this.attach(id, session, socket);
    const guilds = [...world.guilds.values()].filter((guild) => !guild.removed && this.shardOf(guild) === shard);
    this.send(session, 'READY', {
      ...{ v: 10, session_id: id, resume_gateway_url: this.resumeUrl, shard: [shard, count] },
      user: world.userJson(world.bot),
      application: { id: world.bot.id, flags: 0 },
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    });
    for (const guild of guilds) this.send(session, 'GUILD_CREATE', world.guildJson(guild));
  }
}
