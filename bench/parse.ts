// Time and memory of parsing. Run: npx tsx bench/parse.ts
import { execFileSync } from 'node:child_process';
import RssParser from 'rss-parser';
import { htmlToText, readHtml } from '../src/feeds/html/index.js';
import { parseFeed } from '../src/feeds/parse/index.js';

const MEGABYTE = 1_000_000;
const PARAGRAPH =
  '<p>Größere <b>changes</b> in this release &amp; how to <a href="/upgrade?from=1&amp;to=2">upgrade</a>. ' +
  'The maintainers describe what was fixed, what remains open and whom to ask.</p>';

function item(number: number, html = PARAGRAPH.repeat(2)): string {
  return `
  <item>
    <title>Release ${number} &amp; notes</title>
    <link>https://example.org/posts/${number}</link>
    <guid isPermaLink="false">post-${number}</guid>
    <pubDate>Tue, 10 Jun 2025 04:00:00 GMT</pubDate>
    <category>Releases</category>
    <description>${html.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</description>
  </item>`;
}

function feed(items: string[]): Buffer {
  return Buffer.from(`<rss version="2.0"><channel><title>Bench</title>${items.join('')}</channel></rss>`);
}

function manyItems(count: number): Buffer {
  return feed(Array.from({ length: count }, (_, number) => item(number)));
}

function oneItem(piece: string, bytes: number): Buffer {
  const html = piece.repeat(bytes / Buffer.byteLength(piece));
  return feed([`<item><description><![CDATA[${html}]]></description></item>`]);
}

const SHAPES: Record<string, (bytes: number) => Buffer> = {
  'many items': (bytes) => manyItems(bytes / Buffer.byteLength(item(1000))),
  'one item of HTML': (bytes) => oneItem(PARAGRAPH, bytes),
  'one item of nested <div>': (bytes) => oneItem('<div>', bytes),
  'one item of a<': (bytes) => oneItem('a<', bytes),
};

/** Processor time, which other work on the machine disturbs less than it does the clock. */
async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

async function measureShape(shape: string, megabytes: number): Promise<object> {
  const body = SHAPES[shape]!(megabytes * MEGABYTE);
  const startBytes = process.memoryUsage.rss();
  let bodies: string[] = [];
  const parseMs = await cpuMs(async () => {
    const result = await parseFeed({ body, url: 'https://example.org/feed' });
    if (result.kind === 'failed') throw new Error(result.problem.code);
    bodies = result.feed.items.map(({ summaryHtml }) => summaryHtml ?? '');
  });
  const postMs = await cpuMs(() => bodies.forEach((html) => readHtml(html, 'https://example.org/', 500)));
  const textMs = await cpuMs(() => bodies.forEach((html) => htmlToText(html)));
  const addedMb = Math.round((process.resourceUsage().maxRSS * 1024 - startBytes) / MEGABYTE);
  return { shape, megabytes, parseMs, postMs, textMs, addedMb };
}

async function measureRound(reader: string): Promise<object> {
  const body = manyItems(20);
  const parser = new RssParser();
  const ms = await cpuMs(async () => {
    for (let count = 0; count < 10_000; count++) {
      if (reader === 'Feedhorn') await parseFeed({ body, url: 'https://example.org/feed' });
      else await parser.parseString(body.toString());
    }
  });
  return { '10,000 feeds of 20 items': reader, bytesEach: body.length, ms };
}

function inFreshProcess(...task: string[]): unknown {
  const script = process.argv[1]!;
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, script, ...task], { encoding: 'utf8' }));
}

const [task, megabytes] = process.argv.slice(2);
if (task) {
  console.log(JSON.stringify(await (megabytes ? measureShape(task, Number(megabytes)) : measureRound(task))));
} else {
  console.table(Object.keys(SHAPES).flatMap((shape) => ['1', '10'].map((size) => inFreshProcess(shape, size))));
  console.table(['Feedhorn', 'rss-parser'].map((reader) => inFreshProcess(reader)));
}
