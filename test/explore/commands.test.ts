import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../engines/kit/itf.js';
import { stateGraph } from '../../src/conform/graph.js';
import { readArguments } from '../../src/explore/arguments.js';
import { openSession } from '../../src/explore/session.js';
import { explore } from '../../src/index.js';
import { callOf } from '../../src/report/story/call.js';
import { formatValue } from '../../engines/kit/values.js';
import { folderWith, ROOT } from '../support/cli.js';
import { BANK, HUGE, int, tla, walk } from './models.js';

const callsIn = ({ steps }) => steps.map(callOf);
const errorsIn = ({ answers }) => answers.map(({ error }) => error);
const counter = (next: string, config = '') => tla(`VARIABLE x\nInit == x = 0\n${next}`, config);

test('one model gives the same answers in Quint and in TLA+', async () => {
  const folder = folderWith(BANK);
  const answersOn = async (spec: string, credit: string) => {
    const commands = ['why pay', 'open', '4', 'pay("bob", 2)', `print ${credit} - 1`, 'why pay(user: "bob")', 'back'];
    const { answers, trace, exitCode } = await explore(join(folder, spec), commands);
    const told = answers.map(({ position, value, enabled, blocked }) => ({
      calls: position && callsIn(position),
      disabled: position?.disabled,
      violated: position?.violated.map(({ name, why }) => [name, why.bindings, why.values]),
      value,
      enabled,
      blocked: blocked?.map(({ bindings, values }) => [bindings.user, values]),
    }));
    return { exitCode, told, walk: trace.states.map(callOf) };
  };
  const quint = await answersOn('bank.qnt', 'credit.get("bob")');
  expect(await answersOn('Bank.tla', 'credit["bob"]')).toEqual(quint);
  expect(quint).toMatchObject({ exitCode: 0, walk: ['initial state', 'open', 'pay(user: "bob", amount: 2)'] });
  expect(quint.told).toMatchObject([
    { enabled: false },
    { disabled: ['open'], calls: { length: 4, 0: 'pay(user: "ann", amount: 1)' } },
    { violated: [] },
    { violated: [['solvent', { u: 'bob' }, [int(-1), int(0)]]], calls: { length: 2 } },
    { value: int(-2) },
    { enabled: false, blocked: [['bob', [int(-1), int(0)]]] },
    { violated: [] },
  ]);
});

test.for(['docs/tutorial/seat.qnt', 'bench/models/dekker.qnt', 'bench/models/Pool1e6.tla'])(
  'the steps along a walk through %s are the edges of its graph',
  async (path) => {
    const spec = join(ROOT, path);
    const graph = await stateGraph(spec, { engine: 'builtin', maxStates: 400, cache: false });
    const session = await openSession(spec, {});
    const numbers = new Map(graph.states.map((state, number) => [canonical(state), number]));
    for (let turn = 0; turn < 40; turn++) {
      while (session.explorer.position.cut.length > 0) await session.run('more');
      const { values, steps, depth } = session.explorer.position;
      const edges = graph.edges.filter(({ from }) => from === numbers.get(canonical(values)));
      if (depth !== null)
        expect(
          steps.map((step) => canonical([step.action, step.picks, { ...values, ...step.changes }])).sort(),
        ).toEqual(edges.map(({ action, picks, to }) => canonical([action, picks, graph.states[to]])).sort());
      const goesBack = steps.length === 0 || depth === (graph.complete ? 20 : 2);
      await session.run(goesBack ? `back ${depth}` : String(1 + ((turn * 7) % steps.length)));
    }
    await session.close();
    expect(session.result.exitCode).toBe(0);
  },
);

