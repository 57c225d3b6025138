import { describe, expect, test } from 'vitest';
import { CASES, expectVerdictOf } from '../support/corpus.js';
import { recordingsOf, replayExactly } from '../support/recording.js';

const caseNamed = (id) => CASES.find((each) => each.id === id);
const replayed = (id, index = 0) => replayExactly(caseNamed(id), recordingsOf(caseNamed(id))[index].runs);
const int = (digits) => ({ '#bigint': String(digits) });

for (const testCase of CASES) {
  for (const { version, runs } of recordingsOf(testCase)) {
    test(`recording: ${testCase.id} on ${version}`, async () => {
      expectVerdictOf({ ...testCase, ...testCase.on?.[version] }, await replayExactly(testCase, runs));
    });
  }
}

describe('a replay fails', () => {
  const testCase = caseNamed('tlc/invariant-violated');
  const [{ runs }] = recordingsOf(testCase);

  test.for([
    ['when the checker is given another argv', { ...testCase, args: ['-deadlock'] }, runs],
    ['when a value differs', caseNamed('tlc/several-workers'), withWorkers('99')],
    ['when a recorded run is not asked for', testCase, [...runs, ...runs]],
    ['when a run is not recorded', testCase, runs.slice(0, -1)],
  ])('%s', async ([, given, recorded]) => {
    await expect(replayExactly(given, recorded)).rejects.toThrow('did not run what is recorded');
  });

  function withWorkers(count) {
    return recordingsOf(caseNamed('tlc/several-workers'))[0].runs.map((run) => ({
      ...run,
      argv: run.argv.map((word, index) => (run.argv[index - 1] === '-workers' ? count : word)),
    }));
  }
});

describe('traces', () => {
  test.for([0, 1])('every kind of value that TLC prints (recording %i)', async (index) => {
    const { trace } = await replayed('tlc/trace-every-value-kind', index);
    expect(trace.states[0]).toMatchObject({ action: null, values: { fun: [], n: int(-1), rec: { id: 'Nil' } } });
    expect(trace.states[1].values).toMatchObject({
      flag: true,
      text: 'quote " slash \\ tab \t line \n /\\ n = 9 >> ] @@ |->',
      seq: [int(1), 'two', [true], 'Nil'],
      range: { '#set': [2, 3, 4, 5].map(int) },
      rec: { id: int(7), tags: { '#set': ['a', 'b'] }, inner: { ok: true } },
    });
    expect(trace.states[1].values.nested['#map'].map(([key]) => key)).toEqual(['n1', 'n2']);
    expect(JSON.stringify(trace)).not.toContain('#unserializable');
  });

  test.for([
    ['tlc/liveness-lasso', 4, 1],
    ['tlc/liveness-stuttering', 4, 3],
    ['fizzbee/liveness-eventually-always-fails', 2, 0],
    ['quint/verify-temporal', 2, 0],
  ])('%s is a lasso of %i states that returns to %i', async ([id, length, loop]) => {
    const { trace, reason } = await replayed(id);
    expect([reason, trace.states.length, trace.loop]).toEqual(['liveness-violated', length, loop]);
    expect(Object.keys(trace.states[0].values)).toHaveLength(1);
  });

  test("FizzBee's choices join their step, and a huge integer keeps its digits", async () => {
    const { trace } = await replayed('fizzbee/choices-and-huge-integer');
    expect(trace.states).toEqual([
      { action: null, picks: { start: int(1) }, values: { n: int(1), start: int(1) } },
      {
        action: 'Grow',
        picks: { by: int('9007199254740992') },
        values: expect.objectContaining({ n: int('9007199254740993') }),
      },
    ]);
  });

  test("a role's fields are part of the state", async () => {
    const { trace } = await replayed('fizzbee/roles-rpc-retry');
    expect(trace.states.map(({ action }) => action)).toEqual([null, 'Client#0.Save', 'crash', 'Client#0.Save']);
    expect(trace.states[3].values['Store#0']).toEqual({ rows: int(2) });
  });
});

describe('errors', () => {
  test.for([
    ['tlc/semantic-error', 'Limit is not defined', 7],
    ['tlc/eval-error-mid-search', 'to integer 4 which is out of domain', 6],
    ['fizzbee/runtime-error-panics', 'division by zero', 5],
    ['fizzbee/parser-recovers-and-passes', 'token recognition error', 8],
  ])("%s names the cause and the user's line", async ([id, cause, line]) => {
    const { message, location, spec } = await replayed(id);
    expect(message).toContain(cause);
    expect(location).toMatchObject({ file: spec, line });
  });

  test.for([
    ['tlc/tlaps-missing', /module TLAPS/, /--lib/],
    ['fizzbee/role-as-variable', /mismatched input/, /"role" is a keyword/],
    ['fizzbee/default-depth-hides-bug', /max_actions 100/, /options: \{ max_actions: 100 \}/],
    ['quint/verify-deep-bug-default-bound', /--max-steps 10/, /--max-steps=10/],
  ])('%s says what to change', async ([id, message, advice]) => {
    expect(await replayed(id)).toMatchObject({
      message: expect.stringMatching(message),
      advice: expect.stringMatching(advice),
    });
  });
});
