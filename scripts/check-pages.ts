// Checks the built program against a folder of saved pages with their expected items; scripts/README.md describes it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

interface Item {
  title?: string;
  link?: string;
}

interface Expectation {
  file: string;
  url: string;
  complete: boolean;
  items: Item[];
  alsoListed?: Item[];
}

const PROGRAM = fileURLToPath(new URL('../dist/src/main.js', import.meta.url));
const MAX_EXTRA_LETTERS = 30;

function address({ link = '' }: Item): string {
  return (URL.parse(link)?.href ?? link).toLowerCase().replace(/^https?:\/\/(?:www\.)?/, '');
}

function letters({ title = '' }: Item): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function faultsOf(folder: string, { file, url, complete, items, alsoListed = [] }: Expectation): string[] {
  const command = [PROGRAM, 'preview', '--json', '--url', url, join(folder, file)];
  const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', maxBuffer: Infinity });
  const output = (stdout ? JSON.parse(stdout) : { error: stderr }) as { items?: Item[]; error?: string };
  if (!output.items) return [`refused: ${output.error}`];
  const found = new Map(output.items.map((item) => [address(item), item]));
  const allowed = new Set([...items, ...alsoListed].map(address));
  const missing = items.map(address).filter((link) => !found.has(link));
  const extra = complete ? [...found.keys()].filter((link) => !allowed.has(link)) : [];
  const mistitled = items.flatMap((item) => {
    const match = found.get(address(item));
    if (!match) return [];
    const [title, wanted] = [letters(match), letters(item)];
    return title.includes(wanted) && title.length <= wanted.length + MAX_EXTRA_LETTERS ? [] : `${match.title}`;
  });
  const faults = { missing, extra, mistitled: mistitled.length > items.length / 10 ? mistitled : [] };
  return Object.entries(faults).flatMap(([name, all]) => (all.length ? `${all.length} ${name}, as ${all[0]}` : []));
}

const [folder, least] = process.argv.slice(2);
if (folder === undefined) throw new Error('Usage: tsx scripts/check-pages.ts <folder> [pages that must be right]');
const pages = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Expectation[];
let right = 0;
for (const page of pages) {
  const faults = faultsOf(folder, page);
  if (faults.length === 0) right++;
  else console.log(`${page.file}: ${faults.join('; ')}`);
}
console.log(`${right} of ${pages.length} pages are right`);
process.exitCode = right >= Number(least ?? pages.length) ? 0 : 1;
