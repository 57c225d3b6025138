import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { answer } from '../../engines/checkers/builtin/answer.js';
import { Findings } from '../../engines/checkers/builtin/findings.js';
import { checker } from '../../engines/checkers/builtin/index.js';
import { settledIn } from '../../engines/checkers/tlc/settled.js';
import { TIMED_OUT } from '../../engines/kit/endings.js';
import { parseFlags } from '../../engines/kit/flags.js';
import { loadGrammar } from '../../engines/languages/tla/index.js';
import { check } from '../../src/index.js';
import { judge } from '../../src/verdict/judge.js';
import { folderWith } from '../support/cli.js';
import { COUNTER_QNT, statuses, tlaCounter } from '../support/counter.js';
import { onRealEngine } from '../support/engines.js';
import { builtIn, QUINT_ROOT } from '../support/quint.js';
import { tla, tlaModel } from '../support/tla.js';

const BOTH = '--invariant=Small --temporal=Ends';
const SETTLED = { Small: 'holds', Ends: 'violated' };
const onBuiltin = (lines, options) => check(tlaCounter(lines), { engine: 'builtin', ...options });

test('an invariant holds beside a violated temporal property, in Quint and TLA+', async () => {
  expect(statuses(builtIn(COUNTER_QNT, BOTH))).toEqual(SETTLED);
  expect(statuses(await onBuiltin('INVARIANT Small\nPROPERTY Ends'))).toEqual(SETTLED);
});

test('and on TLC', async (context) => {
  const result = await onRealEngine(context, ['check', tlaCounter('INVARIANT Small\nPROPERTY Ends')]);
  expect(statuses(result)).toEqual(SETTLED);
});

test('a property with a temporal part is not settled by its invariant part', async () => {
  expect(statuses(await onBuiltin('PROPERTY Ends Both'))).toEqual({ Ends: 'violated', Both: 'unknown' });
});

test('a search that stops at a broken invariant settles nothing', async () => {
  const result = await onBuiltin('INVARIANT Small Low\nPROPERTY Ends');
  expect(statuses(result)).toEqual({ Small: 'unknown', Low: 'violated', Ends: 'unknown' });
});

test('it takes what a PASS would: no bound under --strict, a first step, and an audit', async ({ onTestFinished }) => {
  expect(statuses(builtIn(COUNTER_QNT, `${BOTH} --max-steps=2`))).toEqual(SETTLED);
  expect(statuses(builtIn(COUNTER_QNT, `${BOTH} --max-steps=2`, true)).Small).toBe('unknown');
  expect(statuses(builtIn(COUNTER_QNT.replace("n' = 0, flag' = false", "n' = 3, flag' = false"), BOTH)).Small).toBe(
    'unknown',
  );

  const objecting = vi
    .spyOn(Findings.prototype, 'auditOfStates')
    .mockReturnValue({ fault: { reason: 'engines-disagree', message: '' } });
  onTestFinished(() => objecting.mockRestore());
  expect(builtIn(COUNTER_QNT, BOTH).reason).toBe('engines-disagree');
});

test('only a limit on time or memory leaves what was settled', () => {
  const under = (gap) =>
    judge({ properties: [{ name: 'Small', holds: true }], gaps: [TIMED_OUT, gap] }, { spec: null, engine: null });
  expect(statuses(under(TIMED_OUT)).Small).toBe('holds');
  expect(statuses(under({ ...TIMED_OUT, reason: 'unvetted-argument' })).Small).toBe('unknown');
});

test('each phase is reported, and nothing holds before its audit', () => {
  const reports = [];
  const files = [{ path: 'm.qnt', text: COUNTER_QNT.replace('n == 5', 'n == 0') }];
  answer({ root: QUINT_ROOT, files, flags: parseFlags(BOTH.split(' '), checker.grammar) }, ({ extent, properties }) =>
    reports.push(`${extent.phase ?? 'states'} ${properties.some(({ holds }) => holds)}`),
  );
  expect([...new Set(reports)]).toEqual(['states false', 'audit false', 'loops true', 'audit true']);
});

test('when time runs out in the search for a loop, the invariant holds', async () => {
  const body = String.raw`EXTENDS Naturals
VARIABLE n
Spec == n = 0 /\ [][n' = 1 - n]_n
Small == n < 2
Slow == []<>(\A a, b, c \in 1..100000 : a + b + c > n)`;
  const folder = folderWith({
    'M.tla': tla('M', body),
    'M.cfg': 'SPECIFICATION Spec\nINVARIANT Small\nPROPERTY Slow\n',
  });
  const phases = new Set();
  const onProgress = ({ phase }) => phases.add(phase);
  const result = await check(join(folder, 'M.tla'), { engine: 'builtin', timeoutMs: 6000, onProgress });
  expect(result).toMatchObject({
    reason: 'timeout',
    message: expect.stringMatching(/2 states, in the search for a loop$/),
  });
  expect(statuses(result)).toEqual({ Small: 'holds', Slow: 'unknown' });
  expect(phases).toContain('loops');
});

test("TLC's output settles an invariant only after a whole search", async () => {
  await loadGrammar();
  const progress = (left) => ({
    code: 2200,
    text: `Progress(4): 4 distinct states found, ${left} states left on queue.`,
  });
  const checking = (space) => ({ code: 2192, text: `Checking temporal properties for the ${space} state space` });
  const settled = (messages, body = 'Small == TRUE', flags = []) =>
    settledIn(messages, tlaModel({ M: body }, 'INVARIANT Small\nPROPERTY Ends'), flags).properties;
  const whole = [progress(0), checking('complete')];
  expect(settled(whole)).toEqual([{ name: 'Small', holds: true }]);
  expect(settled([progress(0), checking('current')])).toBeUndefined();
  for (const left of ['10', '1,000']) expect(settled([progress(left), checking('complete')])).toBeUndefined();
  expect(settled([{ code: 2110, level: 'error', text: '' }, ...whole])).toBeUndefined();
  expect(settled(whole, 'Small == TLCSet("exit", TRUE)')).toBeUndefined();
  expect(settled(whole, undefined, [{ name: '-continue', values: [] }])).toBeUndefined();
});
