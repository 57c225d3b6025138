/**
 * Random Quint specs, each written twice: once with modules, instances, clashing names and operators that take actions,
 * and once as one plain module in which all of that is spelled out. The two must be the same model.
 */

/** A piece of both texts. `<kind>` is a hole, and `@` makes a bound name its own. */
const GRAMMAR = {
  // Each library has a `limit` and a `wrap` of its own, and so has the main module.
  int: [
    [
      '0',
      '1',
      '2',
      'x',
      'y',
      'k',
      ['limit', '1'],
      ['High::limit', '3'],
      ['A::N', '2'],
      ['A::n', 'an'],
      ['B::n', 'bn'],
      ['Shared::y', 'y'],
    ],
    [
      '(<int> + <int>)',
      '(if (<bool>) <int> else <int>)',
      ['wrap(<int>)', '(<int> % 3)'],
      ['lowWrap(<int>)', '(<int> % 2)'],
      ['High::wrap(<int>)', '(<int> % 4)'],
      ['A::scaled(<int>)', '(<int> * 2)'],
      ['B::scaled(<int>)', '(<int> * 3)'],
      ['({ val limit = k limit + lowWrap(limit) } + <int>)', '(k + k % 2 + <int>)'],
      ['twice(v@ => v@ + <int>, 1)', '(1 + 2 * <int>)'],
      ['twice(v@ => twice(w@ => w@ + v@, <int>), 1)', '{ val t@ = <int> 3 * t@ + 4 }'],
      'Set(<int>, <int>).fold(0, (s@, v@) => 2 * s@ + v@)',
    ],
  ],
  bool: [
    ['true', 'x < 2', 'y != k'],
    ['(<int> < <int>)', '(<int> == <int>)', 'not(<bool>)', '(<bool> or <bool>)', '0.to(2).exists(v@ => v@ == <int>)'],
  ],
  setX: [
    [`x' = x`, `x' = (x + 1) % 3`],
    [
      `x' = <int> % 3`,
      ['setX(<int>)', `x' = <int> % 3`],
      ['store(x, <int>)', `x' = <int> % 3`],
      'any { <setX>, <setX> }',
      'all { <bool>, <setX> }',
      '(if (<bool>) <setX> else <setX>)',
      ['either(<setX>, <setX>)', 'any { <setX>, <setX> }'],
      ['withSome(v@ => setX(v@ + <int>))', `{ nondet v@ = Set(1, 2).oneOf() x' = (v@ + <int>) % 3 }`],
      `{ nondet v@ = 0.to(<int> % 3).oneOf() x' = v@ }`,
      [
        '{ action go@(v@) = all { v@ > 0, setX(v@) } any { go@(x), go@(<int>) } }',
        `{ nondet v@ = Set(x, <int>).oneOf() all { v@ > 0, x' = v@ % 3 } }`,
      ],
    ],
  ],
  setY: [[`y' = y`, `y' = 1 - y`, [`Shared::y' = k % 2`, `y' = k % 2`]], [`y' = <int> % 2`]],
  rings: [
    [
      ['A::turn, B::rest', `an' = (an + 1) % 2, bn' = bn`],
      ['A::rest, B::turn', `an' = an, bn' = (bn + 1) % 3`],
      [`A::n' = B::n % 2, B::rest`, `an' = bn % 2, bn' = bn`],
      ['A::rest, B::rest', `an' = an, bn' = bn`],
    ],
    [],
  ],
  state: [['x == 0', 'x == 2', 'y == 1', ['A::n == B::n', 'an == bn'], 'x < 3'], []],
  action: [['a0(1)', 'a1(0)', 'a2(1)', 'step'], []],
  temporal: [
    ['eventually(<state>)', 'always(eventually(<state>))', 'eventually(always(<state>))', '(<state>).leadsTo(<state>)'],
    [
      'not(<temporal>)',
      '(<temporal> or <temporal>)',
      '(<temporal> and <temporal>)',
      '(weakFair(<action>, vars) implies <temporal>)',
      '(strongFair(<action>, vars) implies <temporal>)',
      '(<temporal> implies weakFair(<action>, vars))',
      '0.to(1).forall(v@ => weakFair(a0(v@), vars) implies <temporal>)',
      'always(<action>.orKeep(x))',
      'eventually(enabled(<action>))',
      ['recurs(<state>)', 'always(eventually(<state>))'],
      ['always(keeps(x + y))', 'always(next(x) + next(y) >= x + y)'],
      ['always({ val v@ = 2 * y next(v@) >= v@ })', 'always(next(y) >= y)'],
    ],
  ],
};

const LIBRARIES = `module low { pure val limit = 2  pure def wrap(n) = n % limit  pure def lowWrap(n) = wrap(n) }
module base { pure val limit = 4 }
module high { import base as Base  pure val limit = Base::limit - 1  pure def wrap(n) = n % Base::limit }
module shared { var y: int }
module ring { const N: int  var n: int  pure def scaled(v) = v * N  action turn = n' = (n + 1) % N  action rest = n' = n }`;

const MODULAR = `import low.lowWrap  import high as High  import shared.*  import shared as Shared
import ring(N = 2) as A  import ring(N = limit + 2) as B
var x: int  pure val limit = 1  pure def wrap(n) = n % 3  pure def twice(f, n) = f(f(n))
val vars = (x, y, A::n, B::n)
action setX(v) = x' = wrap(v)
action store(target: int, v: int): bool = target' = wrap(v)
action either(a, b) = any { a, b }
action withSome(f: int => bool): bool = { nondet v = Set(1, 2).oneOf() f(v) }
temporal recurs(p) = always(eventually(p))
temporal keeps(v) = next(v) >= v
action init = all { any { x' = 0, x' = 1 }, y' = 0, A::n' = 0, B::n' = 0 }`;

const PLAIN = `var x: int  var y: int  var an: int  var bn: int
val vars = (x, y, an, bn)
action init = all { any { x' = 0, x' = 1 }, y' = 0, an' = 0, bn' = 0 }`;

export const RENAMED = { 'main::A::n': 'an', 'main::B::n': 'bn' };

export function randomSpec(random) {
  let names = 0;
  const fill = (form, depth) => {
    const serial = String(names++);
    const [modular, plain = modular] = [form].flat().map((text) => text.replaceAll('@', serial));
    const parts = [...modular.matchAll(/<(\w+)>/g)].map(([, kind]) => draw(kind, depth - 1));
    return [modular, plain].map((text, side) => {
      let at = 0;
      return text.replace(/<(\w+)>/g, () => parts[at++][side]);
    });
  };
  const draw = (kind, depth) => {
    const [leaves, rules] = GRAMMAR[kind];
    const forms = depth > 0 && rules.length > 0 && random(5) > 0 ? rules : leaves;
    return fill(forms[random(forms.length)], depth);
  };
  const [modular, plain] = fill(
    `${[0, 1, 2].map((at) => `action a${at}(k) = all { <setX>, <setY>, <rings> }`).join('\n')}
    action step = { nondet k = 0.to(1).oneOf() any { a0(k), a1(k), a2(k) } }
    val safe = x < 3
    ${[0, 1, 2].map((at) => `temporal t${at} = <temporal>`).join('\n')}`,
    3,
  );
  return { libraries: LIBRARIES, modular: `${MODULAR}\n${modular}`, plain: `${PLAIN}\n${plain}` };
}
