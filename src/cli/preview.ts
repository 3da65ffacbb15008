import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { reasonOf } from '../core/fault.js';
import type { ParsedFeed } from '../core/feed.js';
import type { FeedProblem, FoundFeed } from '../core/fetch.js';
import { maskUrl } from '../core/secrets.js';
import { oneLine, printable } from '../core/text.js';
import { readAddress } from '../feeds/address.js';
import type { Fetcher } from '../feeds/fetcher.js';
import { MAX_BODY_BYTES, TOO_LARGE } from '../feeds/limits.js';
import { parseFeed } from '../feeds/parse/index.js';
import { en } from '../locales/en.js';
import { jsonLine, readableText, viewFeed } from './preview-format.js';

type Reading = { feed: ParsedFeed; found?: FoundFeed } | { error: string };

const PATH = /^(?:\.{0,2}[/\\]|~|[a-z]:[/\\])|^[^:]*\.(?:xml|rss|atom|rdf|json|opml|html?|txt)$/i;

/** Shows what each source holds, and returns the exit code: 1 if any could not be read. */
export async function preview(sources: string[], options: { json: boolean }, fetcher: Fetcher): Promise<number> {
  let exitCode = 0;
  for (const source of sources) {
    const reading = await readSource(source, fetcher);
    if ('error' in reading) {
      exitCode = 1;
      if (options.json) await write(process.stdout, jsonLine({ source, error: reading.error }));
      else await write(process.stderr, `${oneLine(printable(`${maskUrl(source)}: ${reading.error}`))}\n`);
    } else {
      const view = viewFeed(reading.feed, reading.found);
      await write(process.stdout, options.json ? jsonLine({ source, ...view }) : readableText(maskUrl(source), view));
    }
  }
  return exitCode;
}

async function readSource(source: string, fetcher: Fetcher): Promise<Reading> {
  const entry = await stat(source).catch(() => undefined);
  if (entry?.isDirectory()) return { error: 'That is a folder. Name the feed files inside it.' };
  if (entry) return readFile(source);
  const address = readAddress(source);
  if (address.kind === 'failed' && PATH.test(source)) {
    return { error: 'There is no such file. Check the path, or give a URL.' };
  }
  if (address.kind === 'failed') return worded(address.problem);
  const found = await fetcher.find(address.url);
  return found.kind === 'failed' ? worded(found.problem) : { feed: found.document.feed, found };
}

async function readFile(path: string): Promise<Reading> {
  let body: Buffer;
  try {
    // A pipe has no size to check beforehand, so reading stops one byte past the limit.
    body = await buffer(createReadStream(path, { end: MAX_BODY_BYTES }));
  } catch (error) {
    return { error: `The file can't be read: ${reasonOf(error)}` };
  }
  if (body.length > MAX_BODY_BYTES) return worded(TOO_LARGE);
  const result = await parseFeed({ body });
  return result.kind === 'failed' ? worded(result.problem) : { feed: result.feed };
}

function worded(problem: FeedProblem): Reading {
  return { error: en.problem(problem) };
}

/** Waits until the text is handed over, so that exiting cannot cut a pipe's output short. */
function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  return new Promise((resolve) => stream.write(text, () => resolve()));
}
