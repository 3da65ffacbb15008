// For `npm install -g <git URL>`, npm passes -g on to the install that should prepare its temporary clone. That one
// then brings no compiler, and replaces the half-unpacked package by a link to the clone, which is soon deleted.
import process from 'node:process';

if (process.env.npm_config_global === 'true' && process.env._PACOTE_NO_PREPARE_) {
  process.stderr.write(
    'npm cannot build a package from git while it installs it globally. Pack it first:\n\n' +
      '  npm install -g "./$(npm pack --silent <git URL>)"\n\n',
  );
  process.exit(1);
}
