#!/usr/bin/env node
// Node exits 1 on a failed import, and 1 means a counterexample.
import('../dist/cli.js')
  .then(({ main }) => main(process.argv.slice(2)))
  .catch((error) => {
    const advice = error.code === 'ERR_MODULE_NOT_FOUND' ? ' (in a checkout, `npm ci` builds it)' : '';
    console.error(`rsm: cannot start: ${error.message}${advice}`);
    process.exit(2);
  });
