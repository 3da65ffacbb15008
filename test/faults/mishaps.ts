import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Installation } from '../support/program.js';
import type { RedisServer } from '../support/services.js';
import { until } from '../support/wait.js';
import { unsharing, type Mishaps, type Scene, type Shape } from './havoc.js';

const HOUR_MS = 3_600_000;
/** More than a feed's items that are posted singly, than a short feed lists, and than half of a channel's. */
const BURST = 11;
const REDIS_REFUSES_MS = 2000;
/** A message that was stored this long before a backup may still be in doubt in it. */
const UNCONFIRMED_MS = 15_000;
const PATIENCE_MS = 90_000;

/** Gives the installation's processes a clock that can be moved. They see a move when they start or get SIGUSR2. */
export function movableClock(site: Installation) {
  const file = join(site.folder, 'clock');
  let shiftMs = 0;
  const move = (byMs: number) => {
    writeFileSync(`${file}.new`, String((shiftMs += byMs)));
    renameSync(`${file}.new`, file);
  };
  move(0);
  Object.assign(site.env, {
    NODE_OPTIONS: `--import ${new URL('./clock.js', import.meta.url).href}`,
    CLOCK_FILE: file,
  });
  return move;
}

/** After a restore, each Slack thread takes a request to read, and Slack allows 50 a minute. */
const RESTORE_PATIENCE_MS = 300_000;

/** Waits until every channel has all that is published by now, and throws if that takes too long. */
async function allShown({ newsroom, chats, stories }: Scene, patienceMs = PATIENCE_MS) {
  const due = newsroom.feeds.flatMap(({ items }) => items.map((item) => ({ ...item })));
  // The long run's news alone keeps the channels at the platforms' limits.
  newsroom.isResting = true;
  await until(() => due.every(chats.isShown) && stories?.isShown() !== false, 'the items so far', patienceMs).finally(
    () => (newsroom.isResting = false),
  );
}

async function allServed({ newsroom }: Scene) {
  const due = newsroom.feeds.map((feed) => ({ feed, version: feed.version }));
  await until(() => due.every(({ feed, version }) => feed.servedVersion >= version), 'a poll', PATIENCE_MS);
}

function addEveryKind({ newsroom, chats, stories }: Scene) {
  stories?.advance();
  newsroom.addIncidents(1);
  for (const feed of newsroom.feeds) {
    feed.revise(chats.isShown);
    feed.addAlert(chats.isShown);
    feed.add(feed.isShort ? 2 * BURST : 1, feed.index === 1 ? 'urgent' : 'story');
  }
}

/** What feeds and platforms do to any installation. */
export function worldMishaps(scene: Scene): Mishaps {
  const { newsroom, chats } = scene;
  return {
    // It comes first, while the old items are still among the newest.
    async 'news of every kind'() {
      for (const feed of newsroom.feeds) feed.revise((item) => item.kind === 'old' && chats.isShown(item));
      addEveryKind(scene);
      await allShown(scene);
      for (const feed of newsroom.feeds) feed.addAlert(chats.isShown);
    },
    async 'footer added'() {
      for (const feed of newsroom.feeds) feed.addFooter();
      await allServed(scene);
    },
    async 'edits limited'() {
      // An edit waits for all posts.
      await allShown(scene);
      chats.editsRefused = new Set();
      for (const feed of newsroom.feeds) feed.revise(chats.isShown);
      try {
        await until(() => chats.editsRefused!.size === chats.simulators.length, 'an edit', PATIENCE_MS);
        newsroom.addToEveryFeed();
        // A story is not shown without its edits.
        await allShown({ ...scene, stories: undefined });
      } finally {
        chats.editsRefused = undefined;
      }
    },
    // The first bursts become lists, which are refused, so that both feeds' next ones wait behind them.
    async 'backlog across feeds'() {
      chats.refusesPosts = true;
      try {
        for (let burst = 0; burst < 2; burst++) {
          newsroom.addToEveryFeed(BURST);
          await allServed(scene);
        }
        await sleep(200);
      } finally {
        chats.refusesPosts = false;
      }
    },
    async 'all hosts down'() {
      Object.assign(newsroom, { isDown: true, turnedAway: [] });
      newsroom.addToEveryFeed();
      const hasFailed = () => newsroom.feeds.every((feed) => newsroom.turnedAway.includes(feed));
      await until(hasFailed, 'failed polls', PATIENCE_MS)
        .then(() => sleep(200))
        .finally(() => (newsroom.isDown = false));
      await allServed(scene);
    },
  };
}

