// Strips types and checks none, which is the job of `npm run typecheck`.
import { transformSync } from 'esbuild';

export default {
  process(source, sourcefile) {
    const { code, map } = transformSync(source, { loader: 'ts', target: 'es2023', sourcefile, sourcemap: true });
    return { code, map };
  },
};
