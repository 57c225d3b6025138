import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkerExposures, simulatorExposures } from '../../../../engines/checkers/quint/exposures.js';
import { parsed } from '../../languages/quint/parsed.js';
import { folderWith, QUINT_BIN, rsmJson, shellScript } from '../../../support/cli.js';

const OTHERS = `module lib { pure val k = 2  pure def plus(n) = n + k  pure def twice(f, x) = f(f(x)) }
  module cell { const K: int  var c: int }  module box { const J: int  import cell(K = J) as C  val v = C::c }
  module till { var coins: int }`;
const specWith = (body) => parsed(`action q::init = true  action q::step = true  ${body}`, OTHERS);
const rules = (exposures) => exposures.map(({ rule }) => rule);

test.for([
  ['import lib.plus  pure val k = 1  val q::inv = plus(k) == 3', ['merged-names']],
  ['import till.*  import till as T  val q::inv = coins == T::coins', ['merged-names']],
  ['import lib as L  pure val k = 1  val q::inv = L::plus(k) == 3', []],
  ['import lib.plus  pure val k = 2  val q::inv = plus(k) == 4', []],
  ['val q::inv = Nat.isFinite()', ['infinite-set-called-finite']],
  ['val q::inv = Set(1).isFinite() and Nat.contains(1)', []],
])('without the hook, %s exposes Apalache to %j', ([body, expected]) => {
  expect(rules(checkerExposures(specWith(body), false, false))).toEqual(expected);
});

test.for([
  ['import lib.*  val q::inv = twice(a => twice(plus, a), 0) == 8', ['shared-parameters']],
  ['import lib.*  val q::inv = twice(plus, twice(plus, 0)) == 8', []],
  ['import box(J = 1) as A  import box(J = 2) as B  val q::inv = A::v == B::v', ['shared-instances']],
  ['import cell(K = 1) as A  import cell(K = 2) as B  val q::inv = A::c == B::c', []],
])('%s exposes the simulator to %j', ([body, expected]) => {
  expect(rules(simulatorExposures(specWith(body)))).toEqual(expected);
});

test('a Quint that takes no hook gives no violation that rests on a fault of its evaluator', async () => {
  const spec = join(folderWith(), 'table.qnt');
  writeFileSync(
    spec,
    `module table {
      pure def sum(n, f) = 1.to(n).fold(0, (total, i) => total + f(i))
      var side: int  action init = side' = 2  action step = side' = side
      invariant square = sum(side, row => sum(side, column => 1)) == 4
    }`,
  );
  const env = { QUINT_BIN: shellScript(`NODE_OPTIONS= exec '${QUINT_BIN}' "$@"`) };
  expect(await rsmJson(['check', spec, '--max-samples=1'], { env })).toMatchObject({
    verdict: 'UNPROVEN',
    reason: 'checker-fault',
    location: { line: 4 },
  });
});
