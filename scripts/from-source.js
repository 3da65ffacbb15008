// Preloaded by `npm run dev`. Unlike `--import tsx`, this lets worker threads load TypeScript too.
import { register } from 'tsx/esm/api';

register();
