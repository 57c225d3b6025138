/** `--threads`, as a user gives it. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verify } from '../../../../src/index.js';
import { folderWith, ROOT, rsmJson } from '../../../support/cli.js';
import { tla } from '../../../support/tla.js';

const GRID = String.raw`EXTENDS Naturals
VARIABLE at
Init == at = [axis \in 1..5 |-> 0]
Next == \E axis \in 1..5 : at' = [at EXCEPT ![axis] = (@ + 1) % 12]
Near == at[1] + at[2] + at[3] + at[4] + at[5] < 40`;

test('a search that is long enough to start workers gives the result of one thread', async () => {
  const spec = join(folderWith({ 'M.tla': tla('M', GRID), 'M.cfg': 'INIT Init NEXT Next INVARIANT Near' }), 'M.tla');
  const on = async (threads) => {
    const args = ['verify', spec, '--engine', 'builtin', '--no-cache', '--threads', threads];
    const { reason, trace, stats } = await rsmJson(args);
    return { reason, trace, states: stats.distinctStates };
  };
  const one = await on('1');
  expect([one.reason, one.trace.states.length]).toEqual(['invariant-violated', 41]);
  expect(await on('3')).toEqual(one);
});

test.for([0, 1.5, '2'])('the library refuses threads: %j', async (threads) => {
  const result = await verify(join(ROOT, 'bench/models/commit.qnt'), { threads });
  expect([result.reason, result.message]).toEqual(['bad-usage', expect.stringContaining('threads must be')]);
});
