// Plays cases against the built program and the simulators. A case is a small site with one fault, and the right
// result, in <folder>/<kind>/<name>.json; the types in scripts/cases give its format.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { MAIN } from '../test/support/program.js';
import { startSite } from '../test/support/site.js';
import { playBot, startBot, type BotCase } from './cases/bot.js';
import { playPreviews, type PreviewCase } from './cases/preview.js';
import { HOSTS } from './cases/site.js';

/** A user may subscribe this often in a minute. */
const CASES_PER_BOT = 20;

type Case = (PreviewCase | BotCase) & { kind: string; name: string };

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

function readCases(folder: string, wanted: string[]): Case[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.json'))
    .sort()
    .map((path) => ({ path, kind: dirname(path), name: basename(path, '.json') }));
  const isNamed = ({ path, kind, name }: (typeof files)[number], word: string): boolean =>
    [kind, `${kind}/`, name, `${kind}/${name}`, path].includes(word);
  const unknown = wanted.find((word) => !files.some((file) => isNamed(file, word)));
  if (files.length === 0 || unknown) stop(`There is no ${unknown ? `kind or case ${unknown}` : 'case'} in ${folder}.`);
  return files
    .filter((file) => wanted.length === 0 || wanted.some((word) => isNamed(file, word)))
    .map(({ path, kind, name }) => ({
      start: '/feed.xml',
      ...JSON.parse(readFileSync(join(folder, path), 'utf8')),
      kind,
      name,
    }));
}

const [folder, ...wanted] = process.argv.slice(2);
if (folder === undefined) stop('Usage: npx tsx scripts/check-cases.ts <folder> [kind or case…]');
if (!existsSync(folder)) stop(`There is no folder ${folder}.`);
if (!existsSync(MAIN)) stop('The program is not built. Run `npm run build` first.');
const cases = readCases(folder, wanted);

// Any other address in a case is data, so a request for one ends at this proxy.
const deadEnd = await startSite();
const env = { DEFAULT_ENRICH: 'never', HTTP_PROXY: deadEnd.url(), HTTPS_PROXY: deadEnd.url(), NO_PROXY: HOSTS.join() };
const misses = new Map<Case, string[]>();

async function previewAll(some: (Case & PreviewCase)[]): Promise<void> {
  for (const [index, found] of (await playPreviews(some, env)).entries()) misses.set(some[index]!, found);
}

async function playInOneBot(some: (Case & BotCase)[]): Promise<void> {
  const bot = await startBot(env);
  await Promise.all(some.map(async (each) => misses.set(each, await playBot(each, bot)))).finally(bot.stop);
}

const botCases = cases.filter((each) => each.type === 'bot');
const movesClock = ({ steps }: BotCase): boolean => steps.some(({ hoursLater }) => hoursLater);
const sharing = botCases.filter((each) => !movesClock(each));
const bots = Math.ceil(sharing.length / CASES_PER_BOT);
await Promise.all([
  previewAll(cases.filter((each) => each.type === 'preview')),
  ...Array.from({ length: bots }, (_, bot) => playInOneBot(sharing.filter((_, index) => index % bots === bot))),
  ...botCases.filter(movesClock).map((each) => playInOneBot([each])),
]);
await deadEnd.stop();

for (const kind of new Set(cases.map((each) => each.kind))) {
  const all = cases.filter((each) => each.kind === kind);
  const failed = all.filter((each) => misses.get(each)?.length !== 0);
  for (const each of failed) {
    const reasons = misses.get(each) ?? ['its type is neither preview nor bot'];
    console.log(`FAIL ${kind}/${each.name}: ${reasons.join('; ').replace(/\s+/g, ' ')}`);
    process.exitCode = 1;
  }
  console.log(`${kind}: ${all.length - failed.length} of ${all.length}`);
}
