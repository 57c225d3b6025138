// Bundles into dist/. Loading one file is several times faster than resolving a dependency tree.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeCodeCaches } from './code-cache.js';

rmSync('dist', { recursive: true, force: true });

const common = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  // These are large and seldom needed, and Z3 loads its WebAssembly from its own folder.
  external: [
    'z3-solver',
    '@modelcontextprotocol/*',
    'zod',
    'undici',
    'tar',
    '@lezer/python',
    'proper-lockfile',
    '@dagrejs/dagre',
  ],
  // Some packages' CommonJS builds cannot be bundled.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

// The command line is CommonJS, which starts sooner than ES modules. Each part of it runs only when it is imported, but
// all of a file is parsed, so the larger packages have files of their own.
const APART = ['execa', 'yaml', 'picomatch', 'web-tree-sitter'];
const apart = {
  name: 'apart',
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`^(${APART.join('|')})$`) }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path: `./${path}.cjs`, external: true },
    );
  },
};

/** For bin/compile.js, which runs a bundle as a script with a code cache. */
const script = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  // A script has require() and no import(). Without templates, only regular expressions can have characters beyond ASCII.
  supported: { 'dynamic-import': false, 'template-literal': false },
  lineLimit: 200,
  define: { 'import.meta.url': '__file_url' },
  banner: { js: "'use strict'; const __file_url = require('node:url').pathToFileURL(__filename).href;" },
};

await build({
  ...script,
  entryPoints: { cli: 'src/cli/main.ts', ...Object.fromEntries(APART.map((name) => [name, name])) },
  plugins: [apart],
  // Its ES module declares a require() of its own, which hides the one that import() becomes.
  alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
  minify: true,
});

await build({
  ...script,
  entryPoints: { 'builtin-child': 'engines/checkers/builtin/child.ts' },
  inject: ['scripts/embedded-quint.js'],
  // The audit tells Quint's values apart by the names of their classes.
  minifyWhitespace: true,
  minifySyntax: true,
});

await build({ ...script, entryPoints: { 'search-worker': 'engines/core/parallel/worker.ts' }, minify: true });

// Each becomes a function in ASCII, which bin/compile.js can hand to V8 without decoding or copying it.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
for (const path of ['dist/cli.cjs', 'dist/builtin-child.cjs']) {
  const code = readFileSync(path, 'utf8').replace(/(?<!\\)[\u0080-\uffff]/g, escaped);
  assert(!/[\u0080-\uffff]/.test(code), `${path} has a backslash before a character beyond ASCII`);
  writeFileSync(path, `(function (module, require, __filename) {${code}\n})`);
}

await build({
  ...common,
  entryPoints: {
    index: 'src/index.ts',
    'selftest-stub': 'selftest/stub.ts',
    'agent-front': 'src/agent/front.ts',
    'quint-mutations': 'engines/languages/quint/mutations-child.ts',
    'quint-child': 'engines/checkers/quint/child.ts',
    'quint-survey': 'engines/languages/quint/survey-child.ts',
    'z3-child': 'engines/checkers/z3/child.ts',
  },
  format: 'esm',
  splitting: true,
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
});

// Node can preload only CommonJS without delaying the program.
await build({
  ...common,
  entryPoints: { 'quint-hook': 'engines/checkers/apalache/faults/hook.ts' },
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
});

// The scripts that the HTML reports carry inside them.
await build({
  ...common,
  entryPoints: ['explore', 'graph', 'mutation', 'trace'].map((name) => ({
    in: `src/report/browser/${name}.ts`,
    out: `page-${name}`,
  })),
  platform: 'browser',
  target: 'es2023',
  format: 'iife',
  minify: true,
  lineLimit: 200,
});

// Only their WebAssembly is needed. As a dependency, the grammar would run install scripts on users' machines.
// Its peer tree-sitter-cli downloads a program that nothing here uses, so package.json overrides it.
for (const from of ['web-tree-sitter', '@tlaplus/tree-sitter-tlaplus']) {
  const name = from.split('/').at(-1);
  copyFileSync(`node_modules/${from}/${name}.wasm`, `dist/${name}.wasm`);
  copyFileSync(`node_modules/${from}/LICENSE`, `dist/${name}.LICENSE`);
}

// The viewer that a mutation report carries inside it.
const ELEMENTS = 'mutation-testing-elements';
copyFileSync(`node_modules/${ELEMENTS}/dist/mutation-test-elements.js`, `dist/${ELEMENTS}.js`);
copyFileSync(`node_modules/${ELEMENTS}/LICENSE`, `dist/${ELEMENTS}.LICENSE`);

// Two builds of one version may judge differently, so the cache's keys tell them apart.
const hash = createHash('sha256');
for (const name of readdirSync('dist').sort()) hash.update(readFileSync(`dist/${name}`));
writeFileSync('dist/digest.txt', hash.digest('hex'));

writeCodeCaches();
