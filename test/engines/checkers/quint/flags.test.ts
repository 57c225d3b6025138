import { expect, test } from 'vitest';
import { grammarFor } from '../../../../engines/checkers/quint/flags.js';

test.for([
  ['--invariant', ['false'], true],
  ['--invariant', ['safe,false'], true],
  ['--invariant', ['not(true)'], true],
  ['--invariants', ['safe', '1 == 2'], true],
  ['--temporal', ['false'], true],
  ['--inductive-invariant', ['false'], true],
  ['--invariant', ['true'], false],
  ['--invariant', ['flag == false'], false],
  ['--invariant', ['between(1, 2, 3)'], false],
])('%s %j is refused as a constant: %s', ([name, values, isRefused]) => {
  expect(grammarFor('verify').rule(name, values).refused !== undefined).toBe(isRefused);
});
