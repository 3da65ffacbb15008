import { FEEDS } from '../support/feeds.js';
import { judge, type Bench } from '../support/report.js';
import { measureRounds } from '../support/rounds.js';

const FACTOR = 10;

export async function scale(bench: Bench): Promise<void> {
  const few = await measureRounds(bench, '10,000 feeds', { count: 1 });
  const many = await measureRounds(bench, '100,000 feeds', { count: 1, feeds: FEEDS * FACTOR });
  for (const [key, name] of Object.entries({ firstRead: 'First read', round: 'A round' })) {
    const [small, large] = [few[key as 'firstRead' | 'round'], many[key as 'firstRead' | 'round']];
    judge(`${name} of 100,000: time per feed, against 10,000`, large.ms / FACTOR / small.ms, '×', 'at most', 1.25);
    judge(`${name} of 100,000: peak memory`, large.peakMb, ' MB', 'at most', 400);
  }
}
