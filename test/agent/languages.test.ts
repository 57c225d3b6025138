/** `visualise` and `spec_help` beyond JSON machines, and what the skill says of the commands. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chainOf, connect } from '../support/agent.js';
import { folderWith, ROOT, rsm } from '../support/cli.js';
import { skipIfMissing } from '../support/engines.js';

const counter = (step, header = '') => ({
  language: 'quint',
  source: `// ENGINE: builtin\n${header}\nmodule counter {
    var n: int
    action init = n' = 0
    action up = ${step}
    action step = up
    val small = n < 100
    temporal ends = weakFair(up, n) implies eventually(n == 9)
  }`,
});
const arrowsOf = ({ diagram }) => diagram.match(/S\d+ --> .*/g);

test.for(['quint', 'tla', 'z3', 'fizzbee', 'lean'])('the examples of %s pass and fail', async (language, context) => {
  const { call } = await connect('stdio');
  const { format, example, buggy_example, languages } = await call('spec_help', { language });
  expect([format.length > 200, languages.includes(language), example.language]).toEqual([true, true, language]);
  const result = await call('check_spec', example);
  skipIfMissing(context, result);
  expect([result.verdict, (await call('check_spec', buggy_example)).verdict]).toEqual(['PASS', 'VIOLATION']);
});

test.for(['quint', 'tla'])('a diagram of %s has every state, and numbers the counterexample', async (language) => {
  const { call } = await connect('stdio', ['--data-only']);
  const { example, buggy_example } = await call('spec_help', { language });
  const sound = await call('visualise', example);
  expect(sound).toMatchObject({ verdict: 'PROVED', has_counterexample: false, note: 'every reachable state is drawn' });
  expect(
    arrowsOf(sound)
      .map((arrow) => arrow.split(' : ')[1])
      .sort()
      .join(),
  ).toBe('AnswerAgain,Charge,LoseReply,NextOrder,Send,Send');
  const broken = await call('visualise', buggy_example);
  expect(broken).toMatchObject({ verdict: 'REFUTED', has_counterexample: true });
  expect(broken.diagram.match(/\d\. \w+/g).sort()).toEqual([
    '1. Send',
    '2. Charge',
    '3. LoseReply',
    '4. Send',
    '5. Charge',
  ]);
});

test('a diagram says what it leaves out, and closes a loop', async () => {
  const { call } = await connect('stdio');
  const unchecked = await call('visualise', counter("n' = n + 1"));
  expect(unchecked).toMatchObject({ verdict: null, holds: null, note: expect.stringContaining('first 60 states') });

  const long = await call('visualise', counter("n' = n + 1", '// CHECK-ARGS: --invariant=small'));
  expect(long.diagram).toMatch(
    /PARTIAL: only the counterexample[^]*S59 : n = 100\n[^]*: steps 30 to 71\n[^]*: 100\. up/,
  );

  const loop = await call('visualise', counter("n' = (n + 1) % 2", '// CHECK-ARGS: --temporal=ends'));
  expect(arrowsOf(loop)).toEqual(['S0 --> S1 : 1. up', 'S1 --> S0 : 2. up']);
});

test('what cannot be drawn is refused with its cause', async () => {
  const cwd = folderWith({ 'a.fizz': 'action Init:', 'a.sm.json': JSON.stringify(chainOf(1)) });
  const { call } = await connect('stdio', ['--tools', 'machine'], { cwd });
  expect(await call('visualise', { path: 'a.sm.json' })).toMatchObject({ verdict: 'REFUTED' });
  const mistakes = [
    [{}, 'give one of spec, path'],
    [{ spec: 'module m {}' }, 'give another language as source and language'],
    [{ spec: chainOf(1), constants: { N: 1 } }, 'stands alone'],
    [{ language: 'quint', source: 'module m { val }' }, 'm.qnt:1'],
    [{ language: 'z3', source: '(check-sat)' }, 'graph'],
    [{ path: '../a.qnt' }, 'outside the root folder'],
    [{ path: 'a.fizz' }, 'takes only data'],
  ];
  for (const [given, cause] of mistakes)
    expect(await call('visualise', given)).toMatchObject({ ok: false, message: expect.stringContaining(cause) });
});

const SKILL = readFileSync(join(ROOT, 'skills/run-state-model/SKILL.md'), 'utf8');

test('the skill names each command that helps with a model, with options that it has', async () => {
  const uses = [...SKILL.matchAll(/`rsm ([a-z-]+)([^`]*)`/g)];
  const commands = [...new Set(uses.map(([, command]) => command))];
  expect(commands).toEqual(expect.arrayContaining(['reach', 'simulate', 'explore', 'diff', 'conform', 'replay']));
  for (const command of commands) {
    const { stdout } = await rsm([command, '--help']);
    const flags = uses.flatMap(([, name, rest]) => (name === command && rest.match(/--[a-z-]+/g)) || []);
    expect(
      flags.filter((flag) => !stdout.includes(flag)),
      command,
    ).toEqual([]);
  }
});

test("the skill's liveness property holds with its fairness, and not without", async () => {
  const [, source] = /```quint\n([^]*?)```/.exec(SKILL);
  const { call } = await connect('stdio');
  const verdictOf = async (text) => (await call('check_spec', { language: 'quint', source: text })).verdict;
  expect(await verdictOf(source)).toBe('PASS');
  expect(await verdictOf(source.replace(/weakFair.* implies /, ''))).toBe('VIOLATION');
});
