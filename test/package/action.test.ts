// Each script is taken from action.yml and run as a runner would run it.
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { machine } from '../diff/specs.js';
import { folderWith, ROOT } from '../support/cli.js';
import { git, repositoryWith } from '../support/git.js';

const action = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));
const EXAMPLES = join(ROOT, 'docs', 'examples');

async function runStep(id, inputs, { cwd = folderWith(), actionPath = ROOT, github = {} } = {}) {
  const step = action.runs.steps.find((each) => each.id === id);
  const temp = folderWith({ 'step.sh': step.run, output: '', summary: '' });
  const given = Object.entries(step.env).map(([variable, expression]) => {
    const [, name] = /^\$\{\{ inputs\.(\w+) \}\}$/.exec(expression);
    return [variable, inputs[name] ?? action.inputs[name].default ?? ''];
  });
  const env = {
    ...Object.fromEntries(given),
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_BASE_REF: '',
    ...github,
    RUNNER_TEMP: temp,
    RUNNER_OS: 'Linux',
    RUNNER_ARCH: 'X64',
    RSM_TOOLS_DIR: '/my tools',
  };
  const bashFlags = ['--noprofile', '--norc', '-eo', 'pipefail'];
  const { exitCode, stdout } = await execa('bash', [...bashFlags, join(temp, 'step.sh')], { cwd, env, reject: false });
  const lines = readFileSync(env.GITHUB_OUTPUT, 'utf8').matchAll(/^([\w-]+)=(.*)$/gm);
  const summary = readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8');
  return { exitCode, stdout, summary, outputs: Object.fromEntries([...lines].map(([, name, value]) => [name, value])) };
}

/** An action whose rsm prints its arguments. */
const echoingAction = () => folderWith({ 'bin/rsm.js': 'console.log(JSON.stringify(process.argv.slice(2)))' });

test('no script holds an expression', () => {
  const scripts = action.runs.steps.flatMap(({ run }) => run ?? []);
  expect(scripts).not.toEqual([]);
  expect(scripts.filter((script) => script.includes('${{'))).toEqual([]);
});

describe('the gate, with the real rsm', () => {
  test.for([`my "specs"; $(touch a) \`touch b\` & 'c' *`, '--help'])('sweeps a folder called %s', async (folder) => {
    const cwd = folderWith();
    cpSync(EXAMPLES, join(cwd, folder), { recursive: true });
    const args = '--include\n*.smt2\n\n--exclude=$(touch d) e\n';
    const { exitCode, outputs } = await runStep('gate', { folder, count: '6', strict: 'true', args }, { cwd });
    expect([exitCode, outputs.verdict]).toEqual([0, 'PASS']);
    expect(JSON.parse(readFileSync(outputs.report, 'utf8')).results).toHaveLength(6);
    expect(readdirSync(cwd)).toEqual([folder]);
  });

  test('fails on a wrong verdict, and still sets its outputs', async () => {
    const machine = JSON.parse(readFileSync(join(EXAMPLES, 'seat-booking-buggy.sm.json')));
    const folder = folderWith({ 'seats.sm.json': JSON.stringify({ ...machine, expect: 'PASS' }) });
    const { exitCode, outputs } = await runStep('gate', { folder });
    expect([exitCode, outputs.verdict]).toEqual([1, 'VIOLATION']);
    expect(JSON.parse(readFileSync(outputs.report, 'utf8')).verdict).toBe('VIOLATION');
  });

  test.for([
    [{ args: '--max-states=2\n--exclude=*buggy*' }, 3, 'UNPROVEN'],
    [{ count: '3' }, 2, 'ERROR'],
    [{ args: '--help' }, 2, 'ERROR'],
  ])('%j exits %i with %s', async ([inputs, status, verdict]) => {
    const { exitCode, outputs } = await runStep('gate', { folder: EXAMPLES, ...inputs });
    expect([exitCode, outputs.verdict]).toEqual([status, verdict]);
  });
});