export function redisMishaps(scene: Scene, redis: RedisServer, spells: Pick<Shape, 'recoveredAt' | 'unshared'>) {
  const refusing = (begin: () => Promise<unknown>, end: () => Promise<unknown>) =>
    unsharing(spells, async () => {
      await begin();
      scene.newsroom.addToEveryFeed();
      await sleep(REDIS_REFUSES_MS);
      await end();
      spells.recoveredAt.push(Date.now());
    }).then(() => allServed(scene));
  const limitMemory = (bytes: number) => () => redis.call('config', 'set', 'maxmemory', bytes);
  return {
    'Redis full': () => refusing(limitMemory(1), limitMemory(0)),
    async 'Redis read-only'() {
      const primary = createServer((socket) => socket.destroy());
      await once(primary.listen(0, '127.0.0.1'), 'listening');
      await refusing(
        () => redis.call('replicaof', '127.0.0.1', (primary.address() as AddressInfo).port),
        () => redis.call('replicaof', 'no', 'one'),
      ).finally(() => primary.close());
    },
  };
}

/** What happens to the clock and the database. */
export function machineMishaps(scene: Scene, { members, databaseUrl }: Shape): Mishaps {
  const { site, newsroom, chats, moveClock } = scene;
  const [only] = members.length === 1 ? members : [];

  async function whileDown(signal: NodeJS.Signals, work: () => unknown) {
    await Promise.all(members.map((member) => member.stop(signal)));
    try {
      await work();
    } finally {
      for (const member of members) member.start();
      await Promise.all(members.map(({ program }) => program.ready()));
    }
  }

  /** Workers' clocks must agree, so theirs move only while they are stopped. */
  async function jump(byMs: number) {
    if (!only) return whileDown('SIGTERM', () => moveClock(byMs));
    moveClock(byMs);
    only.signal('SIGUSR2');
  }

  async function shell(...args: string[]) {
    const { code, stderr } = await site.shell(args, databaseUrl === undefined ? {} : { DATABASE_URL: databaseUrl });
    if (code !== 0) throw new Error(`feedhorn ${args[0]} failed: ${stderr}`);
  }

  async function clockAhead() {
    await jump(9 * HOUR_MS);
    newsroom.addToEveryFeed(2);
    await allShown(scene).finally(() => jump(-9 * HOUR_MS));
    newsroom.addToEveryFeed();
    await allShown(scene);
  }

  return {
    ...(only && { 'clock 9 hours ahead': clockAhead }),
    // The server goes on lying to the end of the run.
    async '304 for a day'() {
      const feed = newsroom.feeds.find(({ lies, isShort }) => !lies && !isShort);
      if (!feed) return;
      const before = newsroom.wrong304s;
      feed.lies = true;
      feed.add();
      await until(() => newsroom.wrong304s > before, 'a conditional request', PATIENCE_MS);
      await jump(24 * HOUR_MS);
      await allServed(scene);
    },
    async 'backup restored'() {
      const file = join(site.folder, 'backup');
      const unconfirmedFrom = Date.now() - UNCONFIRMED_MS;
      scene.stories?.noteBackup(unconfirmedFrom);
      await (databaseUrl === undefined
        ? shell('backup', file)
        : promisify(execFile)('pg_dump', ['--format=custom', `--file=${file}`, databaseUrl]));
      addEveryKind(scene);
      await allShown(scene);
      await whileDown('SIGKILL', async () => {
        await shell('restore', file);
        chats.forgetListsSince(unconfirmedFrom);
        scene.stories?.noteRestore();
        addEveryKind(scene);
      });
      await allShown(scene, RESTORE_PATIENCE_MS);
    },
  };
}
