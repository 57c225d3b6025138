/** Programs that throw, die, start others, or take a harmless step that the model forbids. */
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { assertPass, formatResult, replay } from '../../src/index.js';
import { Family, listedByPs } from '../../src/run/family.js';
import { folderWith, ROOT, rsm, rsmJson } from '../support/cli.js';
import { saved, shop, SHOP, story } from './shop.js';

const LOCK = join(import.meta.dirname, 'lock.qnt');
const driver = (oddities) => `'${process.execPath}' '${join(import.meta.dirname, 'lock-driver.mjs')}' ${oddities}`;
const fail = (message) => {
  throw new Error(message);
};

describe('a program that breaks down', () => {
  test('is started again, for the shortest way there, and is quoted', async () => {
    const result = await replay(LOCK, driver('throws'));
    expect(result).toMatchObject({
      verdict: 'ERROR',
      reason: 'driver-failed',
      message: 'the driver exited with code 1: Error: no such lease (at release, step 2 of the trace)',
      engineOutput: expect.stringContaining('lock-driver.mjs:'),
    });
    expect(story(result)).toEqual(['acquire n2', 'release n2']);
  });

  test('in this process gets the same', async () => {
    const result = await replay(
      SHOP,
      shop({ refund: (due, { holder }) => (holder === 'bob' ? fail('no card') : due) }),
    );
    expect(result.message).toBe('the driver threw Error: no card (at refund, step 3 of the trace)');
    expect(story(result)).toEqual(['hold bob', 'pay bob', 'refund']);
  });

  test('keeps the history that it needs, and no other failure takes its place', async () => {
    let expired = false;
    const program = shop({
      expire: (due) => (expired = due),
      pay: (due) => (expired ? fail('stale hold') : due),
    });
    const result = await replay(SHOP, { ...program, reset: (state) => ((expired = false), program.reset(state)) });
    expect(story(result).map((step) => step.split(' ')[0])).toEqual(['hold', 'expire', 'hold', 'pay']);

    let steps = 0;
    const healthy = shop();
    const step = (...asked) => (++steps < 5 ? healthy.step(...asked) : fail(steps === 5 ? 'first' : 'damaged'));
    const reset = (state) => (steps >= 5 ? fail('damaged') : healthy.reset(state));
    expect((await replay(SHOP, { reset, step })).message).toContain('Error: first');
  });

  test('deep in a long tour still gets a short trace', async () => {
    const model = saved(`module m { var n: int action init = n' = 0
      action add(by) = n' = (n + by) % 500 action step = { nondet by = Set(1, 7, 100).oneOf() add(by) } }`);
    let n;
    const step = (_, { by }) => (n === 207 && by === 1 ? fail('overflow') : { state: { n: (n = (n + by) % 500) } });
    expect(story(await replay(model, { reset: () => ({ state: { n: (n = 0) } }), step }))).toHaveLength(4);
  });

  test.for([
    ['Traceback (most recent call last):\n  File "d.py", line 3\nKeyError: 7\nclosing', 'KeyError: 7'],
    ['panic: nil map\n\ngoroutine 1 [running]:\nmain.main()', 'panic: nil map'],
    ["thread 'main' panicked at src/main.rs:2:5:\nno lease\nnote: run with RUST_BACKTRACE=1", 'no lease'],
    ['starting\nno database', 'no database'],
  ])('has its own message found in %j', async ([stderr, said]) => {
    const script = saved(`console.error(${JSON.stringify(stderr)}); process.exit(2);`, 'driver.cjs');
    const { message } = await replay(LOCK, `'${process.execPath}' '${script}'`);
    expect(message).toBe(`the driver exited with code 2: ${said} (at a reset)`);
  });
});

