import { modelRun, play } from './run.js';
import { STORY_CASTS } from './story-sources.js';

/** What a short random run meets too seldom. */
const SCRIPTS = {
  'an incident that `url=` finds is one post with its state':
    'subscribe A aws; publish aws; publish aws; url A aws aws-mirror; wait 1m; publish aws; publish aws',
  'an incident is not told what a mirror remembers from before its post':
    'subscribe A azure; subscribe C azure; publish azure; url C azure azure-mirror; publish azure; url A azure azure-mirror; wait 1m; publish azure',
  'an incident that waits in the backup is not told again what its post opened with':
    'subscribe A aws; publish aws; refresh A aws; backup; publish aws; refresh A aws; wait 40m; restore',
  'a mirror that is added after a restore leaves a post to the feed that made it':
    'subscribe B statuspage; backup; publish statuspage; wait 40m; restore; subscribe B statuspage-mirror',
};

test.each(Object.entries(SCRIPTS))('%s', async (_name, script) => {
  const steps = script.split('; ');
  const { played, failure } = await play(() => steps);
  expect(failure).toBeUndefined();
  expect(played).toEqual(steps);
});

test('each story has one post with all its items, and each incident its end, whatever the commands', async () => {
  const plan = { seed: 1, scripts: STORY_CASTS.length, steps: 50, stories: true, maxFailures: 1 };
  const { failures, itemsJoined, incidentsEnded } = await modelRun(plan);
  expect(failures.mismatches.join('\n')).toBe('');
  // A run without stories would pass anything.
  expect(itemsJoined).toBeGreaterThan(10);
  expect(incidentsEnded).toBeGreaterThan(3);
});
