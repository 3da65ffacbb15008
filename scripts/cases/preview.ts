import { installation, type Env } from '../../test/support/program.js';
import { startCaseSite, type Routes } from './site.js';

export interface PreviewCase {
  type: 'preview';
  start: string;
  routes: Routes;
  /** Paths in the output, such as `items[0].title`, and their values. */
  expect?: Record<string, unknown>;
  /** A pattern for the error. */
  refused?: string;
}

type Output = Record<string, unknown>;

function valueAt(output: Output, path: string): unknown {
  return (path.match(/[^.[\]]+/g) ?? []).reduce<unknown>((value, key) => (value as Output | undefined)?.[key], output);
}

function missesOf({ expect = {}, refused }: PreviewCase, output: Output, fill: (text: string) => string): string[] {
  const error = output.error as string | undefined;
  if (refused !== undefined) {
    if (error === undefined) return ['it was not refused'];
    return new RegExp(refused, 'i').test(error) ? [] : [`the refusal lacks /${refused}/: ${error}`];
  }
  if (error !== undefined) return [error];
  return Object.entries(expect).flatMap(([path, value]) => {
    const [actual, expected] = [JSON.stringify(valueAt(output, path) ?? null), fill(JSON.stringify(value))];
    return actual === expected ? [] : [`${path} is ${actual}, not ${expected}`];
  });
}

/** Previews all the cases in one run of the program, and returns each one's misses. */
export async function playPreviews(cases: PreviewCase[], env: Env): Promise<string[][]> {
  if (cases.length === 0) return [];
  const plays = await Promise.all(
    cases.map(async (each) => {
      const site = await startCaseSite(each.routes);
      return { each, site, url: site.fill(`{origin}${each.start}`) };
    }),
  );
  const bot = installation(env);
  const { stdout, stderr } = await bot.shell(['preview', '--json', ...plays.map(({ url }) => url)]);
  await bot.remove();
  const outputs = (stdout.match(/^.+$/gm) ?? []).map((line) => JSON.parse(line) as Output);
  return plays.map(({ each, site, url }) => {
    site.stop();
    const output = outputs.find(({ source }) => source === url);
    return output ? missesOf(each, output, site.fill) : [`the program printed nothing for it. ${stderr}`];
  });
}
