import { describe, expect, test } from 'vitest';
import type { Host } from '../../../../engines/host.js';
import { withEdits } from '../../../../engines/kit/edits.js';
import { Sources } from '../../../../engines/kit/sources.js';
import { awaitsTranslation } from '../../../../engines/languages/tla/algorithm.js';
import { mutator } from '../../../../engines/languages/tla/mutate/index.js';
import { outlineOf } from '../../../../engines/languages/tla/outline.js';
import { nodesIn } from '../../../../engines/languages/tla/syntax.js';

const { raw } = String;
const CONFIG = 'INIT Init NEXT Next INVARIANT Safe';
const moduleOf = (body: string, name = 'M') => `---- MODULE ${name} ----\n${body}\n====\n`;
const withNext = (next: string) => raw`EXTENDS Integers, Sequences, TLC VARIABLES x, y
Init == x = "a" /\ y = "b"
Safe == x < 5 /\ y + 1 > 0
${next}`;

function taskOf(body: string, config = CONFIG, others = {}) {
  const sources = new Sources({ 'M.tla': moduleOf(body), 'M.cfg': config, ...others });
  return { spec: sources.read('M.tla'), sources, libraries: [], flags: [] };
}

async function mutantsOf(...what: Parameters<typeof taskOf>) {
  const task = taskOf(...what);
  return (await mutator.mutations(task, {} as Host)).map((mutation) => {
    const before = task.sources.read(mutation.path).text;
    const text = withEdits(before, [mutation]);
    const line = text.split('\n')[before.slice(0, mutation.start).split('\n').length - 1]?.trim();
    return { ...mutation, text, line };
  });
}

const linesOf = async (rule: string, ...what: Parameters<typeof taskOf>) =>
  (await mutantsOf(...what)).filter((each) => each.rule === rule).map(({ line }) => line);

