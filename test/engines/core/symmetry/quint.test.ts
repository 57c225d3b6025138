/** Which Quint specs treat the members of a set alike, and how many states they have up to that symmetry. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { ModelCheck } from '../../../../engines/checkers/builtin/model-check.js';
import { storedState } from '../../../../engines/core/audit/decode.js';
import { Symmetry } from '../../../../engines/core/symmetry/symmetry.js';
import { quintLibrary } from '../../../../engines/languages/quint/library.js';
import { lowerModel } from '../../../../engines/languages/quint/lower/index.js';
import { ParsedSpec } from '../../../../engines/languages/quint/parse.js';
import { builtIn, QUINT_ROOT } from '../../../support/quint.js';
import { seededRandom } from '../../../support/random.js';
import { allOf, everyPermutation, upTo } from './values.js';

afterEach(() => vi.restoreAllMocks());

const ARGS = '--invariant=safe --symmetry Nodes';
const KINDS = {
  strings: {
    declared: 'type Node = str pure val Nodes = Set("a", "b", "c") pure val Nobody = "none"',
    names: ['a', 'b', 'c'],
  },
  integers: { declared: 'type Node = int pure val Nodes = 1.to(3) pure val Nobody = -1', names: [1n, 2n, 3n] },
  variants: { declared: 'type Node = A | B | C | Nobody pure val Nodes = Set(A, B, C)', names: ['A', 'B', 'C'] },
};

/** The line of `safe` is 9. Up to symmetry it has 28 states, of 108. */
const lock = (safe, kind = 'strings', more = '') => `${KINDS[kind].declared}
var owner: Node var turns: Node -> int
action init = all { owner' = Nobody, turns' = Nodes.mapBy(_ => 0) }
action step = { nondet n = Nodes.oneOf() any {
  all { owner' = n, turns' = turns.setBy(n, t => (t + 1) % 3) },
  all { owner' = Nobody, turns' = turns } } }
${more}
val safe = ${safe}`;
const tally = (first) =>
  `{ val k = turns.get(n) if (m.keys().contains(k)) m.setBy(k, v => v + 1) else m.put(k, ${first}) }`;
const SPELLS = `type Maybe = Some(int) | None pure def wrapped(k) = if (k > 0) Some(k) else None pure def max(a, b) = if (a > b) a else b pure def added(s, e) = s.union(Set(e)) pure def getOr(m, k, d) = if (m.keys().contains(k)) m.get(k) else d pure def sum(s, f) = s.fold(0, (all_, e) => all_ + f(e))`;

