#!/usr/bin/env node
const { load } = require('./compile.js');

async function start() {
  const words = process.argv.slice(2);
  const language = words.map((word) => /\.(tla|qnt)$/.exec(word)?.[1]).find(Boolean);
  await load('cli', language).main(words);
}

// Node would exit 1, and 1 means a counterexample.
start().catch((error) => {
  const advice = error.code === 'ENOENT' ? ' (in a checkout, `npm ci` builds it)' : '';
  console.error(`rsm: cannot start: ${error.message}${advice}`);
  process.exit(2);
});
