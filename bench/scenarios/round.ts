import { FEEDS } from '../support/feeds.js';
import { timeYardstick } from '../support/measure.js';
import { judge, note, seconds, type Bench } from '../support/report.js';
import { measureRounds } from '../support/rounds.js';

export async function round(bench: Bench): Promise<void> {
  const { sites, firstRead, round, bareMs } = await measureRounds(bench, 'SQLite', FEEDS, 3);
  const baselineMs = await timeYardstick('baseline', sites, FEEDS, 0);
  note('The rss-parser baseline', seconds(baselineMs));
  judge('A round, against the bare client', round.ms / bareMs, '×', 'at most', 2);
  judge('First read, against the baseline', firstRead.ms / baselineMs, '×', 'at most', 1);
}