describe('huge and endless sets', () => {
  test('each action has its turn in the list, and what is cut is said', async () => {
    const { start, end } = await walk(HUGE, ['Init(x: 999999999)']);
    expect(start).toMatchObject({ depth: null, steps: { length: 20 }, cut: [{ rest: 'more', pickNames: ['x'] }] });
    expect(end.values.x).toEqual(int(999999999));
    expect(callsIn(end).slice(0, 2)).toEqual(['Flip', 'Pick(t: {}, p: "p1")']);
    // The guard of Add does not look at its argument, so one try settles all of Nat.
    expect(end.disabled).toEqual(['Add']);
    expect(end.cut).toMatchObject([
      { action: 'Rare', rest: 'untried' },
      { action: 'Pick', rest: 'more' },
    ]);
  });

  test('arguments reach a member that no list would', async () => {
    const commands = ['1', 'why Add', 'why Rare', 'Rare(987654)', 'Pick(p: p2, t: {45, 1})', 'Flip', 'Add(k: -1)'];
    const { answers, end } = await walk(HUGE, commands);
    expect(answers[1]).toMatchObject({ enabled: false, blocked: [{ expression: 'isOpen', location: { line: 6 } }] });
    expect(answers[2].enabled).toBeNull();
    expect(answers[6].error).toBe('Add(k: -1) is not possible here: Nat has no such member');
    expect(end).toMatchObject({ values: { x: int(987654), s: { '#set': [int(1), int(45)] } } });
    expect(end.violated).toMatchObject([{ name: 'Small', why: { bindings: { e: int(45) } } }]);
  });

  test('a number is of the last list, which more and steps change', async () => {
    const { answers, end } = await walk(HUGE, ['1', 'steps Pick(p: p2)', 'more', '40']);
    expect(answers.slice(1, 3).map(({ position }) => position.steps.length)).toEqual([10, 40]);
    expect(end.after.picks).toEqual(answers[2].position.steps[39].picks);
    expect(end.after.picks.p).toBe('p2');
  });

  test.for([
    ['Int', '-7'],
    ['[1..40 -> 1..40]', `[${Array(40).fill(9).join()}]`],
    ['[a: Nat, b: BOOLEAN]', '{ a: 77, b: true }'],
    ['{n \\in 1..1000000000 : n % 2 = 0}', '500000000'],
    ['Seq(Nat)', '[5, 6]'],
  ])('a variable takes any member of %s', async ([set, value]) => {
    const { start, end } = await walk(counter(`Next == x' \\in ${set}`), [`Next(${value})`]);
    expect(start).toMatchObject({ cut: [{ action: 'Next' }], failures: [] });
    expect(formatValue(end.values.x).replaceAll(' ', '')).toBe(value.replaceAll(' ', ''));
  });
});

test('an action that is named before an initial state starts from one that allows it', async () => {
  const model = tla(`VARIABLE x\nInit == x \\in 0..2\nDown == x > 1 /\\ x' = x - 1\nNext == Down`);
  const { answers, trace } = await walk(model, ['print x', 'print 1 + 1', 'Down', 'back 2', '1']);
  expect(answers).toMatchObject([
    { error: 'choose an initial state first, by its number' },
    { value: int(2) },
    { message: 'The walk starts in initial state 3.', position: { values: { x: int(1) }, disabled: ['Down'] } },
    { position: { depth: null, steps: { length: 3 } } },
    {},
  ]);
  expect(trace.states).toEqual([{ action: null, values: { x: int(0) } }]);
});

test('a command that fails says why, and leaves the walk as it was', async () => {
  const slips = {
    opne: 'there is no command or action "opne"; did you mean open?',
    '9': 'there is no step 9: the list has 4',
    open: 'open is not possible here',
    'pay(who: 1)': 'pay takes user, amount, and who is no variable either',
    'pay("ann", 1, 2)': 'pay takes user, amount',
    'pay("ann", user: "bob")': 'user is given twice',
    'pay("ann" 1)': expect.stringContaining('cannot read the arguments at 1'),
    'back 2': 'the walk can go back only 1 step',
    'back x': 'back takes a number of steps, not x',
    print: 'print needs an expression',
    'print 1 +': '1 + is not a TLA+ expression',
    'print nope': expect.stringContaining('nope'),
    "print isOpen'": "isOpen' is an action, and not about one state",
    'print 1 + "a"': '1 + "a" has no value here: a string stands where an integer is needed',
    'print 3 /\\ TRUE': '3 /\\ TRUE has no value here: a condition is neither true nor false',
    'why constructor': expect.stringContaining('there is no action "constructor"'),
  };
  const files = { 'Bank.tla': BANK['Bank.tla'], 'Bank.cfg': BANK['Bank.cfg'] };
  const result = await walk(files, ['open', ...Object.keys(slips), '', '# a comment', 'quit', 'pay']);
  expect(errorsIn(result)).toEqual([undefined, ...Object.values(slips), undefined]);
  expect(result).toMatchObject({ exitCode: 2, end: result.answers[0].position, trace: { states: { length: 2 } } });
});

test('Quint goes on printing after an expression that it rejects', async () => {
  const { answers } = await walk(BANK, ['print nope', 'print open', 'print 1 + "a"', 'print (START, USERS.size())']);
  expect(answers).toMatchObject([
    { error: expect.stringContaining('nope') },
    { error: expect.stringMatching(/^open assigns /) },
    { error: expect.any(String) },
    { value: { '#tup': [int(3), int(2)] } },
  ]);
});