describe('in TLA+', () => {
  test.for<[string, string, string[]]>([
    ['drop-guard', raw`x < y /\ y' = x`, [raw`TRUE /\ y' = x`]],
    ['negate-guard', raw`x < y /\ ~y /\ y' = x`, [raw`~(x < y) /\ ~y /\ y' = x`, raw`x < y /\ y /\ y' = x`]],
    ['negate-guard', "IF x THEN x' = y ELSE y' = x", ["IF ~(x) THEN x' = y ELSE y' = x"]],
    ['shift-comparison', "x' = (x =< y)", ["x' = (x < y)"]],
    ['shift-constant', "x' = 0", ["x' = 1", "x' = (-1)"]],
    [
      'shift-constant',
      raw`\E i \in 1..3 : x' = y[2]`,
      [raw`\E i \in 2..3 : x' = y[2]`, raw`\E i \in 1..2 : x' = y[2]`],
    ],
    ['swap-and-or', raw`x' = (x /\ y /\ x) /\ y' = y`, [raw`x' = (x \/ y \/ x) /\ y' = y`]],
    ['shift-constant', `x' = IF y = "a" THEN "b" ELSE "b"`, [`x' = IF y = "a" THEN "b?" ELSE "b"`]],
    ['swap-plus-minus', "x' = x+-y", ["x' = x- -y"]],
    ['swap-union-difference', raw`x' = x \cup y \cup x`, [raw`x' = (x \cup y) \ x`, raw`x' = (x \ y) \cup x`]],
    ['leave-unchanged', raw`x' \in y /\ y' = y`, [raw`UNCHANGED x /\ y' = y`]],
    ['remove-action', raw`x' = y \/ y' = x`, [raw`FALSE \/ y' = x`, raw`x' = y \/ FALSE`]],
    ['drop-guard', raw`Len(x) > 0 /\ Assert(y, "no") /\ y' = Head(x)`, []],
  ])('%s in %s', async ([rule, next, expected]) => {
    const lines = await linesOf(rule, withNext(`Next == ${next}`));
    expect(lines.toSorted()).toEqual(expected.map((each) => `Next == ${each}`).sort());
  });

  test('removes the fairness of the specification, and not that of a property', async () => {
    const body = withNext(raw`Next == x' = x
Spec == Init /\ [][Next]_x /\ \A i \in y : WF_x(Next)
Live == SF_x(Next) => <>(x > 1)`);
    const mutants = await mutantsOf(body, 'SPECIFICATION Spec PROPERTY Live');
    expect(mutants.map(({ line }) => line)).toEqual([raw`Spec == Init /\ [][Next]_x /\ \A i \in y : TRUE`]);
  });

  test.for<[string, string[]]>([
    ['WF_x(Next)', [raw`Next == FALSE \/ \E i \in y : Set(i)`, raw`Next == Up \/ FALSE`]],
    ['WF_x(Up)', [raw`Next == Up \/ FALSE`, 'Up == FALSE']],
    [raw`\A i \in y : SF_x(Up \/ (i > 0 /\ Set(i)))`, ['Set(i) == FALSE', 'Up == FALSE']],
  ])('under %s, removes an action so that no fairness demands it', async ([fairness, expected]) => {
    const body = withNext(raw`Up == x' = y
Set(i) == x' = i
Next == Up \/ \E i \in y : Set(i)
Spec == Init /\ [][Next]_x /\ ${fairness}`);
    expect((await linesOf('remove-action', body, 'SPECIFICATION Spec')).sort()).toEqual(expected);
  });

  test('leaves alone properties, constraints, sizes, and what is unused or replaced', async () => {
    const body = withNext(raw`CONSTANTS N, Step(_)
Limit == 7
Small == x < Limit
Old == 8
New == x + 9
Size == 3
Give(v) == x' = v
Next == \E late \in N : Safe /\ Step(Old) /\ UNCHANGED late.Limit
late == 6`);
    const mutants = await mutantsOf(body, `${CONFIG} CONSTRAINT Small CONSTANTS N <- Size Old <- New Step <- Give`);
    expect(new Set(mutants.map(({ line }) => line?.split(' ')[0]))).toEqual(new Set(['New', 'Give(v)', 'Next']));
  });

  test('follows EXTENDS and INSTANCE, but not into an installed library', async () => {
    const mutants = await mutantsOf(
      raw`EXTENDS Base
I == INSTANCE Inner WITH By <- 4
Next == I!Go`,
      CONFIG,
      {
        'Base.tla': moduleOf('VARIABLE x\nInit == x = TRUE\nSafe == x', 'Base'),
        'Inner.tla': moduleOf("CONSTANT By VARIABLE x\nGo == x' = By\nStop == x' = 1", 'Inner'),
      },
    );
    expect(mutants.map(({ path, line }) => `${path} ${line}`).sort()).toEqual([
      'Base.tla Init == x = FALSE',
      'Inner.tla Go == UNCHANGED x',
      'M.tla I == INSTANCE Inner WITH By <- 3',
      'M.tla I == INSTANCE Inner WITH By <- 5',
    ]);
    const library = { 'lib/Lib.tla': moduleOf("VARIABLE x\nNext == x' = 1", 'Lib'), 'lib/rsm-receipt.json': '' };
    const task = { ...taskOf('EXTENDS Lib', CONFIG, library), libraries: ['lib'] };
    expect(await mutator.mutations(task, {} as Host)).toEqual([]);
  });

  test('keeps the bullets of each list in one column', async () => {
    const body = withNext(raw`Next == \/ /\ IF x < 9 THEN /\ x' = 9 \* Why.
                            /\ \/ y = 1
                               \/ y = 10
                       ELSE x' = x
           /\ (\/ y
               \/ x) /\ \/ y' = x
                        \/ y' = y
        \/ x >= 10 /\ \/ UNCHANGED x
                      \/ UNCHANGED y`);
    const itemsOf = (text: string) =>
      nodesIn(outlineOf(text).tree!).flatMap(({ type, children }) => (type.endsWith('_list') ? children.length : []));
    const mutants = await mutantsOf(body);
    const original = itemsOf(moduleOf(body));
    expect(mutants.length).toBeGreaterThan(25);
    for (const { rule, text } of mutants) {
      const items = itemsOf(text);
      if (/^(drop-guard|remove-action)$/.test(rule)) expect(new Set(items), text).toEqual(new Set([2]));
      else expect(items, text).toEqual(original);
    }
  });

  test('refuses a module that the grammar cannot read', async () => {
    await expect(mutantsOf('Next == ) (')).rejects.toThrow(/cannot mutate M.tla/);
  });
});

const ALGORITHMS = {
  C: raw`--algorithm A {
variables x = "a", y = "b";
macro Unused() { x := 7 }
fair process (p \in Ids) {
a: while (TRUE) {
    await x = y;
    x := y;
    with (i \in Ids) { y := i; assert i > 1 };
b:+ either
      y := x
    or {
      y := self || x := self };
} } }`,
  P: raw`--algorithm A
variables x = "a", y = "b";
macro Unused() begin x := 7 end macro;
fair process p \in Ids begin
a: while TRUE do
    await x = y;
    x := y;
    with i \in Ids do y := i; assert i > 1 end with;
b:+ either
      y := x
    or
      y := self || x := self end either;
end while end process end algorithm`,
};
const TRANSLATION = raw`\* BEGIN TRANSLATION (chksum(pcal) = "1" /\ chksum(tla) = "2")
VARIABLES x, y
Next == x' = 3
Spec == [][Next]_x /\ WF_x(Next)
\* END TRANSLATION`;

