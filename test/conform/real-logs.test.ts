/** Logs as services write them: with their own ids and amounts, from the middle of a run, and one for each process. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { conform } from '../../src/index.js';
import { rsm, rsmJson } from '../support/cli.js';

const tla = (name, body, config = '') => ({
  [`${name}.tla`]: `---- MODULE ${name} ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n${body}\n====\n`,
  [`${name}.cfg`]: `INIT Init NEXT Next ${config}`,
});

const MODELS = {
  'terms.qnt': `module terms {
    pure val NODES = Set("n1", "n2", "n3")
    var term: str -> int
    action init = term' = NODES.mapBy(_ => 0)
    action expire(node) = term' = term.setBy(node, t => t + 1)
    action step = { nondet node = NODES.oneOf()  expire(node) }
  }`,
  'deposit.qnt': `module deposit {
    var balance: int
    action init = balance' = 0
    action Add(amount) = balance' = balance + amount
    action Take(amount) = all { amount <= balance, balance' = balance - amount }
    action Close = all { balance > 0, balance' = 0 }
    action step = { nondet n = Nat.oneOf()  any { Add(n), Take(n), Close } }
  }`,
  'lock.qnt': `module lock {
    var holder: str
    action init = holder' = "none"
    action acquire(node) = all { holder == "none", holder' = node }
    action release(node) = all { holder == node, holder' = "none" }
    action step = { nondet n = Set("n1", "n2").oneOf()  any { acquire(n), release(n) } }
  }`,
  'hidden.qnt': `module hidden {
    var a: int
    var b: int
    action init = all { a' = 0, b' = 0 }
    action left = all { a' = (a + 1) % 150, b' = b }
    action right = all { a' = a, b' = (b + 1) % 150 }
    action ping = all { a' = a, b' = b }
    action step = any { left, right, ping }
  }`,
  ...tla(
    'Deposit',
    `VARIABLE balance
Init == balance = 0
Add(amount) == balance' = balance + amount
Take(amount) == amount <= balance /\\ balance' = balance - amount
Close == balance > 0 /\\ balance' = 0
Next == \\E n \\in Nat : Add(n) \\/ Take(n) \\/ Close
Small == balance < 5`,
    'CONSTRAINT Small',
  ),
  ...tla(
    'Lock',
    `CONSTANTS Nodes, None
VARIABLE holder
Init == holder = None
acquire(node) == holder = None /\\ holder' = node
release(node) == holder = node /\\ holder' = None
Next == \\E n \\in Nodes : acquire(n) \\/ release(n)
Alike == Permutations(Nodes)`,
    'CONSTANTS Nodes = {n1, n2} None = none SYMMETRY Alike',
  ),
  ...tla(
    'Choices',
    `VARIABLES x, seen
Init == x = 0 /\\ seen = {}
Jump == x' \\in {n \\in Int : n > x} /\\ UNCHANGED seen
Copy == \\E v \\in Int : x' = v /\\ seen' = {v}
Post(m) == seen' = {m.id} /\\ x' = Len(m.path)
Mark(ids) == seen' = ids /\\ x' = Cardinality(ids)
Swap(a, b) == x' = a - b /\\ UNCHANGED seen
Put(k) == x' = k /\\ UNCHANGED seen
Tick == x < 0 /\\ (ENABLED \\E k \\in 1..2 : x' = k) /\\ x' = x - 1 /\\ UNCHANGED seen
Next == \\/ Jump \\/ Copy \\/ Tick
        \\/ \\E m \\in [id : Nat, path : Seq(STRING)] : Post(m)
        \\/ \\E s \\in SUBSET (1..1000000) : Mark(s)
        \\/ \\E a, b \\in Nat : a > b /\\ Swap(b, a)
        \\/ \\E k \\in 1..20 : Put(k) \\/ Put(k + 100)`,
  ),
  ...tla(
    'Clock',
    `VARIABLES now, fired
Init == now = 0 /\\ fired = 0
Tick == now' = now + 1 /\\ UNCHANGED fired
Fire == now >= 50 * (fired + 1) /\\ fired' = fired + 1 /\\ UNCHANGED now
Next == Tick \\/ Fire`,
  ),
  ...tla(
    'Queue',
    `VARIABLES queue, got
Init == queue = <<>> /\\ got = [last |-> 0, all |-> {}]
Send(n) == queue' = Append(queue, n) /\\ UNCHANGED got
Receive(n) == queue # <<>> /\\ Head(queue) = n /\\ queue' = Tail(queue) /\\ got' = [last |-> n, all |-> {got.last, n}]
Next == \\E n \\in Nat : Send(n) \\/ Receive(n)`,
  ),
  ...tla(
    'Safe',
    `VARIABLE code
Init == code = 0
Dial == code' \\in Nat
Open == code = 987654321 /\\ UNCHANGED code
Wait == UNCHANGED code
Next == Dial \\/ Open \\/ Wait`,
  ),
  'Counter.tla': `---- MODULE Counter ----
EXTENDS Naturals
(* --algorithm Counter
variable total = 0;
process Worker \\in {1, 2}
begin Add: with n \\in Nat do total := total + n end with;
end process;
end algorithm *)
====
`,
  'Counter.cfg': 'SPECIFICATION Spec',
};

// One folder for all the tests, so that each model is read once and then found in the cache.
const cwd = mkdtempSync(join(tmpdir(), 'rsm-test-'));
for (const [name, text] of Object.entries(MODELS)) writeFileSync(join(cwd, name), text);
beforeEach(() => void (process.env.RSM_CACHE_DIR = join(cwd, 'cache')));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

let files = 0;
function logOf(lines) {
  const path = join(cwd, `${++files}.jsonl`);
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return path;
}
const checked = (spec, lines, options) => conform(join(cwd, spec), logOf(lines), options);
const together = (spec, logs, options) => conform(join(cwd, spec), logs.map(logOf), options);
const times = (count, lineAt) => Array.from({ length: count }, (_, at) => lineAt(at)).flat();
const step = (action, picks, state) => ({ action, picks, state });
const [acquire, release] = ['acquire', 'release'].map((action) => (node, state) => step(action, { node }, state));
const uuid = (n) => `3f2b8c1e-7a41-4d0e-9b55-${String(n).padStart(12, '0')}`;
const outcome = ({ verdict, location, message }) =>
  verdict === 'PASS' ? verdict : `${verdict} ${verdict === 'ERROR' ? message : location?.line}`;

describe('a model without end', () => {
  test('judges a log by the states that it leads to', async () => {
    const termsAt = (at) => Object.fromEntries([0, 1, 2].map((n) => [`n${n + 1}`, Math.floor((at + 3 - n) / 3)]));
    const lines = times(200, (at) => step('expire', { node: `n${(at % 3) + 1}` }, { term: termsAt(at) }));
    expect(outcome(await checked('terms.qnt', lines))).toBe('PASS');
    expect(outcome(await checked('terms.qnt', lines.toSpliced(150, 1)))).toBe('VIOLATION 151');
  });

  describe.for(['deposit.qnt', 'Deposit.tla'])('in %s', (spec) => {
    const add = (amount, balance = amount) => step('Add', { amount }, { balance });
    test.each([
      [[add(250), { action: 'Close' }, add(2 ** 40)], 'PASS'],
      [[add(-1)], 'VIOLATION 1'],
      [[add('250', 250)], 'VIOLATION 1'],
      [[add(250, 251)], 'VIOLATION 1'],
      [[{ action: 'Close' }], 'VIOLATION 1'],
      [[add(1), add(undefined, 123456), { state: { balance: 456 } }], 'PASS'],
      [[add(9), add(undefined, 1)], 'UNPROVEN 2'],
    ])('%j is %s', async (lines, expected) => {
      expect(outcome(await checked(spec, lines))).toBe(expected);
    });

    test('an impossible line names the false guard, with its values', async () => {
      const { blocked } = await checked(spec, [add(250), step('Take', { amount: 300 })]);
      const values = [{ '#bigint': '300' }, { '#bigint': '250' }];
      expect(blocked).toMatchObject([{ action: 'Take', expression: 'amount <= balance', is: 'false', values }]);
    });
  });

  test.each([
    [step('Jump', {}, { x: 10 ** 12 }), 'PASS'],
    [step('Jump', {}, { x: 0 }), 'VIOLATION 1'],
    [step('Copy', {}, { x: -77777, seen: [-77777] }), 'PASS'],
    [step('Copy', {}, { x: -77777, seen: [1] }), 'VIOLATION 1'],
    [step('Post', { m: { id: 99, path: ['a', 'b'] } }, { x: 2 }), 'PASS'],
    [step('Post', { m: { id: -1, path: [] } }), 'VIOLATION 1'],
    [step('Post', { m: { id: 1, path: [], more: 1 } }), 'VIOLATION 1'],
    [step('Mark', { ids: [70000, 3] }, { x: 2 }), 'PASS'],
    [step('Mark', { ids: [3, 3] }), 'VIOLATION 1'],
    [step('Mark', { ids: [0] }), 'VIOLATION 1'],
    [step('Swap', { a: 100, b: 700 }, { x: -600 }), 'PASS'],
    [step('Swap', { a: 700, b: 100 }), 'VIOLATION 1'],
    [step('Put', { k: 117 }), 'PASS'],
    [step('Put', { k: 50 }), 'VIOLATION 1'],
    [[step('Copy', { v: -1 }), step('Tick', {}, { x: -2 })], 'PASS'],
    [[step('Copy', { v: -1 }), step('Tick', { k: 1 })], 'ERROR the model has no pick of Tick called "k"'],
  ])('what a line gives need only be a member: %j is %s', async (lines, expected) => {
    expect(outcome(await checked('Choices.tla', [lines].flat()))).toBe(expected);
  });

  test('in PlusCal, a label is an action, and the end of the algorithm is none', async () => {
    const lines = [step('Add', { self: 2, n: 500 }), step('Add', { self: 1, n: 7 }, { total: 507 })];
    expect(outcome(await checked('Counter.tla', lines))).toBe('PASS');
    expect(outcome(await checked('Counter.tla', [...lines, { state: { total: 507 } }]))).toBe('VIOLATION 3');
  });

  test('every run keeps its state while the values of a long log are let go', async () => {
    const of = (run, ...parts) => ({ run, ...step(...parts) });
    const lines = [
      of('idle', 'Send', { n: 7 }),
      of('idle', 'Send', { n: 8 }),
      of('idle', 'Receive', { n: 7 }),
      ...times(15_000, (n) => [of('busy', 'Send', { n }), of('busy', 'Receive', { n })]),
      of('idle', 'Receive', { n: 8 }, { got: { last: 8, all: [8, 7] } }),
      of('idle', 'Receive', { n: 8 }),
    ];
    expect(outcome(await checked('Queue.tla', lines, { by: 'run' }))).toBe(`VIOLATION ${lines.length}`);
  });
});

describe('ids', () => {
  const held = (count) => times(count, (n) => [acquire(uuid(n)), release(uuid(n))]);

  test('without the option, the first line fails and names it', async () => {
    expect(await checked('lock.qnt', held(2))).toMatchObject({
      verdict: 'VIOLATION',
      advice: expect.stringMatching(/not in Set\("n1", "n2"\).*--ids/),
    });
  });

  test.each([
    ['lock.qnt', 'n', 2],
    ['Lock.tla', 'Nodes', 2],
    ['Lock.tla', 'Nodes', 3000],
  ])('%s takes %s from a log that has %i', async (spec, set, count) => {
    const options = { ids: { [set]: 'node' } };
    expect(outcome(await checked(spec, held(count), options))).toBe('PASS');
    const stolen = [...held(count), acquire(uuid(0)), release(uuid(1))];
    expect(outcome(await checked(spec, stolen, options))).toBe(`VIOLATION ${stolen.length}`);
  });

  test('the whole model has them, whatever their characters', async () => {
    const odd = 'say "é"\n';
    const lines = [step('expire', { node: odd }), step('expire', { node: 'b' }, { term: { [odd]: 1, b: 1 } })];
    expect(outcome(await checked('terms.qnt', lines, { ids: { NODES: ['node'] } }))).toBe('PASS');
  });

  test.each([
    [{ Node: 'node' }, 'no constant set "Node"'],
    [{ Nodes: 'user' }, 'no line has a pick or a variable "user"'],
    [{ Nodes: [] }, 'ids takes a set and its picks'],
  ])('%j is an ERROR', async (ids, says) => {
    expect(outcome(await checked('Lock.tla', held(1), { ids }))).toContain(says);
  });

  test('an empty log is called empty', async () => {
    expect(outcome(await checked('Lock.tla', [], { ids: { Nodes: 'node' } }))).toMatch(/^ERROR .* is empty/);
  });

  test('the command reads them from a pipe', async () => {
    const input = readFileSync(logOf(held(3)));
    const result = await rsmJson(['conform', 'Lock.tla', '-', '--ids', 'Nodes=node'], { cwd, input });
    expect(result).toMatchObject({ verdict: 'PASS', log: { steps: 6 } });
  });
});

describe('a log that starts in the middle of a run', () => {
  const lines = [release('n1', { holder: 'none' }), acquire('n2', { holder: 'n2' })];

  test('fails at its first line, which names the option and the guard', async () => {
    const { exitCode, stdout } = await rsm(['conform', 'lock.qnt', logOf(lines)], { cwd });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Why the step is not possible:\n +release: holder == node is false[^]*pass --mid-run/);
  });

  test('passes with it, and only its start is free', async () => {
    expect(outcome(await checked('lock.qnt', lines, { midRun: true }))).toBe('PASS');
    expect(outcome(await checked('lock.qnt', [...lines, release('n1')], { midRun: true }))).toBe('VIOLATION 3');
    expect(outcome(await checked('lock.qnt', [release('n3')], { midRun: true }))).toBe('VIOLATION 1');
  });

  test('on a model without end, a start that was not found may exist', async () => {
    const options = { midRun: true, maxStates: 1000 };
    const fired = (now, count) => step('Fire', {}, { now, fired: count });
    expect(outcome(await checked('Clock.tla', [fired(5000, 1)], options))).toBe('UNPROVEN 1');
    expect(outcome(await checked('Clock.tla', [fired(100, 1), fired(100, 2)], options))).toBe('PASS');
    expect(outcome(await checked('Clock.tla', [fired(99, 1), fired(99, 2)], options))).toBe('VIOLATION 2');
  });

  test('may be thousands of steps from the initial state', async () => {
    const expire = (node, n1, n2, n3) => step('expire', { node }, { term: { n1, n2, n3 } });
    const late = [expire('n1', 900, 0, 700), expire('n2', 900, 1, 700)];
    expect(outcome(await checked('terms.qnt', late, { midRun: true }))).toBe('PASS');
    expect(outcome(await checked('terms.qnt', [...late, late[1]], { midRun: true }))).toBe('VIOLATION 3');
  });

  test.for(['deposit.qnt', 'Deposit.tla'])('may follow amounts that it does not give, in %s', async (spec) => {
    const take = (amount, balance) => step('Take', { amount }, { balance });
    expect(outcome(await checked(spec, [take(300, 471_100), take(100, 471_000)], { midRun: true }))).toBe('PASS');
    expect(outcome(await checked(spec, [take(300, 471_100), take(100, 5)], { midRun: true }))).toBe('VIOLATION 2');
  });

  test('a graph has the option too', async () => {
    const transitions = [false, true].map((on) => ({ label: on ? 'off' : 'on', when: { on }, set: { on: !on } }));
    writeFileSync(join(cwd, 'lamp.sm.json'), JSON.stringify({ fields: ['on'], initial: { on: false }, transitions }));
    const [on, off] = [{ action: 'on' }, { action: 'off' }];
    expect(outcome(await checked('lamp.sm.json', [off, on]))).toBe('VIOLATION 1');
    expect(outcome(await checked('lamp.sm.json', [off, on], { midRun: true }))).toBe('PASS');
    expect(
      outcome(
        await together('lamp.sm.json', [
          [off, off],
          [on, on],
        ]),
      ),
    ).toBe('PASS');
  });
});

describe('several logs', () => {
  const sent = (numbers) => numbers.map((n) => step('Send', { n }));
  const received = (numbers) => numbers.map((n) => step('Receive', { n }));
  const [odd, even] = [1, 2].map((first) => times(40, (at) => 2 * at + first));

  test('pass in the one order that the model allows, however lopsided', async () => {
    const result = await together('Queue.tla', [received([...even, ...odd]), sent(odd), sent(even)]);
    expect(result).toMatchObject({ verdict: 'PASS', log: { steps: 160, runs: 1, paths: expect.any(Array) } });
  });

  test("keep each one's own order", async () => {
    const result = await together('Queue.tla', [received([1, 3, 2]), sent([1, 2, 3])]);
    expect(result).toMatchObject({ verdict: 'VIOLATION', location: { file: result.log.paths[0], line: 2 } });
  });

  test('name every line that waits', async () => {
    const result = await together('Lock.tla', [[release('n1')], [acquire('n2'), acquire('n2')]]);
    expect(result.impossible.waiting).toEqual([{ file: result.log.paths[1], line: 2 }]);
  });

  test('may each hold a part of several runs', async () => {
    const of = (run, lines) => lines.map((line) => ({ run, ...line }));
    const logs = [
      [...of('a', received([1])), ...of('b', sent([2]))],
      [...of('b', received([2])), ...of('a', sent([1]))],
    ];
    expect(await together('Queue.tla', logs, { by: 'run' })).toMatchObject({ verdict: 'PASS', log: { runs: 2 } });
    expect((await together('Queue.tla', logs)).verdict).toBe('VIOLATION');
  });

  test('fail at a line that no order can mend, however many orders there are', async () => {
    const logs = ['a', 'b', 'c', 'd'].map((node) => times(300, () => [acquire(node), release(node)]));
    const options = { ids: { Nodes: 'node' } };
    expect(outcome(await together('Lock.tla', logs, options))).toBe('PASS');
    const result = await together('Lock.tla', logs.with(2, logs[2].toSpliced(400, 1)), options);
    expect(result).toMatchObject({ verdict: 'VIOLATION', location: { file: result.log.paths[2], line: 401 } });
  });

  test('are no VIOLATION where only an order that was dropped fits', async () => {
    const dialled = [987654321, 1].map((code) => step('Dial', {}, { code }));
    const logs = [dialled, [...times(20, () => step('Wait')), step('Open')]];
    expect(outcome(await together('Safe.tla', logs, { maxStates: 1 }))).toBe('UNPROVEN 21');
    expect(outcome(await together('Safe.tla', logs))).toBe('PASS');
  });

  test('name the line that fitted no order when time runs out', async () => {
    const result = await together('Queue.tla', [sent(odd), sent(even), received([0])], { timeoutMs: 3000 });
    expect(result).toMatchObject({ reason: 'timeout', location: { file: result.log.paths[2], line: 1 } });
  });

  test('are UNPROVEN where there are too many orders to try', async () => {
    const logs = [sent(odd), sent(even), received([0])];
    expect((await together('Queue.tla', logs, { maxStates: 20 })).verdict).toBe('UNPROVEN');
  });
});

describe('an ITF trace', () => {
  test("of rsm traces has the names of the model's choices, and is a log", async () => {
    const { files: written } = await rsmJson(['traces', 'lock.qnt'], { cwd });
    const itf = JSON.parse(readFileSync(join(cwd, written[0]), 'utf8'));
    expect(itf.states[1]['mbt::nondetPicks']).toEqual({ n: { tag: 'Some', value: 'n1' } });
    expect((await rsmJson(['conform', 'lock.qnt', ...written], { cwd })).verdict).toBe('PASS');

    const changed = async (change) => {
      const copy = structuredClone(itf);
      change(copy.states);
      writeFileSync(join(cwd, 'changed.json'), JSON.stringify(copy, null, 2));
      return (await conform(join(cwd, 'lock.qnt'), join(cwd, 'changed.json'))).message;
    };
    expect(await changed(() => undefined)).toContain('is a behaviour');
    expect(await changed((states) => (states[1]['mbt::nondetPicks'].n.value = 'n2'))).toMatch(/^state 1: acquire does/);
    expect(await changed((states) => states.shift())).toBe('state 0: it is not an initial state');
  });

  test('needs no actions, and several are several runs', async () => {
    const trace = (...steps) => ({
      vars: ['now', 'fired'],
      states: steps.map((now) => ({ now: { '#bigint': String(now) }, fired: 0 })),
    });
    const passed = await together('Clock.tla', [[trace(0, 1, 2)], [trace(0, 1)]]);
    expect(passed).toMatchObject({ verdict: 'PASS', log: { runs: 2, steps: 3 } });
    expect((await checked('Clock.tla', [trace(0, 2)])).verdict).toBe('VIOLATION');
    expect((await checked('Clock.tla', [trace()])).verdict).toBe('ERROR');
  });
});

describe('hidden steps', () => {
  const hidden = ['left', 'right'];

  test('are followed only as far as the state that a line gives', async () => {
    const lines = times(1000, (at) => ({ state: { a: at % 150, b: (at * 7) % 149 } }));
    expect(outcome(await checked('hidden.qnt', lines, { hidden }))).toBe('PASS');
  });

  test('may have no end', async () => {
    const options = { hidden: ['Tick'], maxStates: 1000 };
    expect(
      outcome(
        await checked(
          'Clock.tla',
          times(100, () => ({ action: 'Fire' })),
          options,
        ),
      ),
    ).toBe('PASS');
    expect(outcome(await checked('Clock.tla', [step('Fire', {}, { fired: 2 })], options))).toBe('UNPROVEN 1');
  });

  const endless = [[step('Fire', {}, { fired: 2 })], { hidden: ['Tick'], maxStates: 10 ** 9 }];

  test('obey the time limit', async () => {
    const result = await checked('Clock.tla', endless[0], { ...endless[1], timeoutMs: 1000 });
    expect(result).toMatchObject({ reason: 'timeout', message: expect.stringMatching(/time ran out after \d line/) });
  });

  test('let a signal be heard', async () => {
    const result = await checked('Clock.tla', endless[0], { ...endless[1], signal: AbortSignal.timeout(700) });
    expect(result.reason).toBe('interrupted');
  });
});

test('a state under a wrong name is an ERROR at its line', async () => {
  const lines = [acquire('n1', { holder: 'n1' }), { ...release('n1'), State: { holder: 'n2' } }];
  expect(await checked('lock.qnt', lines, { strict: true })).toMatchObject({ verdict: 'ERROR', location: { line: 2 } });
});