test('an action that fails does not hide the others', async () => {
  const next = `Div == x' = 1 \\div x\nOdd == Assert(x > 0, "no") /\\ x' = x\nUp == x' = x + 1\nNext == Div \\/ Odd \\/ Up`;
  const { start, answers } = await walk(counter(next), ['Div']);
  expect(callsIn(start)).toEqual(['Up']);
  expect(start.failures).toMatchObject([{ name: 'Div', location: { line: 5 } }, { name: 'Odd' }]);
  expect(answers[0].error).toMatch(/^Div fails here: division by zero \(.*M\.tla:5\)$/);
});

test('an expression that takes too long is given up', async () => {
  const slow = 'print \\A a, b, c \\in 1..5000 : a + b + c > x';
  const result = await walk(counter("Next == x' = x + 1"), [slow, '1'], { timeoutMs: 200 });
  expect(errorsIn(result)).toEqual([expect.stringContaining('has no value here'), undefined]);
});

test('constraints and properties of steps are told', async () => {
  const definitions = "Next == x' \\in {x - 1, x + 1}\nLow == x < 1\nGrows == [][x' > x]_x";
  const { answers } = await walk(counter(definitions, 'CONSTRAINT Low\nPROPERTY Grows'), ['2', '1']);
  expect(answers.map(({ position }) => position)).toMatchObject([
    { outside: ['Low'], violated: [] },
    { outside: [], violated: [{ name: 'Grows' }] },
  ]);
});

test('an action may have the name of a command', async () => {
  const next = "save == x' = x + 1\nback == x' = x + 10\nNext == save \\/ back";
  const { end } = await walk(counter(next), ['save', 'take back', 'back()', 'back']);
  expect(end.values.x).toEqual(int(11));
});

test('PlusCal is walked by its labels, with no translation in the file', async () => {
  const algorithm = `(* --algorithm M
variables lock = 0;
process P \\in 1..2 begin
  Take: await lock = 0; lock := self;
  Give: lock := 0;
end process; end algorithm; *)`;
  const files = { ...tla(algorithm), 'M.cfg': 'SPECIFICATION Spec' };
  const { answers } = await walk(files, ['Take(2)', 'why Take(1)', 'print pc[2]']);
  expect(callsIn(answers[0].position)).toEqual(['Give(self: 2)']);
  expect(answers[1].blocked).toMatchObject([{ expression: 'lock = 0', location: { line: 6 } }]);
  expect(answers[2].value).toBe('Give');
});

test.for([
  ['no-initial-state', tla("VARIABLE x\nInit == x \\in {}\nNext == x' = x")],
  ['evaluation-error', tla("VARIABLE x\nInit == x = 1 \\div 0\nNext == x' = x")],
  ['assumption-false', counter("ASSUME 1 > 2\nNext == x' = x")],
  ['assumption-false', { 'a.qnt': BANK['bank.qnt'].replace('var isOpen', 'assume few = START < 3  var isOpen') }],
  ['parse-error', counter('Next ==')],
  ['unsupported', { 'a.sm.json': '{}' }],
] as const)('a model that cannot be walked is an ERROR: %s', async ([reason, files]) => {
  expect(await walk(files, ['1'])).toMatchObject({ verdict: 'ERROR', exitCode: 2, reason });
});

test('save writes ITF, and replaces no part of a spec', async () => {
  const folder = folderWith(BANK);
  const saves = ['bank.qnt', 'Bank.cfg', 'out/walk.itf.json'].map((name) => `save ${join(folder, name)}`);
  const result = await explore(join(folder, 'Bank.tla'), ['open', ...saves], { constants: { START: '7' } });
  expect(errorsIn(result).map((error) => /would overwrite/.test(error))).toEqual([false, true, true, false]);
  expect(readFileSync(join(folder, 'Bank.cfg'), 'utf8')).toBe(BANK['Bank.cfg']);
  expect(JSON.parse(readFileSync(join(folder, 'out/walk.itf.json'), 'utf8'))).toMatchObject({
    vars: ['credit', 'isOpen'],
    states: [{ credit: { '#map': { 0: ['ann', int(7)] } } }, { '#meta': { index: 1, action: 'open' }, isOpen: true }],
  });
});

test.for([
  '-3',
  '"a \\"b\\", (c)"',
  '{1, 2}',
  '[true, []]',
  '(1, "a")',
  '{ a: 1, b: {} }',
  'Map(1 -> Idle, 2 -> Some(3))',
  'Pair((1, 2))',
])('%s is read as it is shown', (text) => {
  expect(readArguments(`(n: ${text})`, false).map(({ name, value }) => [name, formatValue(value)])).toEqual([
    ['n', text],
  ]);
});
