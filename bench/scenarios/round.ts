import { FEEDS, LONG, SHORT } from '../support/feeds.js';
import { timeYardstick } from '../support/measure.js';
import { judge, note, seconds, type Bench } from '../support/report.js';
import { measureRounds } from '../support/rounds.js';

export async function round(bench: Bench): Promise<void> {
  for (const [label, paragraphs] of Object.entries({ 'Short items': SHORT, 'Long items': LONG })) {
    const { sites, firstRead, round, bareMs } = await measureRounds(bench, label, { paragraphs });
    const baselineMs = await timeYardstick('baseline', sites, FEEDS, 0);
    note(`${label}: the rss-parser baseline`, seconds(baselineMs));
    judge(`${label}: a round, against the bare client`, round.ms / bareMs, '×', 'at most', 2);
    judge(`${label}: first read, against the baseline`, firstRead.ms / baselineMs, '×', 'at most', 1);
  }
}
