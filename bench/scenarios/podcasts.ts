import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { document, etagOf, linkOf, LONG } from '../support/feeds.js';
import { measuredInstallation, type Usage } from '../support/measure.js';
import { judge, note, seconds, type Bench } from '../support/report.js';

const PODCAST_BYTES = 5_000_000;
const EPISODES = Math.round(PODCAST_BYTES / (document('show', 0, LONG, 100).length / 100));

/** Each podcast has a host of its own. A third give their length, a third are chunked, and a third compressed. */
async function measure(bench: Bench, count: number): Promise<void> {
  const editions = [0, 1].map((edition) => document('show', edition, LONG, EPISODES));
  const compressed = editions.map((body) => gzipSync(body));
  let edition = 0;
  const servers = Array.from({ length: count }, (_, index) =>
    createServer((request, response) => {
      const etag = etagOf(index, edition);
      const body = editions[edition]!;
      if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
      else if (index % 3 === 0) response.writeHead(200, { etag, 'content-length': body.length }).end(body);
      else if (index % 3 === 1) response.writeHead(200, { etag }).end(body);
      else response.writeHead(200, { etag, 'content-encoding': 'gzip' }).end(compressed[edition]);
    }).listen(0, '127.0.0.1'),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const home = measuredInstallation();
  bench.defer(() => Promise.all([home.remove(), ...servers.map((server) => server.close())]));

  async function run(label: string, args: string[], input?: string): Promise<string> {
    const { code, stdout, stderr } = await home.shell(args, {}, input);
    assert.equal(code, 0, stderr + stdout.slice(-1000));
    const usage: Usage = JSON.parse(/^usage (.*)$/m.exec(stderr)![1]!);
    judge(`${count} podcasts, ${label}: peak memory`, usage.peakMb, ' MB', 'at most', 500);
    note(`${count} podcasts, ${label}: processor`, seconds(usage.cpuMs));
    return stdout;
  }

  const urls = servers.map((server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/feed`);
  assert.equal((await run('import', ['import', '-'], urls.join('\n'))).match(/^✅/gm)?.length, count);
  edition = 1;
  await new Promise((due) => setTimeout(due, 1000));
  assert.ok((await run('all changed', ['run', '--once'])).includes(linkOf('show', 1)));
}

export async function podcasts(bench: Bench): Promise<void> {
  for (const count of [15, 150]) await measure(bench, count);
}
