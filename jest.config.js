import { availableParallelism } from 'node:os';

/** Tests that start no program and no database server. */
const UNIT = ['**/test/{core,feeds,locales,messages}/**/*.test.ts', '**/test/config.test.ts'];

const common = {
  roots: ['test', 'src', 'commands', 'jobs'].map((folder) => `<rootDir>/${folder}`),
  setupFiles: ['<rootDir>/test/support/loopback.js'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '<rootDir>/test/support/jest/transform.js' },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
};

export default {
  projects: [
    { ...common, displayName: 'unit', testMatch: UNIT },
    {
      ...common,
      displayName: 'system',
      testMatch: ['**/*.test.ts', ...UNIT.map((pattern) => `!${pattern}`)],
      globalSetup: '<rootDir>/test/support/jest/setup.js',
      globalTeardown: '<rootDir>/test/support/jest/teardown.js',
    },
  ],
  testSequencer: '<rootDir>/test/support/jest/sequencer.js',
  // Most tests wait for another process, so a core has room for several.
  maxWorkers: Math.min(3 * availableParallelism(), 12),
  testTimeout: 120_000,
};