describe('a spec that treats members alike', () => {
  test.for(Object.keys(KINDS))('has one state for each orbit, with %s beside a sentinel', (kind) => {
    const result = builtIn(lock('owner == Nobody or owner.in(Nodes)', kind), ARGS);
    expect(result).toMatchObject({ verdict: 'PASS', stats: { distinctStates: 28 }, secondOpinion: { states: 28 } });
  });

  test.for([
    ['a sum', 'Nodes.fold(0, (total, n) => total + turns.get(n)) < 7'],
    ['a sum through an operator', 'Nodes.sum(n => turns.get(n)) < 7'],
    ['a count', 'Nodes.fold(0, (count, n) => if (n == owner) count + 1 else count) < 2'],
    ['a union', 'Nodes.fold(Set(), (seen, n) => seen.added(turns.get(n))).size() > 0'],
    ['a maximum', 'Nodes.fold(0, (most, n) => max(most, turns.get(n))) < 3'],
    ['a guarded minimum', 'Nodes.fold(9, (m, n) => if (n != owner and turns.get(n) < m) turns.get(n) else m) < 3'],
    ['a conjunction', 'Nodes.fold(true, (ok, n) => ok and turns.get(n) < 3)'],
    ['a flag', 'Nodes.fold(true, (ok, n) => if (turns.get(n) > 2) false else ok)'],
    ['a map of own entries', 'Nodes.fold(turns, (m, n) => m.set(n, m.get(n) * 2 + 1)).keys() == Nodes'],
    ['a tally', 'Nodes.fold(Map(), (m, n) => m.put(turns.get(n), m.getOr(turns.get(n), 0) + 1)).keys().size() > 0'],
    [
      'a record of totals',
      'Nodes.fold({ a: 0, b: Set() }, (r, n) => { a: r.a + turns.get(n), b: r.b.added(n) }).a < 7',
    ],
    ['a nested fold', 'Nodes.fold(0, (t, n) => Nodes.fold(t, (u, m) => u + turns.get(n) * turns.get(m))) < 37'],
    ['a tally that tests for its key', `Nodes.fold(Map(), (m, n) => ${tally(1)}).keys().size() > 0`],
    [
      'a sum with a match',
      'Nodes.fold(0, (t, n) => match wrapped(turns.get(n)) { | Some(k) => t + k | None => t }) < 7',
    ],
    ['bounds that every member is within', '(owner > 0 and 1 <= owner and owner <= 3 and 4 > owner) or owner < 1'],
    ['any fold over other values', 'Nodes.map(n => turns.get(n)).fold([], (l, t) => l.append(t)).length() > 0'],
    ['a choice among other values', 'Nodes.map(n => turns.get(n)).chooseSome() < 3'],
    ['a constant that lists the members', 'Set(Set(1, 2), Set(2, 3), Set(1, 3)).exists(q => not(q.contains(owner)))'],
    ['a range that has them all', 'owner.in((-1).to(1000000)) and (owner.in(Nat) or owner == Nobody)'],
    ['integers that only equal members', 'Nodes.forall(n => turns.get(n).in(Set(0, 1, 2)) and turns.get(n) != 3)'],
    ['one operator on members and on numbers', 'Set().added(owner).size() == Set().added(2).size()'],
    ['a map from pairs', 'Nodes.map(n => (n, owner)).setToMap().keys() == Nodes'],
  ])('may have %s', ([, safe]) => {
    expect(builtIn(lock(safe, 'integers', SPELLS), ARGS)).toMatchObject({
      verdict: 'PASS',
      stats: { distinctStates: 28 },
    });
  });

  test('keeps a string of another meaning as it is, also in a variant', () => {
    const text = `pure val Nodes = Set("a", "b", "c") type Mail = From(str) | Grade(str) | Empty
      var mail: { body: Mail, grade: str }
      action init = mail' = { body: Empty, grade: "a" }
      action step = { nondet n = Nodes.oneOf() nondet g = Set("a", "b").oneOf()
        any { mail' = { body: From(n), grade: g }, mail' = { ...mail, body: Grade(g) } } }
      val safe = match mail.body { | From(n) => n.in(Nodes) | Grade(g) => g != "c" | Empty => mail.grade == "a" }`;
    expect(builtIn(text, ARGS)).toMatchObject({ verdict: 'PASS', stats: { distinctStates: 1 + 2 + 4 } });
  });

  test('may have two sets with equal members, from the constants of an instance', () => {
    const text = `module vote { const Nodes: Set[int] const Values: Set[int] var votes: int -> Set[int]
        action init = votes' = Nodes.mapBy(_ => Set())
        action step = { nondet n = Nodes.oneOf() nondet v = Values.oneOf() votes' = votes.set(n, Set(v)) }
        val safe = Nodes.forall(n => votes.get(n).size() < 2) }
      module m { import vote(Nodes = 1.to(3), Values = 1.to(2)).* }`;
    expect(builtIn(text, `${ARGS} --main m`).stats.distinctStates).toBe(10);
    expect(builtIn(text, `${ARGS} --symmetry Values --main m`).stats.distinctStates).toBe(6);
  });

  test('is searched and audited with twelve members', () => {
    const text = lock('Nodes.forall(n => turns.get(n) < 3)', 'integers').replace('1.to(3)', '1.to(12)');
    const states = 91 + 3 * 78;
    expect(builtIn(text, ARGS)).toMatchObject({
      verdict: 'PASS',
      stats: { distinctStates: states },
      secondOpinion: { states },
    });
  });

  test('has a shortest trace that is a real run', () => {
    const { verdict, trace } = builtIn(lock('Nodes.map(n => turns.get(n)).size() < 3'), ARGS);
    const turns = trace.states.map(
      ({ values }) => new Map(values.turns['#map'].map(([n, t]) => [n, Number(t['#bigint'])])),
    );
    expect([verdict, turns.length]).toEqual(['VIOLATION', 4]);
    for (const [at, { values }] of [...trace.states.entries()].slice(1))
      expect(turns[at]).toEqual(new Map(turns[at - 1]).set(values.owner, turns[at - 1].get(values.owner) + 1));
  });

  test('leaves a temporal property unproven', () => {
    const result = builtIn(
      lock('owner != "x"', 'strings', 'temporal live = eventually(owner == Nobody)'),
      `${ARGS} --temporal=live`,
    );
    expect(result).toMatchObject({
      verdict: 'UNPROVEN',
      reason: 'unsound-setting',
      message: expect.stringContaining('--symmetry'),
    });
  });

  test('draws a warning if no variable holds a member', () => {
    const { warnings } = builtIn(
      lock('owner != "x"', 'strings', 'pure val Idle = Set(1, 2)'),
      `${ARGS} --symmetry Idle`,
    );
    expect(warnings).toEqual(['no variable holds a member of Idle, so its symmetry merges no states']);
  });

  test.for([
    ['merges too much', (state) => state.with(1, 0)],
    ['merges too little', (state) => state],
  ])('fails the audit if the search %s', ([, fault]) => {
    vi.spyOn(Symmetry.prototype, 'representative').mockImplementation(fault);
    expect(builtIn(lock('owner != "x"'), ARGS).reason).toBe('engines-disagree');
  });
});