describe("the gate's inputs", () => {
  test('become arguments, unchanged', async () => {
    const inputs = { folder: 'a b', count: '6', strict: 'true', mode: 'check', args: '--exclude\n$HOME \\ "*"' };
    const { stdout } = await runStep('gate', inputs, { actionPath: echoingAction() });
    const report = ['--report', expect.stringMatching(/^json=/)];
    const expected = ['check-all', 'a b', '6', '--strict', ...report, '--exclude', '$HOME \\ "*"'];
    expect(JSON.parse(stdout.split('\n')[0])).toEqual(expected);
  });

  test.for([
    ['--shard 1/2', ['--shard', '1/2']],
    ['  --exclude  my  old specs\r\n-workers 2', ['--exclude', 'my  old specs', '-workers', '2']],
    [
      '--deadlock --shard 1/2 --timeout=5m --const N=3 - 1',
      ['--deadlock', '--shard', '1/2', '--timeout=5m', '--const', 'N=3 - 1'],
    ],
    ['--exclude=a b\n--exclude\na -b', ['--exclude=a b', '--exclude', 'a -b']],
  ])('%j is read as flags and values', async ([args, expected]) => {
    const { stdout } = await runStep('gate', { folder: 'specs', args }, { actionPath: echoingAction() });
    expect(JSON.parse(stdout.split('\n')[0]).slice(4)).toEqual(expected);
  });

  test.for([
    ['folder', ''],
    ['count', '--help'],
    ['count', '2; touch a'],
    ['strict', 'yes'],
    ['mutate', 'yes'],
    ['replay', '1'],
    ['mode', 'verify; touch a'],
  ])('%s cannot be "%s"', async ([name, value]) => {
    const { exitCode, stdout, outputs } = await runStep('gate', { folder: EXAMPLES, [name]: value });
    expect([exitCode, outputs]).toEqual([2, { verdict: 'ERROR' }]);
    expect(stdout).toMatch(new RegExp(`^::error::${name} `));
  });
});

test('one step sweeps, mutates, replays and compares, and each adds to the summary', async () => {
  const driver = `require('readline').createInterface(process.stdin).on('line', () => console.log('{"state": {"inside": 0}}'));`;
  const project = { minScore: 100, models: [{ spec: 'door.sm.json', driver: 'node driver.cjs' }] };
  const cwd = repositoryWith({ 'door.sm.json': machine(), 'driver.cjs': driver, 'rsm.json': JSON.stringify(project) });
  const inputs = { folder: '.', mutate: 'true', replay: 'true', base: 'HEAD' };
  const { exitCode, outputs, summary } = await runStep('gate', inputs, { cwd, github: { GITHUB_ACTIONS: 'true' } });
  expect({ exitCode, ...outputs }).toMatchObject({
    exitCode: 3,
    verdict: 'PASS',
    mutate: 'UNPROVEN',
    replay: 'VIOLATION',
    diff: 'same',
  });
  expect(summary.match(/^## .*/gm)).toEqual([
    '## rsm: PASS',
    '## rsm mutate: UNPROVEN',
    '## rsm replay: VIOLATION',
    '## rsm diff: nothing differs',
  ]);
});

