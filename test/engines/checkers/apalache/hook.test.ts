import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookEnvironment, replyIn } from '../../../../engines/checkers/quint/hooked.js';
import { folderWith, QUINT_BIN } from '../../../support/cli.js';

const SPEC = `
module numbers { type Count = int  pure def least(a: Count, b: Count): Count = if (a < b) a else b }
module buffer {
  import numbers as N
  const SIZE: int
  var used: N::Count
  action init = used' = 0
  action fill = used' = N::least(used + 1, SIZE)
}
module plant {
  import buffer(SIZE = 2) as B
  action init = B::init
  action step = B::fill
  temporal full = weakFair(B::init, B::used) implies eventually(B::used == 2)
}`;

// `quint compile` prints what `quint verify` sends to Apalache.
test('Apalache is sent a flat module with a type for each definition, where Quint cannot make one', () => {
  const folder = folderWith({ 'plant.qnt': SPEC });
  const env = { ...process.env, ...hookEnvironment({ path: QUINT_BIN }, folder, { checksFairness: true }) };
  const { stdout } = spawnSync(QUINT_BIN, ['compile', join(folder, 'plant.qnt'), '--temporal=full'], { env });
  const { modules, types } = JSON.parse(stdout);
  const [{ declarations }] = modules;
  expect(declarations.find(({ kind }) => kind === 'var')).toMatchObject({
    name: 'plant::B::used',
    typeAnnotation: { kind: 'int' },
  });
  expect(declarations.map(({ name }) => name)).toContain('q::fairness0');
  expect(declarations.filter(({ id }) => !types[id])).toEqual([]);
  expect(replyIn(folder).fairness).toMatchObject([{ location: { line: 14 } }]);
});
