/** From specs to a gate, and what that gate then lets through. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import schema from '../../../schema/rsm.schema.json' with { type: 'json' };
import { withMaxSteps } from '../../../engines/checkers/fizzbee/max-steps.js';
import { Sources } from '../../../engines/kit/sources.js';
import { actionsOf } from '../../../engines/languages/fizz/actions.js';
import { sweep } from '../../../src/index.js';
import { adopt } from '../../../src/sweep/adopt/adopt.js';
import { folderWith } from '../../support/cli.js';

const isValid = new Ajv({ strict: false }).compile(schema);
const tla = (name, body) => `\\* ENGINE: builtin\n---- MODULE ${name} ----\nEXTENDS Integers\n${body}\n====\n`;
const STOCK = {
  'Stock.tla': tla(
    'Stock',
    `VARIABLE stock
Init == stock = 1
Sell == stock >= 0 /\\ stock' = stock - 1
Refill == stock' = 1
Reset == stock' = 1
Next == Sell \\/ Refill \\/ Reset
NeverNegative == stock >= 0
Small == stock < 2
Restocked == []<>(stock = 1)`,
  ),
  'Stock.cfg': 'INIT Init\nNEXT Next\nINVARIANT Small\nINVARIANT NeverNegative\n',
};
const machine = (invariants, more = {}) =>
  JSON.stringify({
    fields: ['n'],
    initial: { n: 0 },
    transitions: [{ label: 'up', when: { n: 0 }, set: { n: 1 } }],
    invariants,
    ...more,
  });

async function adopted(files, options) {
  const folder = folderWith(files);
  const adoption = await adopt(folder, options);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  expect(isValid(parse(read('rsm.json')))).toBe(true);
  return {
    ...adoption,
    folder,
    read,
    entries: adoption.added.map(({ entry }) => entry),
    leftOut: Object.fromEntries(adoption.added.flatMap(({ leftOut }) => leftOut.map(({ name, why }) => [name, why]))),
    edit: (name, from, to) => writeFileSync(join(folder, name), read(name).replace(from, to)),
    async gate(strict = false) {
      const { verdict, results } = await sweep(folder, { mode: 'verify', strict });
      return [verdict, ...results.flatMap(({ mismatch }) => mismatch ?? [])].join(': ');
    },
  };
}

test('a violation keeps the gate red until it is accepted', async () => {
  const { folder, gate, unaccepted, leftOut } = await adopted(STOCK);
  expect(unaccepted).toMatchObject([{ found: 'VIOLATION NeverNegative' }]);
  expect(leftOut).toEqual({ Restocked: 'not named as a property' });
  expect(await gate()).toMatch(/^VIOLATION: expected PASS; .*--accept/);
  expect((await adopt(folder, { accept: true })).accepted).toEqual(unaccepted);
  expect(await gate(true)).toBe('PASS');
});

test.each([
  ['an edit accepts it', 'rsm.json', '"found": "V', '"expect": "V', 'PASS'],
  ['the spec is mended', 'Stock.tla', 'stock >= 0 /', 'stock > 0 /', 'PASS'],
  [
    'the property is dropped',
    'Stock.cfg',
    'INVARIANT NeverNegative',
    '',
    'VIOLATION: it has lost the property NeverNegative',
  ],
  ['the action is dropped', 'Stock.tla', 'Sell \\/ ', '', 'VIOLATION: it has lost the action Sell'],
])('when %s, the gate follows, and nothing is left to accept', async (_, file, from, to, verdict) => {
  const { folder, gate, edit } = await adopted(STOCK);
  edit(file, from, to);
  expect((await adopt(folder, { accept: true })).accepted).toEqual([]);
  expect(await gate()).toBe(verdict);
});

test('--accept, a buggy name and an EXPECT each accept a new violation', async () => {
  const broken = { zero: { forbid: { n: 1 } } };
  const files = { 'a-buggy.sm.json': machine(broken), 'b.sm.json': machine(broken, { expect: 'VIOLATION zero' }) };
  expect(await (await adopted(files)).gate()).toBe('PASS');
  expect(await (await adopted({ 'c.sm.json': machine(broken) }, { accept: true })).gate()).toBe('PASS');
});

test.each(['low ', ' low', 'a\nb', '"é" // */', 'low'])('the property %j survives the round trip', async (name) => {
  const invariants = { low: { forbid: { n: 2 } }, [name]: { forbid: { n: 1 } } };
  const { gate, edit } = await adopted({ 'a-buggy.sm.json': machine(invariants) });
  expect(await gate()).toBe('PASS');
  edit('a-buggy.sm.json', JSON.stringify(name), '"renamed"');
  expect(await gate()).toMatch(/^VIOLATION: it has lost the property/);
});

