import { commandSet } from '../../commands/index.js';
import { loadPlatforms, openEngine } from '../app.js';
import type { Config } from '../config.js';
import { Fault, reasonOf } from '../core/fault.js';
import type { Log } from '../core/log.js';
import type { Channel } from '../core/model.js';
import type { Finding, Platform } from '../core/platform.js';
import { maskSecrets } from '../core/secrets.js';
import { oneLine, printable } from '../core/text.js';
import { createLog } from '../logger.js';
import { SERVICES } from '../platforms/registry.js';
import { checkChannels } from './doctor/channels.js';
import { checkDatabase } from './doctor/database.js';
import { checkSettings } from './doctor/settings.js';

/** A check that fails is a finding like any other, and the next one still runs. */
async function* guarded<T>(subject: string, check: AsyncGenerator<Finding, T>): AsyncGenerator<Finding, T | undefined> {
  try {
    return yield* check;
  } catch (error) {
    yield {
      level: 'problem',
      text: error instanceof Fault ? error.message : `Cannot use ${subject}: ${reasonOf(error)}`,
    };
    return undefined;
  }
}

async function* checkRedis(config: Config, log: Log): AsyncGenerator<Finding> {
  const engine = await openEngine(config, log);
  await engine.ping().finally(() => engine.stop());
  yield { level: 'ok', text: 'Redis answers.' };
}

async function* checkPlatform(platform: Platform, channels: Channel[]): AsyncGenerator<Finding> {
  try {
    yield* await platform.diagnose();
    yield* checkChannels(platform, channels);
  } finally {
    await platform.stop();
  }
}

async function* examine(config: Config, ignored: Set<string>): AsyncGenerator<Finding> {
  const log = await createLog(config.logLevel);
  if (config.publicUrl && !config.httpPort && !ignored.has('HTTP_PORT')) {
    const level = config.redisUrl === undefined ? 'problem' : 'note';
    yield { level, text: 'PUBLIC_URL needs HTTP_PORT in every process but a worker.' };
  }
  const place = config.databaseUrl === undefined ? 'the SQLite database in DATA_DIR' : 'the PostgreSQL of DATABASE_URL';
  const channels = ignored.has('DATABASE_URL') ? undefined : yield* guarded(place, checkDatabase(config, log));
  if (config.redisUrl !== undefined) yield* guarded('the Redis of REDIS_URL', checkRedis(config, log));

  const platforms = await loadPlatforms(config, log);
  for (const { name, title, tokens } of SERVICES) {
    const platform = platforms.find((each) => each.name === name);
    const own = channels?.filter(({ ref }) => ref.platform === name) ?? [];
    if (platform) yield* guarded(title, checkPlatform(platform, own));
    else if (tokens.some((token) => ignored.has(token)))
      yield { level: 'note', text: `${title} is not checked until its settings are right.` };
    else {
      const waiting = own.length > 0 ? `, so its subscribed channels (${own.length}) get no posts` : '';
      yield {
        level: waiting ? 'problem' : 'note',
        text: `${title} is off${waiting}. Set ${tokens.join(' and ')}: see docs/${name}.md.`,
      };
    }
  }
}

export async function doctor(): Promise<number> {
  let problems = 0;
  function print({ level, text }: Finding): void {
    if (level === 'problem') problems++;
    process.stdout.write(`${level.padEnd(8)} ${text}\n`);
  }
  const report = ({ level, text }: Finding): void => print({ level, text: oneLine(printable(maskSecrets(text))) });

  const { findings, config, ignored } = await checkSettings();
  findings.forEach(report);
  if (config) for await (const finding of examine(config, ignored)) report(finding);
  for (const service of SERVICES) {
    // A set-up link holds no secret, but its long value would be masked as one.
    const text = await service.doctor.setupNote?.(commandSet);
    if (text) print({ level: 'note', text });
  }
  process.stdout.write(problems === 0 ? '\nNo problems found.\n' : `\nProblems found: ${problems}.\n`);
  return problems === 0 ? 0 : 1;
}
