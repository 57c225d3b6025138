import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { conform } from '../../src/index.js';
import { folderWith, rsm } from '../support/cli.js';
import { COIN, LEDGER, saved, SHOP } from './shop.js';

const spec = SHOP;
const textOf = (lines) => lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
const checked = (lines, options, model = spec) => conform(model, saved(textOf(lines), 'log.jsonl'), options);
const by = (action, user, more) => ({ action, picks: { user }, ...more });

test.each([
  ['actions and picks', [by('hold', 'ann'), by('pay', 'ann'), { action: 'refund' }]],
  ['actions alone', [{ action: 'hold' }, { action: 'pay', state: { paid: ['bob'] } }]],
  ['states alone', [{ state: { holder: 'bob' } }, { state: { sold: true } }]],
  ['other fields, nulls and blank lines', [by('hold', 'ann', { at: 17, state: null }), '', ' ']],
])('a log of %s passes', async (_, lines) => {
  expect((await checked(lines)).verdict).toBe('PASS');
});

test('the first impossible line is named, with what was allowed there', async () => {
  const result = await checked([by('hold', 'ann'), '', by('pay', 'bob'), 'not even JSON']);
  expect(result).toMatchObject({
    verdict: 'VIOLATION',
    reason: 'step-impossible',
    location: { line: 3 },
    message: 'pay with these picks is not possible here; the model allows pay with other picks, expire',
  });
  expect(result.impossible.allowed[0]).toEqual(
    by('pay', 'ann', { state: { holder: 'ann', sold: true, paid: ['ann'] } }),
  );
});

test('what an earlier line left open is settled by a later one', async () => {
  const lines = [
    { action: 'hold' },
    by('pay', 'bob'),
    { action: 'refund' },
    { action: 'hold' },
    { state: { holder: 'bob' } },
  ];
  expect((await checked([...lines, { state: { paid: ['ann'] } }])).location.line).toBe(6);
});

test('an action that the model has and never takes is impossible, not unknown', async () => {
  expect((await checked([{ action: 'never' }])).verdict).toBe('VIOLATION');
});

test('hidden actions may happen unlogged', async () => {
  const lines = [by('hold', 'ann'), by('hold', 'bob')];
  expect((await checked(lines)).location.line).toBe(2);
  expect((await checked(lines, { hidden: ['expire'] })).verdict).toBe('PASS');
  expect((await checked([{ action: 'show', state: { side: 'tails' } }], { hidden: ['toss'] }, COIN)).verdict).toBe(
    'PASS',
  );
});

test('a field splits the log into runs', async () => {
  const lines = [by('hold', 'ann', { seat: 1 }), by('hold', 'bob', { seat: 2 }), by('pay', 'ann', { seat: 1 })];
  expect(await checked(lines, { by: 'seat' })).toMatchObject({ verdict: 'PASS', log: { steps: 3, runs: 2 } });
  expect(await checked([...lines, by('pay', 'ann', { seat: 2 })], { by: 'seat' })).toMatchObject({
    location: { line: 4 },
    impossible: { run: '2' },
  });
});

test('past the edge of the graph nothing is impossible, but a run within it passes', async () => {
  const transitions = [{ label: 'up', set: { n: { incr: 1 } } }];
  const model = saved(JSON.stringify({ fields: ['n'], initial: { n: 0 }, transitions, int_bound: 50 }), 'a.sm.json');
  const lines = Array.from({ length: 9 }, (_, n) => ({ state: { n: n + 1 } }));
  expect(await checked(lines, { maxStates: 5 }, model)).toMatchObject({ verdict: 'UNPROVEN', reason: 'search-cut' });
  expect((await checked(lines.slice(0, 1), { maxStates: 5 }, model)).verdict).toBe('PASS');
});

test.each([
  [[], {}, 'is empty'],
  [[{ action: 'Hold' }], {}, 'no action "Hold"'],
  [[{ state: { soldOut: true } }], {}, 'no variable "soldOut"'],
  [[{ action: 'hold', picks: { who: 'ann' } }], {}, '"who"'],
  [[{ message: 'started' }], {}, 'says nothing of a step'],
  [[{ state: {} }], {}, 'says nothing of a step'],
  [['{"action":"ho'], {}, 'not JSON'],
  [[[1]], {}, 'not a JSON object'],
  [[{ action: 7 }], {}, 'not a string'],
  [[{ action: 'hold' }], { by: 'seat' }, '"seat"'],
  [[{ action: 'hold' }], { hidden: ['tick'] }, '--hidden: the model has no action "tick"'],
])('%j with %j is an ERROR', async (lines, options, says) => {
  expect(await checked(lines, options)).toMatchObject({ verdict: 'ERROR', message: expect.stringContaining(says) });
});

test.each([
  ['a constant', LEDGER, [{ state: { limit: 2 } }]],
  ['the only action', "module m { var n: int action init = n' = 0 action step = n' = 1 - n }", [{ action: 'step' }]],
])('a log of nothing but %s is an ERROR', async (_, model, lines) => {
  const result = await checked(lines, {}, model === LEDGER ? model : saved(model));
  expect(result).toMatchObject({ verdict: 'ERROR', message: expect.stringContaining('true of every step') });
});

