import { constants, copyFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith, LAUNCHER, ROOT } from '../support/cli.js';

/** V8 says `false` of a cache that it took, and nothing where it was given none. */
async function cacheRejectedBy(node) {
  const script = "require('./bin/compile.js').compile('cli').cachedDataRejected";
  return (await execa(node, ['--print', script], { cwd: ROOT, env: { NO_COLOR: '1' } })).stdout;
}

test('the Node that built rsm uses its code cache', async () => {
  expect(await cacheRejectedBy(process.execPath)).toBe('false');
});

test('no other binary is offered it, even of the same version', async ({ skip }) => {
  const other = join(folderWith(), 'node');
  copyFileSync(process.execPath, other, constants.COPYFILE_FICLONE);
  utimesSync(other, 1, 1);
  if ((await execa(other, ['--version'], { reject: false })).failed) skip('this Node does not run from a copy');
  expect(await cacheRejectedBy(other)).toBe('undefined');
  expect((await execa(other, [LAUNCHER, 'check', 'docs/examples/seat-booking.sm.json'], { cwd: ROOT })).exitCode).toBe(
    0,
  );
});
