import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const LEAVES = ['engines', 'install', 'selftest'];

/** From the top down. Nothing imports from a floor above its own. */
const FLOORS = {
  src: [
    'cli',
    'agent',
    'claims',
    'constraints',
    'python',
    'report',
    'sweep',
    'diff',
    'mutate',
    'conform',
    'explore',
    'setup',
    'check',
    'spec',
    'run',
    'cache',
    'audit',
    'verdict',
  ],
  engines: ['checkers', 'languages', 'core', 'kit'],
};

const SPAWNING = ['execa', 'node:child_process'].map((name) => ({
  name,
  message: 'Only src/run/process.ts spawns processes.',
}));

const NODE = builtinModules
  .flatMap((name) => [name, `node:${name}`])
  .concat('execa')
  .map((name) => ({ name, message: 'The core also runs in a page, so only engines/core/parallel imports Node.' }));

/** Keeps a folder from importing these, which are named as a relative path would name them. */
const barring = (folder, above, paths = SPAWNING) => ({
  files: [folder.endsWith('.ts') ? folder : `${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths,
        patterns: [{ regex: `^(\\.\\./)+(${above.join('|')})(/|\\.js$)`, message: 'Imports go down the floors.' }],
      },
    ],
  },
});

const outside = (leaf) => ['src', 'bin', ...LEAVES.filter((other) => other !== leaf)];
const above = (root, floor) => FLOORS[root].slice(0, FLOORS[root].indexOf(floor));
const aboveInEngines = (floor) => [...outside('engines'), 'registry', ...above('engines', floor)];

export default defineConfig(
  { ignores: ['dist/', 'test/corpus/', 'test/compatibility/*/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['bin/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['test/**/*.ts', 'docs/**/*.ts', '*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['src', ...LEAVES].map((folder) => `${folder}/**/*.ts`),
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  {
    // The search indexes typed arrays in its inner loops, where a check on each read would only cost time.
    files: ['engines/checkers/{machine,builtin}/**', 'engines/core/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  {
    // Strings and lazy sets have a Compound's fields without extending it, for speed. See values/value.ts.
    files: ['engines/core/{values,emit,follow,parallel,audit}/**'],
    rules: { '@typescript-eslint/no-unsafe-class-instance-assignment': 'off' },
  },
  LEAVES.map((leaf) => barring(leaf, outside(leaf))),
  FLOORS.engines.map((floor) => barring(`engines/${floor}`, aboveInEngines(floor))),
  { ...barring('engines/core', aboveInEngines('core'), NODE), ignores: ['engines/core/parallel/**'] },
  FLOORS.src.map((floor) => barring(`src/${floor}`, ['index', ...above('src', floor)])),
  barring('src/run/process.ts', above('src', 'run'), []),
);