test.each([
  [{ action: 'hold', user: 'eve' }, {}, ['"user" is not compared: does it belong in "picks"?']],
  [{ action: 'hold', holder: 'eve' }, {}, ['"holder" is not compared: does it belong in "state"?']],
  [{ action: 'hold', State: 'Ohio', stats: { ms: 3 }, ticks: 4 }, {}, []],
  [{ state: { holder: 'ann' }, auction: 'spring' }, {}, []],
  [{ action: 'refund' }, { hidden: ['hold', 'pay', 'expire', 'refund', 'never'] }, ['every action is hidden']],
  [{ action: 'hold', user: 'eve' }, { by: 'user' }, []],
  [by('hold', 'ann', { user: 'root', level: 'info' }), {}, []],
])('%j with %j passes, and warns of %j', async (line, options, warnings) => {
  expect(await checked([line], options)).toMatchObject({
    verdict: 'PASS',
    warnings: warnings.map((words) => expect.stringContaining(words)),
  });
  expect((await checked([line], { ...options, strict: true })).verdict).toBe(warnings.length > 0 ? 'UNPROVEN' : 'PASS');
});

test.each([
  [{ action: 'hold', State: { holder: 'eve' } }, 'state'],
  [{ action: 'hold', state: null, sate: { holder: 'eve' } }, 'state'],
  [{ action: 'hold', STATE: { holdr: 'eve' } }, 'state'],
  [{ action: 'hold', pick: { user: 'eve' } }, 'picks'],
  [{ actoin: 'pay', picks: { user: 'ann' } }, 'action'],
])('%j is an ERROR, also after lines that were right', async (line, meant) => {
  expect(await checked([by('hold', 'ann'), { action: 'expire' }, line])).toMatchObject({
    verdict: 'ERROR',
    message: expect.stringContaining(`is "${meant}" meant?`),
    location: { line: 3 },
  });
});

test('a log that opens with the initial state is told so', async () => {
  expect(await checked([{ state: { holder: 'none' } }])).toMatchObject({
    verdict: 'VIOLATION',
    advice: expect.stringContaining('not the initial state'),
  });
});

test('long integers keep every digit, in a value and in the id of a run', async () => {
  const line = (id, total) => `{"id":${id},"picks":{"amount":18446744073709551616},"state":{"total":${total}}}`;
  const lines = [line('9007199254740992', 2n ** 64n), line('9007199254740993', `"${2n ** 64n}"`)];
  expect(await checked(lines, { by: 'id' }, LEDGER)).toMatchObject({ verdict: 'PASS', log: { runs: 2 } });
  const { impossible } = await checked([line(1, 2n ** 64n + 1n)], {}, LEDGER);
  expect(impossible.got.state).toEqual({ total: '18446744073709551617' });
});

test('a run from an initial state that the graph lacks is not impossible', async () => {
  const model = saved(
    `module m { var n: int action init = { nondet k = 1.to(9).oneOf() n' = k } action step = n' = -n }`,
  );
  expect((await checked([{ state: { n: -9 } }], { maxStates: 3 }, model)).verdict).toMatch(/UNPROVEN|PASS/);
});

test('a flag that rsm cannot vouch for keeps a log from passing', async () => {
  const model = saved(`// CHECK-ARGS: --step='other'\n${readFileSync(SHOP, 'utf8')}`);
  expect(await checked([by('hold', 'ann')], {}, model)).toMatchObject({ reason: 'unvetted-argument' });
});

test('a state machine knows a transition that it never takes', async () => {
  const transitions = [true, false].map((on) => ({ label: `was ${on}`, when: { on }, set: { on } }));
  const model = saved(JSON.stringify({ fields: ['on'], initial: { on: false }, transitions }), 'a.sm.json');
  expect((await checked([{ action: 'was true' }], {}, model)).verdict).toBe('VIOLATION');
});

test('time runs out on a stream that stays open', async () => {
  await checked([by('hold', 'ann')]);
  const running = rsm(['conform', spec, '-', '--timeout', '3s'], { stdin: 'pipe' });
  running.stdin.write(textOf([by('hold', 'ann')]));
  expect(await running).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('time ran out after 1 line') });
});

test('a log that is not there is an ERROR', async () => {
  expect((await conform(spec, 'absent.jsonl')).message).toBe('absent.jsonl does not exist');
});

describe('a log as people save it gives the same line', () => {
  const text = textOf([
    ...Array(3000)
      .fill([by('hold', 'ann', { note: 'é🙂' }), { action: 'expire' }])
      .flat(),
    by('pay', 'ann'),
  ]);
  test.each([
    ['with a mark and CRLF', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['as UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['with no last line end', Buffer.from(text.trimEnd())],
  ])('%s', async (_, bytes) => {
    const path = join(folderWith(), 'été 1.jsonl');
    writeFileSync(path, bytes);
    expect(await conform(spec, path)).toMatchObject({ verdict: 'VIOLATION', location: { file: path, line: 6001 } });
  });
});

test('the terminal shows the line beside what the model allows', async () => {
  const input = textOf([by('hold', 'ann'), by('pay', 'ann', { state: { sold: false } })]);
  const { exitCode, stdout } = await rsm(['conform', spec, '-'], { input });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /The log has: +pay\(user: "ann"\) +→ +sold = false\nThe model allows: pay\(user: "ann"\) +→ +sold = true/,
  );
});