test('an action that is dropped with no state lost fails the gate, in TLA+ and in Quint', async () => {
  const { gate, edit, entries } = await adopted({
    ...STOCK,
    'Stock.cfg': 'INIT Init\nNEXT Next\nINVARIANT Small\n',
    'ring.qnt': `module ring {
      var n: int
      action init = n' = 0
      action turn = n' = (n + 1) % 3
      action jump(by) = n' = (n + by) % 3
      action step = any { turn, jump(2) }
      invariant low = n < 3
      invariant natural = n >= 0
    }`,
  });
  expect(entries.map(({ actions }) => actions)).toEqual([
    ['Sell', 'Refill', 'Reset'],
    ['turn', 'jump'],
  ]);
  expect(await gate(true)).toBe('PASS');
  edit('Stock.tla', ' \\/ Reset', '');
  edit('ring.qnt', ', jump(2)', '');
  edit('ring.qnt', 'invariant low', 'val low');
  expect(await gate()).toBe(
    'VIOLATION: it has lost the action Reset: it has lost the property low and the action jump',
  );
});

test('temporal properties are checked, and their parts are listed', async () => {
  const { entries, leftOut, gate } = await adopted({
    'job.qnt': `module job {
      var phase: str
      action init = phase' = "queued"
      action start = all { phase == "queued", phase' = "running" }
      action retry = all { phase == "running", phase' = "queued" }
      action finish = all { phase != "queued", phase' = "done" }
      action step = any { start, retry, finish }
      invariant known = Set("queued", "running", "done").contains(phase)
      temporal fair = weakFair(step, phase)
      temporal starts = fair implies eventually(phase == "running")
      temporal finishes = fair implies eventually(phase == "done")
    }`,
  });
  expect(entries).toMatchObject([
    { expect: 'PASS', properties: ['known', 'starts'] },
    { name: 'finishes', found: 'VIOLATION finishes' },
  ]);
  expect(leftOut).toEqual({ fair: 'a part of starts, finishes' });
  expect(await gate()).toMatch(/^VIOLATION/);
});

test('each condition is checked or listed, and a helper is no expected violation', async () => {
  const { entries, leftOut } = await adopted(
    {
      'account.qnt': `module account {
      var balance: int
      val canPay = balance >= -1
      action init = balance' = 1
      action step = all { canPay, balance' = if (balance < 0) 1 else balance - 1 }
      val solvent = balance >= 0
      val isEmpty = balance == 0
      val isFull = balance == 1
      val bounded = isFull or balance < 1
      val startOk = balance != 1
      def above(n) = balance > n
      action audit = all { solvent, balance' = balance }
    }`,
    },
    { accept: true },
  );
  expect(entries.map((entry) => entry.expect)).toEqual(['PASS', 'VIOLATION solvent', 'VIOLATION startOk']);
  expect(leftOut).toEqual({
    above: 'with parameters',
    canPay: 'used by the init or the step',
    isEmpty: 'false in an initial state',
    isFull: 'a part of bounded',
  });
});

test('an endless model gets a bound, which a strict gate does not accept', async () => {
  const { entries, gate } = await adopted(
    {
      'Grow.tla': tla(
        'Grow',
        "VARIABLE n\nInit == n = {}\nNext == \\E i \\in 1..3 : n' = {<<i, n>>}\nSome == n # {<<0, {}>>}",
      ),
      'Grow.cfg': 'INIT Init\nNEXT Next\nINVARIANT Some\n',
    },
    { timeoutMs: 6000 },
  );
  expect(entries).toMatchObject([{ engine: 'builtin', args: ['--max-steps', expect.any(String)], expect: 'PASS' }]);
  expect([await gate(), await gate(true)]).toEqual(['PASS', 'UNPROVEN']);
});

test('a strict gate does not pass a model that is skipped for its size', async () => {
  const fine = machine({ low: { require: { n: 0 } } }, { expect: 'VIOLATION' });
  const models = [{ spec: 'b.sm.json', skip: 'timeout', tooLarge: true }];
  const folder = folderWith({ 'a.sm.json': fine, 'b.sm.json': fine, 'rsm.json': JSON.stringify({ models }) });
  expect((await sweep(folder)).verdict).toBe('PASS');
  expect(await sweep(folder, { strict: true })).toMatchObject({
    exitCode: 3,
    message: expect.stringContaining('too large'),
  });
});

test("FizzBee's actions are read from its text", () => {
  const text =
    'role W:\n  action Init:\n    pass\n  atomic fair action Go:\n    pass\naction Init:\n  pass\naction Turn:\n  pass\n';
  expect(actionsOf({ path: 'a.fizz', text })).toEqual(['W.Go', 'Turn']);
});

test("--max-steps declares FizzBee's max_actions, over the spec's own", () => {
  const folder = folderWith({ 'a.fizz': '---\noptions:\n  max_actions: 50\n---\n', 'fizz.yaml': 'liveness: strict' });
  const sources = new Sources();
  const flags = [{ name: '--max-steps', values: ['4'] }];
  const task = withMaxSteps({ spec: sources.read(join(folder, 'a.fizz')), sources, libraries: [], flags });
  expect([task.flags, task.spec.text]).toEqual([[], '---\noptions:\n  max_actions: 4\n---\n']);
  const yaml = JSON.parse(task.sources.read(join(folder, 'fizz.yaml')).text);
  expect(yaml).toEqual({ liveness: 'strict', options: { max_actions: 4 } });
});
