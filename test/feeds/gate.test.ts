import { expect, test } from '@jest/globals';
import { createLocalLimits } from '../../jobs/engines/local-limits.js';
import { gateOver, recordsInMemory } from '../../src/relay/hosts.js';
import { setUp } from './fetching.js';

test.each(['all', 'update'] as const)("frees the host's permit when its records fail at %s", async (method) => {
  const records = recordsInMemory();
  const failing = { ...records, [method]: () => Promise.reject(new Error('The database is away')) };
  const { fetcher, site } = await setUp({ gate: gateOver(failing, createLocalLimits(), Date.now) });
  site.serve('/busy', (_request, response) => response.writeHead(429, { 'retry-after': '60' }).end());
  for (let count = 0; count < 3; count++) await expect(fetcher.poll(site.url('/busy'), {})).rejects.toThrow('away');

  Object.assign(failing, records);
  expect(await fetcher.poll(site.url('/feed'), {})).toMatchObject({ kind: 'document' });
});
