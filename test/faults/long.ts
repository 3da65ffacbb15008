import { Command, Option } from 'commander';
import { faultRun, SHAPES, type Plan } from './run.js';

const SHOWN_FAILURES = 10;

const options = new Command('npm run faults --')
  .description('Runs the built program through kills and faults, and counts what reached the simulated platforms.')
  .addOption(new Option('--shape <shape>', 'one process, one with Redis, or four').choices(SHAPES).default('single'))
  .option('--seed <number>', 'decides the news and the faults', Number, 1)
  .option('--kills <number>', 'at least this many kills', Number, 100)
  .option('--deliveries <number>', 'at least this many deliveries', Number, 10_000)
  .option('--mishaps <names...>', 'only these, such as "backup restored"')
  .option('--without-history', 'make the history unreadable, which must lead to repeats')
  .parse()
  .opts<Pick<Plan, 'shape' | 'seed' | 'kills' | 'deliveries' | 'mishaps' | 'withoutHistory'>>();

const { failures, ...figures } = await faultRun({
  ...options,
  feeds: 8,
  channels: { discord: 32, slack: 8 },
  newsGapMs: 700,
  faultShare: 0.06,
  onProgress: (text) => console.error(`${Math.round(process.uptime())} s: ${text}`),
});

const counts = Object.fromEntries(Object.entries(failures).map(([kind, found]) => [kind, found.length]));
console.dir({ ...options, ...counts, ...figures }, { breakLength: 120 });
for (const [kind, found] of Object.entries(failures)) {
  for (const finding of found.slice(0, SHOWN_FAILURES)) console.log(`${kind}: ${finding}`);
  if (found.length > 0) process.exitCode = 1;
}
