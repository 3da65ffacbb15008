import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const ENTRY = ['main\\.js', 'app\\.js', 'cli/'];
const USE_CASES = ['commands/', 'jobs/', 'http/'];
const SERVICES = ['feeds/', 'store/'];
const SDKS = { discord: '^(discord\\.js|@discordjs/)', slack: '^@slack/' };

/** Forbids `files` the given parts of the project, and every platform SDK but `ownSdk`. */
function layer(files, forbidden, ownSdk) {
  const patterns = Object.entries(SDKS)
    .filter(([name]) => name !== ownSdk)
    .map(([name, regex]) => ({ regex, message: `Only src/platforms/${name} imports this SDK.` }));
  if (forbidden.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+(src/)?(${forbidden.join('|')})`,
      message: 'Imports run one way: see docs/architecture.md.',
    });
  }
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', 'coverage', 'data'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['src/**/*.ts', 'commands/**/*.ts', 'jobs/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ['test/**/*.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  layer(['src/**/*.ts'], []),
  layer(['commands/**/*.ts', 'jobs/**/*.ts', 'src/http/**/*.ts'], [...ENTRY, 'platforms/']),
  layer(['src/feeds/**/*.ts', 'src/store/**/*.ts'], [...ENTRY, ...USE_CASES, 'platforms/']),
  layer(['src/core/**/*.ts', 'src/locales/**/*.ts'], [...ENTRY, ...USE_CASES, ...SERVICES, 'platforms/']),
  ...['discord', 'slack', 'terminal'].map((name) =>
    layer([`src/platforms/${name}/**/*.ts`], [...ENTRY, ...USE_CASES, ...SERVICES], name),
  ),
);