describe.for(Object.entries(ALGORITHMS))('in the %s-syntax of PlusCal', ([syntax, algorithm]) => {
  test.for(['', TRANSLATION])('mutates the algorithm alone %#', async (translation) => {
    const mutants = await mutantsOf(`CONSTANT Ids\n(* ${algorithm} *)\n${translation}`, 'SPECIFICATION Spec');
    const starts = (rule: string, length: number) =>
      mutants.filter((each) => each.rule === rule).map(({ line }) => line?.slice(0, length));
    expect(starts('remove-fairness', 7)).toEqual(['process', 'b: eith']);
    expect(starts('split-atomic', 11)).toEqual(['Split: x :=', 'Split: with']);
    expect(starts('drop-guard', 20)).toEqual(['await TRUE;']);
    expect(starts('remove-action', 19)).toEqual([
      syntax === 'C' ? '{ await FALSE; y :=' : 'await FALSE; y := x',
      'await FALSE; y := s',
    ]);
    expect(starts('leave-unchanged', 5)).toEqual(['skip;', 'with ', 'skip', 'y := ', 'y := ']);
    expect(starts('shift-constant', 20)).toEqual([]);
    for (const { text } of mutants) {
      const outline = outlineOf(mutator.finish!(text));
      expect(outline.pluscal?.algorithm, text).toBeDefined();
      expect(awaitsTranslation(outline)).toBe(true);
    }
  });

  test('leaves fairness alone where the model does not use it', async () => {
    expect(await linesOf('remove-fairness', `(* ${algorithm} *)`)).toEqual([]);
  });
});

describe('a twin', () => {
  const base = moduleOf("VARIABLE x\nNext == x' = 1", 'Base');
  const task = () => taskOf('\\* EXPECT-STATES: 2\nEXTENDS Naturals, Base\nM == 1', CONFIG, { 'Base.tla': base });

  test('is the module under its new name, with its configuration', () => {
    expect(mutator.twin(task(), task().spec, 'MBuggy', 'VIOLATION Safe')).toEqual({
      'MBuggy.tla': `\\* EXPECT: VIOLATION Safe\n${moduleOf('EXTENDS Naturals, Base\nM == 1', 'MBuggy')}`,
      'MBuggy.cfg': CONFIG,
    });
  });

  test('has its own copy of a changed module that it imports', () => {
    const files = mutator.twin(task(), { path: 'Base.tla', text: base.replace('1', '2') }, 'MBuggy', 'VIOLATION');
    expect(files?.['MBuggy.tla']).toContain('EXTENDS Naturals, BaseBuggy\n');
    expect(files?.['BaseBuggy.tla']).toBe(moduleOf("VARIABLE x\nNext == x' = 2", 'BaseBuggy'));
  });
});

describe('a part of a definition that is selected by name', () => {
  const moves = raw`Moves(d) == \/ up:: x < 2 /\ x' = d
            \/ down:: x' = y`;

  test.for(['Moves(1)!up', 'Moves(1)!1', 'Moves(1)!up!2'])('is mutated through %s', async (use) => {
    expect(await linesOf('drop-guard', withNext(`${moves}\nNext == ${use}`))).toEqual([
      raw`Moves(d) == \/ up:: TRUE /\ x' = d`,
    ]);
  });

  test('is mutated in an instance, and keeps its label when it is removed', async () => {
    const others = { 'N.tla': moduleOf(`EXTENDS Integers VARIABLES x, y\n${moves}`, 'N') };
    const lines = await linesOf('remove-action', withNext('I == INSTANCE N\nNext == I!Moves(1)!down'), CONFIG, others);
    expect(lines).toEqual([raw`Moves(d) == \/ up:: FALSE`, raw`\/ down:: FALSE`]);
  });
});

test('a change to a helper alters the properties that use it, and a change to an action none', async () => {
  const body = raw`EXTENDS Integers, TLC VARIABLE x
Room(n) == n < 2
Low == x < 7
Init == x = 0
Up == Room(x) /\ Low /\ x < 9 /\ Assert(Low, "high") /\ x' = x + 1
Next == Up
Wrapped == LET r == Room(x) IN r
Safe == Wrapped \/ x >= 2
Goes == ENABLED Up
Grows == [][Up => x' > x]_x`;
  const mutants = await mutantsOf(body, 'INIT Init NEXT Next INVARIANTS Safe Goes PROPERTY Grows');
  expect(mutants.filter(({ rule }) => rule === 'shift-comparison').map(({ alters }) => alters)).toEqual([
    ['Safe'],
    ['assert'],
    [],
  ]);
});

test.for([raw`\* BEGIN TRANSLATION|\* END TRANSLATION`, '(** BEGIN TRANSLATION **)|(** END TRANSLATION **)'])(
  'a mutant loses its translation between %s',
  (markers) => {
    const text = moduleOf(
      `(* --algorithm a { variable x = 0; { x := 1 } } *)\n${markers.replace('|', '\nVARIABLE x\n')}`,
    );
    expect(mutator.finish!(text)).toBe(text.replace('VARIABLE x', ''));
  },
);
