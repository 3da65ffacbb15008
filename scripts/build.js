// Builds dist/. Types are checked by `npm run typecheck`.
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

/** Node loads files one by one, and these packages have 360. All others are loaded from node_modules. */
const BUNDLED = ['kysely', 'zod'];
/** What src/feeds/threads.ts runs in worker threads. */
const TASKS = 'src/**/*task.ts';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['src/main.ts', TASKS],
  outbase: 'src',
  outdir: 'dist/src',
  // One folder deep, as src/feeds/threads.ts is, which finds the tasks from there.
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
});
for (const name of BUNDLED) copyFileSync(`node_modules/${name}/LICENSE`, `dist/LICENSE-${name}`);
