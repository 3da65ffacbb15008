import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '../../test/support/program.js';
import { FEEDS, HOSTS, SHORT } from './feeds.js';
import {
  feedUrls,
  measuredInstallation,
  median,
  medianTiming,
  timeImport,
  timeRound,
  timeYardstick,
  type Timing,
} from './measure.js';
import { describe, note, seconds, type Bench } from './report.js';
import { startSites } from './sites.js';

const UNTIL_DUE_MS = 1000;

interface Load {
  feeds?: number;
  /** How many rounds. */
  count?: number;
  paragraphs?: number;
  settings?: Env;
}

/** Imports the feeds and polls them for some rounds, each beside the bare client's. Figures are medians. */
export async function measureRounds(bench: Bench, label: string, load: Load = {}) {
  const { feeds = FEEDS, count = 3, paragraphs = SHORT, settings } = load;
  const sites = await startSites(HOSTS);
  const home = measuredInstallation(settings);
  bench.defer(() => Promise.all([sites.stop(), home.remove()]));
  await sites.call('setParagraphs', paragraphs);
  const firstRead = await timeImport(home, sites, feedUrls(sites.ports, feeds));
  note(`${label}: first read`, describe(firstRead));
  const [rounds, bareTimesMs]: [Timing[], number[]] = [[], []];
  for (let number = 1; number <= count; number++) {
    await Promise.all([sites.call('setRound', number), sleep(UNTIL_DUE_MS)]);
    bareTimesMs.push(await timeYardstick('bare', sites, feeds, number));
    rounds.push(await timeRound(home, sites, feeds, number));
  }
  const [round, bareMs] = [medianTiming(rounds), median(bareTimesMs)];
  note(`${label}: a round`, describe(round));
  note(`${label}: the bare client's round`, seconds(bareMs));
  return { home, sites, firstRead, round, bareMs };
}
