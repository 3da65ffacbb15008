import { afterEach, expect, jest, test } from '@jest/globals';

const { platform } = process;
const increments: unknown[] = [];
jest.unstable_mockModule('piscina', () => ({
  Piscina: function ({ niceIncrement }: { niceIncrement: number }) {
    increments.push(niceIncrement);
    return { run: () => Promise.resolve() };
  },
}));
afterEach(() => void Object.defineProperty(process, 'platform', { value: platform }));

test('threads get a lower priority on Linux alone', async () => {
  const { inThread } = await import('../../src/feeds/threads.js');
  for (const [lane, value] of [
    ['small', 'linux'],
    ['spare', 'darwin'],
    ['large', 'win32'],
  ] as const) {
    Object.defineProperty(process, 'platform', { value });
    await inThread(lane, 'feeds/parse-task.js', undefined as never);
  }
  expect(increments).toEqual([4, 0, 0]);
});
