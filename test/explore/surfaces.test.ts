import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { connect } from '../support/agent.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { BANK, int } from './models.js';

test('a script gets each state and its steps, and exit 0 whatever they violate', async () => {
  const input = '\uFEFFwhy pay\r\nopen\r\npay(amount: 2)\r\nprint credit["ann"]';
  const { stdout, exitCode } = await rsm(['explore', 'Bank.tla', '--const', 'START=1'], {
    cwd: folderWith(BANK),
    input,
  });
  expect(exitCode).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "Initial state:
      credit = { ann: 1, bob: 1 }
      isOpen = false
    Steps:
      1  open  isOpen: false → true
    Not possible: pay

    > why pay
    pay is not possible here
      isOpen is false for user = "ann", amount = 1  (Bank.tla:8)

    > open
    State 1, after open:
      credit = { ann: 1, bob: 1 }
    * isOpen = true
    Steps:
      1  pay(user: "ann", amount: 1)  credit.ann: 1 → 0
      2  pay(user: "ann", amount: 2)  credit.ann: 1 → -1
      3  pay(user: "bob", amount: 1)  credit.bob: 1 → 0
      4  pay(user: "bob", amount: 2)  credit.bob: 1 → -1
    Not possible: open

    > pay(amount: 2)
    pay has several steps, and this is the first. For another, go back and give a number, or name the arguments: user, amount.
    State 2, after pay(user: "ann", amount: 2):
    * credit = { ann: -1, bob: 1 }
      isOpen = true
    ✗ solvent is violated
      credit[u] >= 0 is false for u = "ann": -1 >= 0  (Bank.tla:12)
    Steps:
      1  pay(user: "bob", amount: 1)  credit.bob: 1 → 0
      2  pay(user: "bob", amount: 2)  credit.bob: 1 → -1
    Not possible: open

    > print credit["ann"]
    -1

    === a walk of 2 steps; its last state violates solvent"
  `);
});

test('a slip in a script is told on stderr, the rest is done, and the exit is 2', async () => {
  const cwd = folderWith(BANK);
  const { stderr, exitCode } = await rsm(['explore', 'Bank.tla'], { cwd, input: 'open\npya\nsave w.json\n' });
  expect([exitCode, stderr]).toEqual([2, 'error: there is no command or action "pya"; did you mean pay?']);
  expect(JSON.parse(readFileSync(join(cwd, 'w.json'), 'utf8')).states).toHaveLength(2);
});

test('--json gives one object, also for a spec that is missing', async () => {
  const cwd = folderWith(BANK);
  const input = new PassThrough();
  // The pipe stays open.
  input.write('open\nprint START\nquit\n');
  expect(await rsmJson(['explore', 'bank.qnt', '--const', 'START=5'], { cwd, input })).toMatchObject({
    exitCode: 0,
    answers: [{ command: 'open' }, { value: int(5) }, { command: 'quit' }],
    trace: { states: [{ action: null }, { action: 'open' }], loop: null },
  });
  expect(await rsmJson(['explore', 'none.qnt'], { cwd, input: '' })).toMatchObject({ verdict: 'ERROR' });
});

test('a report replaces no spec, and a failure replaces the last page', async () => {
  const cwd = folderWith(BANK);
  const run = (...args: string[]) => rsm(['explore', ...args], { cwd, input: 'save p.html\n' });
  expect((await run('Bank.tla', '--report', 'html=Bank.cfg')).stderr).toContain('would overwrite Bank.cfg');
  expect((await run('Bank.tla', '--report', 'html=p.html')).stderr).toContain('save would overwrite p.html');
  expect(readFileSync(join(cwd, 'p.html'), 'utf8')).toContain('id="steps"');
  await run('Bank.tla', '--report', 'html=p.html', '--timeout', 'soon');
  expect(readFileSync(join(cwd, 'p.html'), 'utf8')).not.toContain('id="steps"');
});

test('an agent walks by a list of commands, inside its root, and writes no file', async () => {
  const cwd = folderWith({ 'root/bank.qnt': BANK['bank.qnt'], 'out.qnt': BANK['bank.qnt'] });
  const { call } = await connect('stdio', ['--root', 'root', '--data-only'], { cwd });
  expect(
    await call('explore_spec', { path: 'bank.qnt', commands: ['open', 'print START', 'save w.json'], full: true }),
  ).toMatchObject({
    end: { depth: 1, steps: { length: 4 } },
    answers: [{}, { value: int(3) }, { error: expect.stringContaining('writes no file') }],
  });
  expect(existsSync(join(cwd, 'root', 'w.json'))).toBe(false);
  expect((await call('explore_spec', { path: '../out.qnt' })).message).toContain('outside the root folder');
  const inline = { language: 'tla', source: BANK['Bank.tla'], config: BANK['Bank.cfg'], commands: ['why pay'] };
  expect((await call('explore_spec', inline)).answers[0].blocked[0].location.file).toBe('Bank.tla');
});
