import Sequencer from '@jest/test-sequencer';

/** The folders whose files wait longest, in that order. */
const SLOW = ['faults', 'e2e', 'services', 'cli', 'platforms'];

const rank = ({ path }) => [...SLOW, ''].findIndex((folder) => path.includes(`/test/${folder}`));

/** Jest starts the slowest files first once it has timed them all. Until then, their folders stand in for that. */
export default class extends Sequencer {
  sort(tests) {
    const sorted = super.sort(tests);
    return sorted.every(({ duration }) => duration) ? sorted : sorted.sort((a, b) => rank(a) - rank(b));
  }
}
