const { existsSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

const pathOf = (bundle) => join(__dirname, '..', 'dist', `${bundle}.cjs`);

/**
 * Parsing is half of rsm's start, so the build leaves V8's code cache. It is named for the binary that made it: V8
 * accepts one from any Node with the same V8, and then crashes. Reading one takes time too, so each kind of work
 * has its own.
 */
function codeCache(bundle, work) {
  const { size, mtimeMs } = statSync(process.execPath, { throwIfNoEntry: false }) ?? {};
  return `${pathOf(bundle)}.${[work, process.version, process.platform, process.arch, size, mtimeMs].join('-')}.v8`;
}

function compile(bundle, work = 'any') {
  const [filename, cache] = [pathOf(bundle), codeCache(bundle, work)];
  const source = readFileSync(filename, 'latin1');
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  // Only the build asks for this. A code cache holds the functions that have run, so it is written last.
  if (process.env.RSM_WRITES_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));
  return script;
}

/** Runs a bundle of dist/, and returns what it exports. */
function load(bundle, work) {
  const module = { exports: {} };
  compile(bundle, work).runInThisContext()(module, createRequire(pathOf(bundle)), pathOf(bundle));
  return module.exports;
}

module.exports = { compile, load };
