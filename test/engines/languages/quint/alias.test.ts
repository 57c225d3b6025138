import { expect, test, vi } from 'vitest';
import { parseAlias } from '../../../../engines/languages/quint/alias.js';
import { parsed } from './parsed.js';

const BODY = `
  import other(N = 1) as one
  var n: int
  pure val always_ = true
  val small = n < 3
  val count = n + 1
  def above(k) = n > k
  action init = n' = 0
  temporal grows = eventually(n > 0)
  invariant declared = n >= 0
  observation seen = n == 1
  run walk = init`;
const OTHER = 'module other { const N: int  val positive = N > 0 }';
const NAMES = ['n', 'always_', 'small', 'count', 'above', 'init', 'grows', 'declared', 'seen', 'walk', 'one::positive'];

function refusalOf(text) {
  try {
    return parsed(BODY, OTHER).declare([text]);
  } catch (error) {
    return error.problem.reason;
  }
}

test.each(['action q::a: bool = init', 'val q::root1_10: bool = one::positive', 'temporal q::t: bool = grows'])(
  "%s is what Quint's parser makes of it",
  (text) => {
    const { quint } = parsed('');
    const [ours, theirs] = [new Map(), new Map()];
    const ids = () => quint('./idGenerator').newIdGenerator();
    const { decls } = quint('./parsing/quintParserFrontend').parseExpressionOrDeclaration(text, 'x', ids(), theirs);
    expect([parseAlias(text, 'x', ids(), ours)]).toEqual(decls);
    expect(ours).toEqual(theirs);
  },
);

test.each(['action', 'val', 'temporal'])('an alias that is a %s is refused exactly where Quint refuses it', (mode) => {
  // The parentheses make it an expression, which Quint itself checks.
  const outcomes = (around) => [...NAMES, 'missing'].map((name) => refusalOf(`${mode} q::a: bool = ${around(name)}`));
  const quints = outcomes((name) => `(${name})`);
  expect(outcomes((name) => name)).toEqual(quints);
  expect(new Set(quints)).toEqual(new Set([undefined, 'bad-usage']));
});

test("aliases need neither Quint's parser nor its type checker", () => {
  const spec = parsed(BODY, OTHER);
  const quint = vi.spyOn(spec, 'quint');
  spec.declare(['action q::a: bool = init', 'val q::b: bool = one::positive', 'temporal q::c: bool = grows']);
  expect(quint.mock.calls).toEqual([['./names/resolver']]);
});
