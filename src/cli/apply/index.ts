import { loadEnvironment, type Config } from '../../config.js';
import type { Log } from '../../core/log.js';
import { printable, spansText } from '../../core/text.js';
import { en } from '../../locales/en.js';
import { refusalText } from '../../messages/refusal.js';
import { carryOut } from '../../relay/apply/commit.js';
import { planChannel, type ChannelPlan } from '../../relay/apply/plan.js';
import type { RelayContext } from '../../relay/context.js';
import { channelFeeds } from '../../relay/subscriptions.js';
import { channelChecker, noteChannel, openAppFor } from '../channel-check.js';
import { readText } from '../read-text.js';
import { diffLines, shownUrl, summaryLines } from './diff.js';
import { readEntries, type ChannelEntry } from './file.js';
import { readFeeds, readSettings, type FileFeed } from './values.js';
import type { Problem } from './yaml-tree.js';

const MAX_FILE_MEGABYTES = 5;

export interface ApplyOptions {
  dryRun?: boolean;
  prune?: boolean;
}

function print(stream: NodeJS.WriteStream, lines: string[]): void {
  stream.write(printable(lines.map((line) => `${line}\n`).join('')));
}

function report(file: string, problems: Problem[], ending: string): number {
  // A fault in an anchor is met once for each alias.
  const lines = new Set(
    problems.toSorted((a, b) => a.line - b.line).map(({ line, text }) => `${file}:${line}: ${text}`),
  );
  print(process.stderr, [...lines, ending]);
  return 1;
}

async function planAll(
  channels: ChannelEntry[],
  relay: RelayContext,
  problems: Problem[],
): Promise<ChannelPlan<FileFeed>[]> {
  const [check, variables] = [channelChecker(relay), await loadEnvironment()];
  const plans: ChannelPlan<FileFeed>[] = [];
  for (const { ref, line, ...written } of channels) {
    const { scope, trouble, isUsable } = await check(ref);
    if (trouble && isUsable) print(process.stderr, [trouble]);
    else if (trouble) problems.push({ line, text: trouble });
    const [context, current] = [{ scope, variables, problems }, await channelFeeds(ref, relay.store)];
    const settings = await readSettings(written.settings, context);
    const plan = await planChannel(
      { settings, feeds: await readFeeds(written.feeds, current, context) },
      current,
      scope,
    );
    for (const { wanted, problem } of plan.unreadable)
      problems.push({ line: wanted.line, text: `${shownUrl(wanted)}: ${en.problem(problem)}` });
    for (const { wanted, first } of plan.duplicates)
      problems.push({ line: wanted.line, text: `This is the same feed as in line ${first.line}. List it once.` });
    plans.push(plan);
  }
  return plans;
}

export async function apply(file: string, options: ApplyOptions, config: Config, log: Log): Promise<number> {
  const { prune = false, dryRun } = options;
  const { channels, problems } = readEntries(await readText(file, MAX_FILE_MEGABYTES));
  const app = await openAppFor(
    channels.map(({ ref }) => ref),
    config,
    log,
  );
  try {
    const plans = await planAll(channels, app, problems);
    if (problems.length > 0) return report(file, problems, 'Nothing was changed.');
    print(
      process.stdout,
      plans.flatMap((plan) => diffLines(plan, prune)),
    );
    if (!dryRun) {
      for (const { scope } of plans) await noteChannel(scope);
      const setbacks = (await carryOut(plans, prune)).map(({ wanted, reason }) => ({
        line: wanted?.line ?? 1,
        text:
          wanted && reason.code === 'unreadable'
            ? `${shownUrl(wanted)}: ${en.problem(reason.problem)}`
            : spansText(refusalText(reason, en)),
      }));
      if (setbacks.length > 0)
        return report(file, setbacks, 'That failed after it was checked. Apply the file again to finish.');
    }
    print(process.stdout, summaryLines(plans, options));
    return 0;
  } finally {
    await app.stop();
  }
}
