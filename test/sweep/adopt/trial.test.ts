import { expect, test } from 'vitest';
import { tryOut } from '../../../src/sweep/adopt/trial.js';

const PASS = {
  verdict: 'PASS',
  reason: 'verified',
  message: 'm',
  seed: null,
  bounds: [],
  properties: [],
  stats: { distinctStates: 7, durationMs: 1 },
};
const violated = (name) => ({ verdict: 'VIOLATION', properties: [{ name, status: 'violated' }] });
const TIMEOUT = { verdict: 'UNPROVEN', reason: 'timeout' };

function tried(proposal, answer, run = {}) {
  return tryOut(
    { spec: 'a.qnt', ...proposal },
    {
      limitMs: 1000,
      run: (entry) =>
        Promise.resolve({
          result: { ...PASS, ...answer(entry) },
          declared: { verdict: 'PASS' },
          mayVary: false,
          ...run,
        }),
    },
  );
}

test.each([
  [{}, { expect: 'PASS', states: 7 }],
  [violated('low'), { found: 'VIOLATION low', properties: ['low'] }],
  [{ verdict: 'UNPROVEN', reason: 'undeclared-bound' }, { expect: 'UNPROVEN' }],
  [TIMEOUT, { skip: 'timeout: m', tooLarge: true }],
  [{ verdict: 'ERROR', reason: 'no-property' }, { skip: 'no-property: m' }],
  [
    { ...violated('low'), method: 'sampled' },
    { found: 'VIOLATION low', properties: ['low'] },
  ],
  [{ verdict: 'UNPROVEN', method: 'sampled' }, { skip: expect.stringContaining('random') }],
  [{ stats: { durationMs: 600 } }, { expect: 'PASS' }],
])('%j is recorded as %j', async (result, recorded) => {
  const [{ entry }] = await tried({}, () => result);
  expect(entry).toEqual({ spec: 'a.qnt', ...recorded });
});

test('a count that may vary is left out', async () => {
  const [{ entry }] = await tried({}, () => ({}), { mayVary: true });
  expect(entry).toEqual({ spec: 'a.qnt', expect: 'PASS' });
});

test('a pass that the spec expects to fail is not accepted', async () => {
  const [{ entry, review }] = await tried({}, () => ({}), { declared: { verdict: 'VIOLATION' } });
  expect([entry.expect, entry.found]).toEqual([undefined, 'PASS']);
  expect(review).toEqual(['its own header or name expected VIOLATION']);
});

test('the ways are tried in order, without those of an unknown checker', async () => {
  const ways = [{ engine: 'unheard-of' }, { args: ['whole'] }, { args: ['bounded'] }, { args: ['last'] }];
  const [{ entry }] = await tried({ ways }, ({ args }) => (args?.[0] === 'whole' ? TIMEOUT : {}));
  expect(entry.args).toEqual(['bounded']);
});

test.each([
  [{ verdict: 'ERROR', reason: 'evaluation-error' }, 'timeout: m; on builtin, evaluation-error: m'],
  [TIMEOUT, 'timeout: m'],
])('a skip gives the flaw of each way once, when the first gives %j', async (first, skip) => {
  const ways = [{ engine: 'builtin' }, { engine: 'apalache' }];
  const [{ entry }] = await tried({ ways }, ({ engine }) => (engine === 'builtin' ? first : TIMEOUT));
  expect(entry).toEqual({ spec: 'a.qnt', engine: 'apalache', skip, tooLarge: true });
});

test.each([
  [violated('b'), 'VIOLATION b'],
  [{ verdict: 'ERROR', reason: 'evaluation-error' }, undefined],
])('a guess that gives %j does not hide the others', async (result, recorded) => {
  const guesses = { names: ['a', 'b', 'c'], argsFor: (names) => names };
  const models = await tried({ guesses }, ({ args }) =>
    args ? (args.includes('b') ? result : {}) : { verdict: 'ERROR', reason: 'no-property' },
  );
  const holding = models.flatMap(({ entry }) => (entry.expect === 'PASS' ? entry.args : []));
  expect(holding).toEqual(['a', 'c']);
  const { entry, review } = models.find((each) => each.entry.name === 'b');
  expect([entry.found, entry.args, review[0]]).toEqual([recorded, ['b'], expect.stringContaining('guessed')]);
});

test.each([
  [{}, { verdict: 'VIOLATION' }, true],
  [{}, { verdict: 'VIOLATION', property: 'low' }, true],
  [{}, { verdict: 'VIOLATION', property: 'other' }, false],
  [{}, { verdict: 'UNPROVEN' }, false],
  [{ config: 'UpBuggy.cfg' }, { verdict: 'PASS' }, true],
  [{ name: 'bank_buggy' }, { verdict: 'PASS' }, true],
  [{ name: 'debuggy' }, { verdict: 'PASS' }, false],
])('of %j, which declares %j, a violation is accepted: %j', async (proposal, declared, isAccepted) => {
  const [{ entry }] = await tried(proposal, () => violated('low'), { declared });
  expect(entry[isAccepted ? 'expect' : 'found']).toBe('VIOLATION low');
  expect(entry[isAccepted ? 'found' : 'expect']).toBeUndefined();
});

test("a count that the header contradicts does not replace the header's", async () => {
  const [{ entry }] = await tried({}, () => ({}), { declared: { verdict: 'PASS', states: 8 } });
  expect(entry).toEqual({ spec: 'a.qnt', expect: 'PASS' });
});

test('a search that does not end gets the widest bound that does', async () => {
  const ladders = [[{ args: ['0'] }], ['1', '2', '3', '4'].map((depth) => ({ args: [depth] }))];
  const [{ entry }] = await tried({ ladders }, ({ args }) => (/[12]/.test(args) ? { method: 'bounded' } : TIMEOUT));
  expect(entry).toMatchObject({ args: ['2'], expect: 'PASS' });
});
