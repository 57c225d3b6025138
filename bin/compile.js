const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '..', 'dist', 'cli.cjs');
const CODE_CACHE = `${BUNDLE}.v8`;

/** Parsing is half of rsm's start, so the build leaves V8's code cache. Another version of Node ignores it. */
function compile() {
  const source = `(function (module, require, __filename) {${readFileSync(BUNDLE, 'utf8')}\n})`;
  const cachedData = existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined;
  return new Script(source, { filename: BUNDLE, cachedData });
}

module.exports = { BUNDLE, CODE_CACHE, compile };
