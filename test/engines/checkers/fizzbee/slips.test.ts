/** Ordinary slips that FizzBee accepts, or rejects without a cause, and the idioms that resemble them. */
import { expect, test } from 'vitest';
import { action, always, checked, init, lines, step } from './specs.js';

const COUNTER = init('count = 0', 'owner = None') + step('count = (count + 1) % 3', 'owner = "ann"');

test.for([
  ['a message after or', always('not count > 1 or "too many"'), '"too many"'],
  ['a message beside the condition', always('count < 2, "too many"'), '(True, "too many")'],
  ['a list of conditions', always('[count < k for k in [2]]'), '[True]'],
  ['a negative number', always('True if count < 2 else -1'), '-1'],
  ['a message from a def', lines('def ok(n)', ['return n < 2 or "no"']) + always('ok(count)'), '"no"'],
  ['a function that is not called', lines('def ok()', ['return False']) + always('ok'), '<function ok>'],
  ['a message in an invariants block', lines('invariants', ['always (count < 2, "no")']), '(True, "no")'],
  ['a message in a liveness assertion', lines('always eventually assertion A', ['return count > 5 or "no"']), '"no"'],
])('an assertion that returns %s is an error', async ([, assertion, value], context) => {
  const result = await checked(context, { 'a.fizz': COUNTER + assertion });
  expect(result).toMatchObject({
    reason: 'evaluation-error',
    message: expect.stringContaining(`returns ${value}, not True or False`),
  });
});

test.for([
  ['a test of presence', 'count == 0 or owner'],
  ['a count', 'count + 1'],
  ['a message that is never reached', 'count < 3 or "too many"'],
])('an assertion that returns %s passes', async ([, claim], context) => {
  expect(await checked(context, { 'a.fizz': COUNTER + always(claim) })).toMatchObject({
    reason: 'verified',
    warnings: [],
  });
});

const lock = (...body) =>
  lines('role Lock', [
    'action Init:',
    '    self.holder = 0',
    'atomic action Take:',
    ...body.map((line) => `    ${line}`),
  ]) +
  init('lock = Lock()', 'count = 0') +
  step('count = 1 - count');

test.for([
  ['beside a real change', COUNTER + action('Free', 'count = 0', 'ownr = None'), /^Free assigns ownr.* owner$/],
  [
    'with no name near it',
    COUNTER + action('Free', 'k = oneof [1, 2]', 'boss = k'),
    /^the action Free assigns, and yet/,
  ],
  [
    'that changes a copy',
    COUNTER + action('Free', 'log = [count]', 'log.append(1)'),
    /^the action Free assigns, and yet/,
  ],
  ['to a constant', `LIMIT = 1\n${COUNTER}${action('Free', 'LIMIT = 2')}`, /^Free assigns the constant LIMIT/],
  ['written as a comparison', COUNTER + action('Free', 'owner == None'), /^Free compares .*: owner == None$/],
  [
    'in a function that nothing calls',
    COUNTER + lines('atomic func free()', ['owner = None']),
    /function free .* nothing calls/,
  ],
  ['without self', lock('holder = 1'), /^Lock.Take assigns holder.* self.holder$/],
  ['to a misspelt field', lock('self.holdr = 1'), /^Lock.Take assigns holdr.* holder$/],
])('an assignment %s is a sign', async ([, spec, sign], context) => {
  const { warnings } = await checked(context, { 'a.fizz': spec + always('count < 3') });
  expect(warnings).toEqual([expect.stringMatching(sign)]);
});

test('actions that are meant to change nothing, or that change the state after a choice, are no sign', async (context) => {
  const spec =
    COUNTER +
    action('Wait', 'pass') +
    action('Stay', 'count = count') +
    action('Read', 'seen = count', 'require seen < 3') +
    action('List', 'found = []', 'found.append(count)', 'return found') +
    action('Pick', 'k = oneof [0, 1]', 'count = k');
  expect(await checked(context, { 'a.fizz': spec + always('count < 3') })).toMatchObject({
    reason: 'verified',
    warnings: [],
  });
});

test('a semicolon is placed, but not one inside a def or a string', async (context) => {
  const spec = lines('def f()', ['a = 1; return a']) + init('n = ";"') + step('if n: n = 1; n = 2') + always('n != 3');
  expect(await checked(context, { 'a.fizz': spec })).toMatchObject({
    reason: 'parse-error',
    location: { line: 6, column: 16 },
  });
});

test.for([
  ['"Pending"', ['Served is true in every state, so it never waits for anything']],
  ['"pending"', []],
])('a liveness assertion that waits while the status is %s', async ([status, warnings], context) => {
  const spec =
    init('status = "idle"') +
    lines('atomic fair action Turn', ['status = "pending" if status == "idle" else "idle"']) +
    lines('always eventually assertion Served', [`return status != ${status}`]);
  expect(await checked(context, { 'a.fizz': spec })).toMatchObject({ reason: 'verified', warnings });
});
