import assert from 'node:assert/strict';
import Sqlite from 'better-sqlite3';
import { sqlitePath } from '../../src/store/sqlite.js';
import { shiftedClock } from '../../test/support/program.js';
import { rss, startSite } from '../../test/support/site.js';
import { measuredInstallation, type Usage } from '../support/measure.js';
import { judge, note, type Bench } from '../support/report.js';

const SIZES = [50_000, 500_000];
const WINDOW = 20;
const HOUR_MS = 3_600_000;

const item = (serial: number) => ({
  guid: `item-${serial}`,
  title: `Headline ${serial}`,
  description: `Report ${serial}`,
});
const windowFrom = (first: number) => Array.from({ length: WINDOW }, (_, place) => item(first + WINDOW - 1 - place));

/** Stores `count` items that came after the known ones and have left the document again. */
function addHistory(database: string, count: number): void {
  const sqlite = new Sqlite(database);
  const insert = `
    with recursive serials(n) as (select 1 union all select n + 1 from serials where n < :count),
      digests(n, short, long) as (select n, printf('%010d', n), printf('%020d', n) from serials)
    insert into items (feed_id, number, prints, title, link, old, seen_at, absent_since, rule, address_key, words_key)
    select 1, 1000 + n, concat_ws(',', short, long, short, short, '', ''), 'Earlier headline ' || n,
      'https://example.org/earlier/' || n, 0, :now, :now, 'unseen', short || long, short || short from digests`;
  sqlite.prepare(insert).run({ count, now: Date.now() });
  sqlite.close();
}

/** A poll of a feed with a long history, in which one item is new and one of the very first comes back. */
export async function history(bench: Bench): Promise<void> {
  const site = await startSite();
  bench.defer(() => site.stop());
  async function measure(size: number): Promise<Usage> {
    const home = measuredInstallation();
    bench.defer(() => home.remove());
    const poll = (hours: number, items: ReturnType<typeof item>[]) => {
      site.serve('/feed', rss(items));
      const clock = shiftedClock(hours * HOUR_MS);
      const env = { ...clock, NODE_OPTIONS: `${home.env.NODE_OPTIONS} ${clock.NODE_OPTIONS}` };
      return home.shell(hours === 0 ? ['import', '-'] : ['run', '--once'], env, site.url('/feed'));
    };
    await poll(0, windowFrom(1));
    await poll(1, windowFrom(2));
    if (size > 0) addHistory(sqlitePath(home.folder), size);
    const { stdout, stderr } = await poll(2, [...windowFrom(3), item(1)]);
    assert.deepEqual(stdout.match(/Headline \d+/g), [item(WINDOW + 2).title], stderr);
    return JSON.parse(/^usage (.*)/m.exec(stderr)![1]!);
  }

  const none = await measure(0);
  note('No history: one run', `processor ${none.cpuMs.toFixed(0)} ms, peak ${none.peakMb.toFixed(0)} MB`);
  for (const size of SIZES) {
    const { cpuMs, peakMb } = await measure(size);
    const label = `History of ${size.toLocaleString('en')} items`;
    judge(`${label}: added processor time`, cpuMs - none.cpuMs, ' ms', 'at most', 200);
    judge(`${label}: added peak memory`, peakMb - none.peakMb, ' MB', 'at most', 30);
  }
}