describe('the comparison', () => {
  const seats = readFileSync(join(EXAMPLES, 'seat-booking.sm.json'), 'utf8');
  const github = { GITHUB_ACTIONS: 'true', GITHUB_BASE_REF: 'main' };

  test("of a pull request's shallow clone goes to the summary, and does not fail the step", async () => {
    const origin = repositoryWith({ 'specs/seats.sm.json': seats });
    git(origin, 'switch', '--create', 'topic');
    const machine = JSON.parse(seats);
    machine.transitions.push({ ...machine.transitions[0], label: 'again' });
    writeFileSync(join(origin, 'specs/seats.sm.json'), JSON.stringify(machine));
    writeFileSync(join(origin, 'specs/draft.sm.json'), '{');
    git(origin, 'add', '.');
    git(origin, 'commit', '-m', 'Second');
    const cwd = folderWith();
    git(cwd, 'clone', '--depth=1', `file://${origin}`, '.');

    const args = '--shard 1/1\n--exclude draft*';
    const { exitCode, outputs, summary } = await runStep('gate', { folder: 'specs', args }, { cwd, github });
    expect([exitCode, outputs.verdict, outputs.diff]).toEqual([0, 'PASS', 'different']);
    expect(summary).toContain(readFileSync(outputs['diff-report'], 'utf8'));
    expect(summary).toMatch(/^## rsm: PASS[^]*Action added: again/);
  });

  test.for([
    ['', 0, 'error'],
    ['gone', 2, 'error'],
    ['none', 0, undefined],
  ])('with no such commit and the base "%s" exits %i', async ([base, status, diff]) => {
    const cwd = repositoryWith({ 'seats.sm.json': seats });
    const { exitCode, outputs } = await runStep('gate', { folder: '.', base }, { cwd, github });
    expect([exitCode, outputs.diff]).toEqual([status, diff]);
  });
});

describe('the commands after the sweep', () => {
  /** An action whose rsm prints its arguments, and gives each command the verdict that is named for it. */
  const judgingAction = (verdicts) =>
    folderWith({
      'bin/rsm.js': `const words = process.argv.slice(2);
        const verdict = ${JSON.stringify(verdicts)}[words[0]] ?? 'PASS';
        console.log(JSON.stringify(words.filter((word) => !word.includes('/rsm.'))));
        require('fs').writeFileSync(words[words.indexOf('--report') + 1].replace(/^\\w+=/, ''), JSON.stringify({ verdict }));
        process.exitCode = ['PASS', 'VIOLATION', 'ERROR', 'UNPROVEN'].indexOf(verdict);`,
    });
  const everything = { folder: '.', mutate: 'true', replay: 'true', base: 'HEAD' };
  const run = (inputs, verdicts = {}) =>
    runStep(
      'gate',
      { ...everything, ...inputs },
      { cwd: repositoryWith({ a: '' }), actionPath: judgingAction(verdicts) },
    );

  test('get the arguments that they take', async () => {
    const { stdout } = await run({ args: '--shard 1/2 --lib a b --jobs=2 --deadlock --invariant safe' });
    expect(
      stdout
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line).join()),
    ).toEqual([
      'mutate,.,--report,--lib,a b,--jobs=2,--deadlock,--invariant,safe',
      'replay,.,--report,--lib,a b,--invariant,safe',
      'diff,.,--base=HEAD,--report,--lib,a b,--invariant,safe',
    ]);
  });

  test.for([
    [{ mutate: 'UNPROVEN', replay: 'VIOLATION' }, 3],
    [{ replay: 'VIOLATION' }, 1],
    [{ 'verify-all': 'VIOLATION' }, 1],
    [{ diff: 'ERROR' }, 0],
  ])('all run, and with %j the step exits %i', async ([verdicts, status]) => {
    const { exitCode, outputs } = await run({}, verdicts);
    const { mutate = 'PASS', replay = 'PASS' } = verdicts;
    expect({ exitCode, ...outputs }).toMatchObject({ exitCode: status, mutate, replay, diff: expect.any(String) });
  });
});

describe('the engines', () => {
  test.for([
    ['all', []],
    ['quint  tlc\n', ['quint', 'tlc']],
    ['* $(id)', ['*', '$(id)']],
  ])('%j go to rsm install as names', async ([engines, names]) => {
    const actionPath = echoingAction();
    const { stdout } = await runStep('install', { engines }, { actionPath, cwd: actionPath });
    expect(JSON.parse(stdout)).toEqual(['install', ...names]);
  });

  test('are cached under a key that follows the pins and the choice of engines', async () => {
    const pins = ['pins.json', 'libraries.json', 'quint/package-lock.json'];
    const actionPath = folderWith(Object.fromEntries(pins.map((file) => [`install/${file}`, '{}'])));
    const cache = async (engines) => (await runStep('pins', { engines }, { actionPath })).outputs;
    const first = await cache('all');
    expect(first).toEqual({ key: expect.stringMatching(/^rsm-engines-Linux-X64-\w{40}$/), folder: '/my tools' });
    expect(await cache('all')).toEqual(first);

    const keys = new Set([first.key, (await cache('tlc')).key]);
    for (const file of pins) {
      appendFileSync(join(actionPath, 'install', file), '\n');
      keys.add((await cache('all')).key);
    }
    expect(keys.size).toBe(5);

    rmSync(join(actionPath, 'install', 'pins.json'));
    expect(await cache('all')).toEqual({});
  });
});