describe('a spec that tells members apart is refused at the line', () => {
  const folded = (start, step) => `Nodes.fold(${start}, (t, n) => ${step}) != ${start}`;
  test.for([
    ['strings', 'owner != "c"', 'the member "c" is written out'],
    ['strings', 'turns.get("b") < 2', 'the member "b" is written out'],
    ['strings', '{ who: owner } != { who: "c" }', 'the member "c" is written out'],
    ['strings', 'not(Set("a", "b").contains(owner))', 'the member "a" is written out'],
    ['strings', '{ a: turns }.fieldNames().contains(owner)', 'the member "a" is written out'],
    ['strings', 'owner != Nodes.chooseSome()', 'depends on the order'],
    ['strings', 'Nodes.map(n => (n, turns.get(n))).chooseSome()._2 < 2', 'depends on the order'],
    ['strings', 'Nodes.map(n => (turns.get(n), n)).setToMap().get(0) != owner', 'one key'],
    ['variants', 'match owner { | C => false | _ => true }', 'a case for the member C'],
    ['integers', 'owner != 1 + 2', 'a computed integer'],
    ['integers', 'owner != turns.keys().size()', 'a computed integer'],
    ['integers', 'Nodes.forall(n => turns.get(n) != n)', /computed|arithmetic|written/],
    ['integers', 'not(owner.in(2.to(5)))', 'a computed integer'],
    ['integers', 'Nodes.exists(n => n >= owner)', 'by their order'],
    ...['owner > 1', 'owner <= 1', 'owner >= 3', '3 > owner', '1 < owner'].map((safe) => [
      'integers',
      safe,
      'by their order',
    ]),
    ['strings', `Nodes.fold(Map(), (m, n) => ${tally('if (n == owner) 1 else 5')}) != Map()`, 'this fold'],
    ['integers', 'owner % 2 == 0', 'arithmetic'],
    ['integers', '[true, true, true, false][owner]', "a list's index"],
    ...[
      ['[]', 't.append(turns.get(n))'],
      ['0', '2 * t + turns.get(n)'],
      ['0', 'turns.get(n) - t'],
      ['0', 'if (n == owner) t * 2 else t + 1'],
      ['0', 'if (t < 2) t + turns.get(n) else t'],
      ['0', 'if (n == owner) 1 else if (turns.get(n) > 0) 2 else t'],
      ['0', 'if (n == owner) max(t, turns.get(n)) else if (t > turns.get(n)) turns.get(n) else t'],
      ['Nobody', 'if (turns.get(n) > 0) n else t'],
      ['Map()', 't.put(turns.get(n), n)'],
      ['turns', 't.set(n, t.get(owner) + 1)'],
      ['turns', 't.setBy(n, v => 2 * v).setBy(owner, v => v + 1)'],
      ['(0, 0)', '(t._1 + turns.get(n), t._2 + t._1)'],
      ['Set(0)', 'if (n == owner) t.exclude(Set(1)) else t.added(turns.get(n))'],
      ['1', 'Nodes.fold(t, (u, m) => u + t * turns.get(n) + 1)'],
    ].map(([start, step]) => ['strings', folded(start, step), 'this fold may depend on the order']),
  ])('with %s: %s', ([kind, safe, why]) => {
    const result = builtIn(lock(safe, kind, SPELLS), ARGS);
    expect(result).toMatchObject({ verdict: 'ERROR', reason: 'not-symmetric', message: expect.stringMatching(why) });
    if (typeof why === 'string') expect(result.location.line).toBe(9);
  });

  test.for([
    ['init', (text) => text.replace("owner' = Nobody", 'owner\' = "a"'), '', 4],
    ['a step', (text) => text.replace("owner' = n", 'n != "b", owner\' = n'), '', 6],
    ['a witness', (text) => text.replace('val safe', 'val seen = owner == "a"\nval safe'), '--witnesses seen', 9],
    [
      'a constant',
      (text) =>
        text.replace(
          'val safe = ',
          'pure val Rank = Map("a" -> 1, "b" -> 1, "c" -> 2)\nval safe = Nodes.forall(n => turns.get(n) <= Rank.get(n)) or ',
        ),
      '',
      9,
    ],
    [
      'an unused argument',
      (text) => text.replace('val safe = ', 'pure def yes(x) = true\nval safe = yes(1 / turns.get("c")) and '),
      '',
      10,
    ],
  ])('in %s', ([, change, args, line]) => {
    expect(builtIn(change(lock('owner != "x"')), `${args} ${ARGS}`)).toMatchObject({
      reason: 'not-symmetric',
      location: { line },
    });
  });

  test.for([
    ['val Odd = Set(owner)', 'it depends on a variable'],
    ['pure val Odd = 3', 'it is not a set'],
    ['pure val Odd = Nat', 'it has over 256 members'],
    ['pure val Odd = Set((1, 2), (2, 1))', 'its members are of another kind'],
    ['pure val Odd = Set("a", "z")', '"a" is in more than one of Nodes, Odd'],
  ])('as is the set in "%s"', ([more, why]) => {
    const safe = more.includes('"z"') ? 'not(owner.in(Odd))' : 'owner != "x"';
    expect(builtIn(lock(safe, 'strings', more), `${ARGS} --symmetry Odd`).message).toContain(why);
  });
});

