import process from 'node:process';
import { tsImport } from 'tsx/esm/api';

/** Starts the PostgreSQL that `sharedPostgres` hands out, unless only some files are run. */
export default async function setup({ testPathPatterns, onlyChanged }) {
  if (testPathPatterns.isSet() || onlyChanged) return;
  const { hasServices, sharedPostgres } = await tsImport('../services.ts', import.meta.url);
  if (!hasServices('postgres')) return;
  globalThis.postgres = await sharedPostgres();
  process.env.TEST_POSTGRES_PORT = globalThis.postgres.port;
}
