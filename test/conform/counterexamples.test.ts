/** What `verify` saves as ITF is a log, and a path to replay. */
import { expect, test } from 'vitest';
import { entriesOfTrace } from '../../src/conform/itf-log.js';
import { stepAsNamedIn } from '../../src/conform/counterexample.js';
import { hasValues } from '../../src/conform/followed.js';
import { folderWith } from '../support/cli.js';
import { onRealEngine } from '../support/engines.js';

const TILLS = `role Till:
    action Init:
        self.sold = 0
    atomic action Sell:
        require self.sold < 2
        self.sold += 1
action Init:
    a = Till(NAME="a")
    b = Till(NAME="b", PEER=a)
    floor = {}
    floor[a] = 1
always assertion Few:
    return a.sold + b.sold < 2
`;
const driver = (step) => `import { createInterface } from 'node:readline';
let state;
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.op === 'reset') state = request.state;
  else state[request.picks.self].sold += ${step};
  console.log(JSON.stringify({ state }));
}`;

test('of a FizzBee model with roles', async (context) => {
  const cwd = folderWith({ 'tills.fizz': TILLS, 'right.mjs': driver(1), 'wrong.mjs': driver(2) });
  const verdictOf = async (...words) => (await onRealEngine(context, words, { cwd })).verdict;
  const replayed = (file) => verdictOf('replay', 'tills.fizz', '--path', 'bug.json', '--driver', `node ${file}`);
  expect(await verdictOf('verify', 'tills.fizz', '--report', 'itf=bug.json')).toBe('VIOLATION');
  expect(await verdictOf('conform', 'tills.fizz', 'bug.json')).toBe('PASS');
  expect([await replayed('right.mjs'), await replayed('wrong.mjs')]).toEqual(['PASS', 'VIOLATION']);
});

test("a role's parameters may be missing from it, but its fields must be right", () => {
  const startOf = (source, sold) =>
    entriesOfTrace(JSON.stringify({ '#meta': { source }, states: [{ a: 'role Till#0', 'Till#0': { sold } }] }))[0];
  const values = { a: 'Till#0', 'Till#0': { NAME: 'a', sold: true } };
  const starts = [startOf('m.fizz', true), startOf('m.fizz', false), startOf('m.qnt', true)];
  expect(starts.map((start) => hasValues(values, start))).toEqual([true, false, false]);
});

test.for([
  ['Till#0.Sell', 'Sell'],
  ['Sell("ann")', 'Sell'],
  ['channel-0-message-1', 'deliver'],
  ['Till#0.Buy', 'Till#0.Buy'],
])('its label %s is %s', ([label, action]) => {
  expect(stepAsNamedIn({ actions: new Set(['Sell', 'deliver']) }, { action: label }).action).toBe(action);
});
