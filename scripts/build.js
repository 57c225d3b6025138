// Bundles into dist/. Loading one file is several times faster than resolving a dependency tree, and code splitting
// keeps each command and engine unloaded until it is used.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    'selftest-stub': 'selftest/stub.ts',
    'z3-child': 'engines/z3/child.ts',
  },
  // It loads its WebAssembly and its threads from its own folder.
  external: ['z3-solver'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Some packages' CommonJS builds cannot be bundled.
  mainFields: ['module', 'main'],
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
  },
  logLevel: 'warning',
});

// Two builds of one version may judge differently, so the cache's keys tell them apart.
const hash = createHash('sha256');
for (const name of readdirSync('dist').sort()) hash.update(readFileSync(`dist/${name}`));
writeFileSync('dist/digest.txt', hash.digest('hex'));