describe('on random specs', () => {
  /** A type, a first value, and changes that use the members a and b. */
  const VARIABLES = [
    ['Node', 'Nobody', ['a', 'Nobody', 'if (X == a) b else X']],
    ['Set[Node]', 'Set()', ['X.union(Set(a))', 'X.exclude(Set(b))', 'Nodes.exclude(X)']],
    ['Node -> Node', 'Nodes.mapBy(n => n)', ['X.set(a, b)', 'X.set(a, X.get(b))', 'Nodes.mapBy(n => X.get(X.get(n)))']],
    [
      'Set[(Node, Node)]',
      'Set()',
      ['if (X.size() < 2) X.union(Set((a, b))) else X', 'X.map(p => (p._2, p._1))', 'Set((a, a))'],
    ],
    ['List[Node]', '[]', ['if (X.length() < 2) X.append(a) else X.tail()', 'X.select(n => n != b)', '[b]']],
    [
      '{ who: Node, count: int }',
      '{ who: Nobody, count: 1 }',
      ['{ ...X, who: a }', '{ ...X, count: X.count % 2 + 1 }', '{ who: b, count: 3 }'],
    ],
  ];
  const statesOf = (files, symmetry) => {
    const wanted = { init: 'init', step: 'step', invariants: [], temporal: [], witnesses: [], symmetry };
    const check = new ModelCheck(lowerModel(new ParsedSpec(quintLibrary(QUINT_ROOT), files, 'm', files), wanted));
    check.search.advance();
    return upTo(check.search.table.count).map((number) => storedState(check, number));
  };

  test.for(upTo(Number(process.env.RSM_ROUNDS ?? 12)))('the states are one of each orbit (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const { declared, names } = Object.values(KINDS)[seed % 3];
    const chosen = upTo(2).map(() => VARIABLES[random(VARIABLES.length)]);
    const each = (write) =>
      `all { ${chosen.map((variable, at) => `x${at}' = ${write(variable).replaceAll('X', `x${at}`)}`).join()} }`;
    const steps = upTo(4).map(() => each(([, , changes]) => changes[random(4)] ?? 'X'));
    const text = `module m { ${declared} ${chosen.map(([type], at) => `var x${at}: ${type}`).join(' ')}
      action init = ${each(([, first]) => first)}
      action step = { nondet a = Nodes.oneOf() nondet b = Nodes.oneOf() any { ${steps.join()} } } }`;
    const written = (value, permutation) => {
      const member = names.indexOf(value.label ?? value);
      if (member >= 0) return `@${permutation[member]}`;
      const parts =
        value.items?.map((item) => written(item, permutation)) ??
        value.entries?.map(
          ([key, item]) => `${written(key, permutation)}:${key === 'count' ? item : written(item, permutation)}`,
        );
      return parts ? `(${/set|map/.test(value.kind) ? parts.sort() : parts})` : 'nobody';
    };
    const group = everyPermutation(allOf(3));
    const orbitOf = (items) => group.map((permutation) => written({ items }, permutation)).sort()[0];
    const files = [{ path: 'm.qnt', text }];
    expect(statesOf(files, ['Nodes']).map(orbitOf).sort()).toEqual(
      [...new Set(statesOf(files, []).map(orbitOf))].sort(),
    );
  });
});
