#!/usr/bin/env node
const { createRequire } = require('node:module');
const { BUNDLE, compile } = require('./compile.js');

async function start() {
  const bundle = { exports: {} };
  compile().runInThisContext()(bundle, createRequire(BUNDLE), BUNDLE);
  await bundle.exports.main(process.argv.slice(2));
}

// Node would exit 1, and 1 means a counterexample.
start().catch((error) => {
  const advice = error.code === 'ENOENT' ? ' (in a checkout, `npm ci` builds it)' : '';
  console.error(`rsm: cannot start: ${error.message}${advice}`);
  process.exit(2);
});