describe("a driver's children", () => {
  const isRunning = async (pid) =>
    /^[^Z]/.test((await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false })).stdout.trim());

  test.for([
    ['children', 'the program follows the model on all 4 edges'],
    ['children crashes', 'the driver was killed by SIGSEGV after its last reply'],
  ])('end with it: %s', async ([oddities, message]) => {
    const cwd = folderWith();
    expect((await rsmJson(['replay', LOCK, '--driver', driver(oddities)], { cwd })).message).toBe(message);
    const children = readFileSync(join(cwd, 'children'), 'utf8').trim().split('\n');
    expect(await Promise.all(children.map(isRunning))).toEqual([false, false]);
  });

  test('are also found by ps, which leaves every other process alone', async () => {
    const family = new Family(listedByPs);
    const start = (env) =>
      execa(process.execPath, ['-e', 'console.log(); setTimeout(() => {}, 60_000)'], { env, reject: false });
    const [member, stranger] = [start(family.env), start(new Family().env)];
    await new Promise((resolve) => member.stdout.once('data', resolve));
    const found = family.survey().map(({ pid }) => pid);
    for (const child of [member, stranger]) child.kill();
    expect(found).toEqual([member.pid]);
  });
});

describe('--forbidden', () => {
  test.for([
    [[LOCK, '--forbidden', 'acquire'], { verdict: 'PASS', coverage: { forbidden: 4 } }],
    [[LOCK, '--forbidden=acquire,release'], { reason: 'step-accepted' }],
    [['--forbidden', LOCK], { reason: 'step-accepted' }],
    [['--forbidden', 'aquire', LOCK], { exitCode: 2, message: '--forbidden: the model has no action "aquire"' }],
    [['--forbidden'], { exitCode: 2, message: "missing required argument 'spec'" }],
  ])('as in %j', async ([words, expected]) => {
    expect(await rsmJson(['replay', ...words, '--driver', driver('lenient')])).toMatchObject(expected);
  });

  test('warns only of a named action that cannot be tried, and takes no empty list', async () => {
    expect(await replay(SHOP, shop(), { forbidden: ['pay'], strict: true })).toMatchObject({
      exitCode: 0,
      warnings: [],
    });
    expect((await replay(SHOP, shop(), { forbidden: ['never'], strict: true })).reason).toBe('strict-vacuous');
    expect((await replay(SHOP, shop(), { forbidden: [] })).reason).toBe('bad-usage');
  });
});

describe('in a test runner', () => {
  const withoutTime = (text) => text.replace(/, [\d.]+ m?s\)/, ')');

  test('a failure has the text of the terminal', async () => {
    const result = await replay(LOCK, driver('lenient'), { forbidden: true });
    const { stdout } = await rsm(['replay', LOCK, '--forbidden', '--driver', driver('lenient')], {
      env: { NO_COLOR: '1' },
    });
    expect(withoutTime(formatResult(result))).toBe(withoutTime(stdout));
    expect(() => assertPass(result)).toThrow(formatResult(result));
    expect(() => assertPass({ ...result, verdict: 'UNPROVEN' })).toThrow('expected PASS, but got UNPROVEN');
    expect(() => assertPass(Promise.resolve(result))).toThrow('is an await missing?');
  });

  test.for([
    ['node:test', ['--test', '--test-reporter=spec', 'lock.test.mjs'], /pass 1\n.*fail 1\n/],
    ['vitest', [join(ROOT, 'node_modules', 'vitest', 'vitest.mjs'), 'run', '--maxWorkers=1'], /1 failed \| 1 passed/],
  ])('%s prints the trace', async ([runner, args, tally]) => {
    const cwd = folderWith({
      'lock.test.mjs': `import { test } from '${runner}';
        import { assertPass, replay } from 'run-state-model';
        const [spec, right, wrong] = ${JSON.stringify([LOCK, driver(''), driver('throws')])};
        test('right', { timeout: 200_000 }, async () => assertPass(await replay(spec, right)));
        test('wrong', { timeout: 200_000 }, async () => assertPass(await replay(spec, wrong)));`,
    });
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(ROOT, join(cwd, 'node_modules', 'run-state-model'));
    symlinkSync(join(ROOT, 'node_modules', 'vitest'), join(cwd, 'node_modules', 'vitest'));
    const env = { NO_COLOR: '1', FORCE_COLOR: undefined };
    const { all, exitCode } = await execa(process.execPath, args, { cwd, env, all: true, reject: false });
    expect(all).toMatch(/^ +2 {2}release\(node: "n2"\)\n +holder: "n2" → "none"$/m);
    expect([exitCode, all]).toEqual([1, expect.stringMatching(tally)]);
  });
});
