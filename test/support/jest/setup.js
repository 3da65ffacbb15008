import { existsSync, statfsSync } from 'node:fs';
import process from 'node:process';
import { tsImport } from 'tsx/esm/api';

const MEMORY_FOLDER = '/dev/shm';
const ROOM_BYTES = 2 ** 31;

/** The tests make and delete thousands of database files, which takes minutes on some disks. */
function keepFilesInMemory() {
  const space = existsSync(MEMORY_FOLDER) && statfsSync(MEMORY_FOLDER);
  if (space && space.bavail * space.bsize > ROOM_BYTES) process.env.TMPDIR ??= MEMORY_FOLDER;
}

/** Starts the PostgreSQL that `sharedPostgres` hands out, unless only some files are run. */
export default async function setup({ testPathPatterns, onlyChanged }) {
  keepFilesInMemory();
  if (testPathPatterns.isSet() || onlyChanged) return;
  const { hasServices, sharedPostgres } = await tsImport('../services.ts', import.meta.url);
  if (!hasServices('postgres')) return;
  globalThis.postgres = await sharedPostgres();
  process.env.TEST_POSTGRES_PORT = globalThis.postgres.port;
}
