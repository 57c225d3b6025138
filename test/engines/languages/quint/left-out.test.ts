import { expect, test } from 'vitest';
import { actionsLeftOut } from '../../../../engines/languages/quint/left-out.js';
import { parsed } from './parsed.js';

const MODEL = `var n: int  var up: bool
  action init = all { n' = 0, up' = true }
  action keep = up' = up
  action work = all { n' = n + 1, keep }
  action step = any { work }`;
const CRASH = "action crash = all { up, up' = false, n' = n }";

const leftOut = (body, others = '', flags = []) =>
  actionsLeftOut(parsed(body, others), flags).map((sign) => /^the action (\w+) is left out/.exec(sign)[1]);

test.for([
  [CRASH, ['crash']],
  ["action setTo(k) = all { n' = k, up' = true }", ['setTo']],
  ["action undo = all { n' = n - 1, keep }", ['undo']],
  [`${CRASH}  action faults = any { crash }`, ['faults']],
  [`${CRASH}  run crashTest = init.then(crash)`, []],
  [`${CRASH}  action faulty = any { work, crash }`, []],
  [`${CRASH}  action crashingStep = crash`, []],
  ["action warmStart = all { n' = 5, up' = true }", []],
  ["action reset = all { n' = 0, up' = true }", ['reset']],
  [`// CHECK-ARGS: --step=crash\n${CRASH}`, []],
  ["action idle = all { n' = n, keep }", []],
  ["action twice = all { n' = n + 2, keep }.then(all { n' = n + 2, keep })", []],
])('beside the step, %s leaves out %j', ([body, names]) => {
  expect(leftOut(`${MODEL}\n${body}`)).toEqual(names);
});

test('an action that a flag makes the step is not left out', () => {
  expect(leftOut(`${MODEL}\n${CRASH}`, '', [{ name: '--step', values: ['crash'] }])).toEqual([]);
});

test('an action is left out of the module that has the step, but not of a library', () => {
  expect(leftOut('import node(K = 1).*', `module node { const K: int  ${MODEL}\n${CRASH} }`)).toEqual(['crash']);
  const library = "module wire { var sent: int  action send = sent' = sent + 1  action drop = sent' = sent - 1 }";
  expect(leftOut("import wire.*  var n: int  action step = all { send, n' = n + 1 }", library)).toEqual([]);
});
