import { createRequire } from 'node:module';

// The package names itself, so this resolves alike from the source and from dist/.
export const VERSION = (createRequire(import.meta.url)('feedhorn/package.json') as { version: string }).version;
