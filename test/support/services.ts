import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { until } from './wait.js';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

function folderOf(programs: string[], folders: string[] = []) {
  const path = (process.env.PATH ?? '').split(delimiter);
  return [...folders, ...path].find((folder) => programs.every((program) => existsSync(join(folder, program))));
}

const debianFolders = existsSync(DEBIAN_POSTGRES)
  ? readdirSync(DEBIAN_POSTGRES).map((version) => join(DEBIAN_POSTGRES, version, 'bin'))
  : [];
const FOLDERS = { redis: folderOf(['redis-server']), postgres: folderOf(['initdb', 'postgres'], debianFolders) };

/** Whether the servers are installed. It says so when they are not, and with REQUIRE_SERVICES that is an error. */
export function hasServices(...names: (keyof typeof FOLDERS)[]) {
  const missing = names.filter((name) => !FOLDERS[name]);
  if (missing.length === 0) return true;
  const text = `${missing.join(' and ')} not installed (Debian: apt-get install redis-server postgresql)`;
  if (process.env.REQUIRE_SERVICES) throw new Error(`Tests may not be skipped, but ${text}`);
  process.stderr.write(`SKIPPING tests: ${text}\n`);
  return false;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function server(
  command: string,
  args: string[],
  options: SpawnOptions,
  signal: NodeJS.Signals,
  answers: () => Promise<unknown>,
) {
  let child: ChildProcess | undefined;
  return {
    async up() {
      child = spawn(command, args, { ...options, stdio: 'ignore' });
      await until(
        () =>
          answers().then(
            () => true,
            () => false,
          ),
        `${command} to answer`,
      );
    },
    /** Stops it as abruptly as a crash would. */
    async down() {
      if (child?.exitCode === null && child.kill(signal)) await once(child, 'exit');
      child = undefined;
    },
  };
}

export async function startRedis() {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const call = async (command: string) => {
    const client = new Redis(url, { lazyConnect: true, retryStrategy: null }).on('error', () => undefined);
    await client.connect();
    await client.call(command).finally(() => client.disconnect());
  };
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--save', ''];
  const { up, down } = server(join(FOLDERS.redis!, 'redis-server'), args, { cwd: tmpdir() }, 'SIGKILL', () =>
    call('ping'),
  );
  await up();
  return { url, up, down, wipe: () => call('flushall'), stop: down };
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'feedhorn-postgres-'));
  const options: SpawnOptions = { cwd: folder };
  // PostgreSQL refuses to run as root.
  if (process.getuid?.() === 0) {
    [options.uid, options.gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
    chownSync(folder, options.uid!, options.gid!);
  }
  const initArgs = ['-D', folder, '-U', 'feedhorn', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  execFileSync(join(FOLDERS.postgres!, 'initdb'), initArgs, { ...options, stdio: 'pipe' });

  const port = await freePort();
  const urlOf = (name: string) => `postgres://feedhorn@127.0.0.1:${port}/${name}`;
  const query = async (text: string, url = urlOf('postgres')) => {
    const client = new pg.Client(url).on('error', () => undefined);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  };
  const args = ['-D', folder, '-p', String(port), '-h', '127.0.0.1', '-k', ''];
  const { up, down } = server(join(FOLDERS.postgres!, 'postgres'), args, options, 'SIGQUIT', () => query('select 1'));
  await up();
  let databases = 0;
  return {
    up,
    down,
    query,
    /** Returns the URL of a new, empty database. */
    async createDatabase() {
      const name = `feedhorn${++databases}`;
      await query(`create database ${name}`);
      return urlOf(name);
    },
    async stop() {
      await down();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type RedisServer = Awaited<ReturnType<typeof startRedis>>;
export type PostgresServer = Awaited<ReturnType<typeof startPostgres>>;
