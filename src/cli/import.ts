import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { setFlagsFromString } from 'node:v8';
import { openApp } from '../app.js';
import type { Config } from '../config.js';
import { inBatches } from '../core/batches.js';
import { Fault, reasonOf } from '../core/fault.js';
import type { Log } from '../core/log.js';
import { maskUrl } from '../core/secrets.js';
import { printable, spansText } from '../core/text.js';
import { SECOND_MS } from '../core/time.js';
import { readAddress } from '../feeds/address.js';
import { MAX_BODY_BYTES, MAX_BODY_MEGABYTES } from '../feeds/limits.js';
import type { ListedFeed } from '../feeds/opml.js';
import { decodeText } from '../feeds/parse/decode.js';
import { en } from '../locales/en.js';
import { importLine, importSummary } from '../messages/import-report.js';
import { importFeeds, readFeedList } from '../relay/imports.js';
import { operatorScope } from '../relay/scope.js';
import { readChannel } from './channel-argument.js';

const PROGRESS_EVERY_MS = 2 * SECOND_MS;
const LONG_LIST_FEEDS = 25_000;

async function readBytes(file: string): Promise<Uint8Array> {
  if (file === '-') return buffer(process.stdin);
  if ((await stat(file)).size > MAX_BODY_BYTES)
    throw new Error(`it is larger than the limit of ${MAX_BODY_MEGABYTES} MB`);
  return readFile(file);
}

function print(lines: string[]): void {
  process.stdout.write(printable(`${lines.join('\n')}\n`));
}

function dryRun(feeds: ListedFeed[]): number {
  const addresses = feeds.map(({ url }) => readAddress(url));
  const lines = feeds.map(({ url, title }, index) => {
    const address = addresses[index];
    const shown =
      address?.kind === 'failed' ? `❌ ${maskUrl(url)}: ${en.problem(address.problem)}` : maskUrl(address?.url ?? url);
    return title ? `${shown}\t${title}` : shown;
  });
  const usable = addresses.filter(({ kind }) => kind === 'address').length;
  print([...lines, `Would import ${usable} ${usable === 1 ? 'feed' : 'feeds'}. Nothing was fetched or stored.`]);
  return usable === feeds.length ? 0 : 1;
}

export async function importFile(
  file: string,
  options: { channel?: string; dryRun?: boolean },
  config: Config,
  log: Log,
): Promise<number> {
  const channel = readChannel(options.channel);
  const bytes = await readBytes(file).catch((error: unknown) => {
    throw new Fault(`Cannot read ${file}: ${reasonOf(error)}`);
  });
  const text = decodeText(bytes);
  if (typeof text !== 'string') throw new Fault(`Cannot read ${file}: ${en.problem(text.problem)}`);
  const { feeds, isCutOff } = readFeedList(text);
  if (feeds.length === 0) throw new Fault(`${file} has no feed addresses in it. It should be OPML, or a list of URLs.`);
  if (isCutOff) process.stderr.write(`${spansText(en.import.cutOff)}\n`);
  if (options.dryRun) return dryRun(feeds) || Number(isCutOff);

  // A long import never pauses, and V8 would let garbage pile up to several times the size of its list.
  if (feeds.length > LONG_LIST_FEEDS) setFlagsFromString('--heap-growing-percent=50');
  const app = await openApp(config, log);
  let done = 0;
  const progress = setInterval(
    () => process.stderr.write(`${en.import.progress(done, feeds.length)}\n`),
    PROGRESS_EVERY_MS,
  );
  try {
    const results = await importFeeds({ feeds, onResult: (count) => (done = count) }, operatorScope(channel, app));
    await inBatches(results, (batch) => print(batch.map((result) => spansText(importLine(result, en)))));
    print([spansText(importSummary(results, en))]);
    return isCutOff || results.some(({ kind }) => kind === 'failed') ? 1 : 0;
  } finally {
    clearInterval(progress);
    await app.stop();
  }
}
