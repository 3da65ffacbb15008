// Checks the built program against folders of feeds with expected values; scripts/README.md describes them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { checkHistories, checkUpgrade } from './feeds-over-time.js';

interface Expectation {
  contentType?: string;
  path?: string;
  value?: unknown;
  title?: string;
  itemCount?: number;
  items?: Record<string, unknown>[];
}

type Expectations = Record<string, Expectation>;
type Output = Record<string, unknown>;

const PROGRAM = fileURLToPath(new URL('../dist/src/main.js', import.meta.url));
const FILES_PER_RUN = 200;

function expectedValues({ path, value, title, itemCount, items = [] }: Expectation): [string, unknown][] {
  if (path !== undefined) return [[path, value]];
  const values: [string, unknown][] = [
    ['title', title],
    ['items.length', itemCount],
  ];
  for (const [index, item] of items.entries()) {
    for (const [name, field] of Object.entries(item)) values.push([`items[${index}].${name}`, field]);
  }
  return values.filter(([, expected]) => expected !== undefined);
}

function valueAt(output: Output, path: string): unknown {
  return (path.match(/[^.[\]]+/g) ?? []).reduce<unknown>((value, key) => (value as Output | undefined)?.[key], output);
}

/** Dates compare as instants, links as URLs, and text with its white space collapsed. */
function comparable(path: string, value: unknown): string {
  const written = typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
  if (/(?:published|updated)$/.test(path)) return new Date(written).toJSON() ?? written;
  if (/(?:link|url|comments|image)$/.test(path)) return URL.parse(written)?.href ?? written;
  return written.replace(/\s+/g, ' ').trim();
}

function findMisses(expectation: Expectation, output: Output | undefined): string[] {
  if (!output) return ['the program printed nothing for it'];
  if (output.error) return [String(output.error)];
  return expectedValues(expectation)
    .filter(([path, expected]) => comparable(path, valueAt(output, path)) !== comparable(path, expected))
    .map(([path, expected]) => `${path} is ${JSON.stringify(valueAt(output, path))}, not ${JSON.stringify(expected)}`);
}

async function serve(folder: string, expectations: Expectations): Promise<Server> {
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url?.slice(1) ?? '');
    const expectation = Object.hasOwn(expectations, name) ? expectations[name] : undefined;
    if (!expectation) return void response.writeHead(404).end();
    readFile(join(folder, name)).then(
      (body) => response.writeHead(200, { 'content-type': expectation.contentType ?? 'application/xml' }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function preview(urls: string[]): Promise<Output[]> {
  const child = spawn(process.execPath, [PROGRAM, 'preview', '--json', ...urls], {
    env: { ...process.env, ALLOWED_PRIVATE_HOSTS: '127.0.0.1', NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const lines = (await text(child.stdout)).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Output);
}

/** Prints each miss and the count, and returns whether every file was read as expected. */
async function checkFolder(folder: string): Promise<boolean> {
  const expectations = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Expectations;
  const server = await serve(folder, expectations);
  const { port } = server.address() as AddressInfo;
  const urlOf = (name: string): string => `http://127.0.0.1:${port}/${encodeURIComponent(name)}`;
  const urls = Object.keys(expectations).map(urlOf);
  const outputs = new Map<unknown, Output>();
  for (let start = 0; start < urls.length; start += FILES_PER_RUN) {
    for (const output of await preview(urls.slice(start, start + FILES_PER_RUN))) outputs.set(output.source, output);
  }
  server.close();
  let passed = 0;
  for (const [name, expectation] of Object.entries(expectations)) {
    const misses = findMisses(expectation, outputs.get(urlOf(name)));
    for (const miss of misses) console.log(`MISS ${name}: ${miss}`);
    if (misses.length === 0) passed++;
  }
  console.log(`${folder}: ${passed} of ${urls.length}`);
  return passed === urls.length;
}

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

const root = process.argv[2] ?? stop('Usage: npx tsx scripts/check-feeds.ts <folder>');
if (!existsSync(root)) stop(`There is no folder ${root}.`);
if (!existsSync(PROGRAM)) stop('The program is not built. Run `npm run build` first.');
const folders = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((path) => basename(path) === 'expected.json')
  .map((path) => join(root, dirname(path)));
if (folders.length === 0) stop(`There is no expected.json in ${root} or its subfolders.`);
for (const folder of folders.sort()) if (!(await checkFolder(folder))) process.exitCode = 1;
const [histories, database] = [join(root, 'histories.json'), join(root, 'format-1.db')];
if (existsSync(histories) && !(await checkHistories(histories))) process.exitCode = 1;
if (existsSync(database) && !(await checkUpgrade(database, join(root, 'real')))) process.exitCode = 1;
