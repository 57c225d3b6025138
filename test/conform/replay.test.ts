import { describe, expect, test } from 'vitest';
import { replay } from '../../src/index.js';
import { folderWith, rsm, rsmJson } from '../support/cli.js';
import { COIN, LEDGER, LIGHT_FILES, saved, shop, SHOP, story } from './shop.js';

const spec = SHOP;

describe('a program in this process', () => {
  test('that is right passes, and refuses every forbidden step', async () => {
    expect(await replay(spec, shop(), { forbidden: true })).toMatchObject({
      verdict: 'PASS',
      compared: ['holder', 'sold', 'paid'],
      coverage: { edges: 8, tried: 8, forbidden: 5 * 6 - 8 },
      mismatch: null,
    });
  });

  test('with a wrong update gets the shortest path, expected and got', async () => {
    const result = await replay(spec, shop({ refund: (right, { paid }) => right && { ...right, paid } }));
    expect(result).toMatchObject({
      verdict: 'VIOLATION',
      reason: 'state-differs',
      mismatch: { step: { action: 'refund' }, expected: [{ state: { paid: [] } }], got: { state: { paid: ['ann'] } } },
    });
    expect(story(result)).toEqual(['hold ann', 'pay ann', 'refund']);
  });

  test('with a missing transition is caught by the shortest path, though the walk came a longer way', async () => {
    const result = await replay(spec, shop({ expire: (right, { holder }) => holder !== 'bob' && right }));
    expect([result.reason, story(result)]).toEqual(['step-refused', ['hold bob', 'expire']]);
  });

  test('that takes a forbidden step is caught only when those are tried', async () => {
    const lax = () => shop({ pay: (right, { sold }) => right || (sold && {}) });
    expect((await replay(spec, lax())).verdict).toBe('PASS');
    const result = await replay(spec, lax(), { forbidden: true });
    expect([result.reason, story(result)]).toEqual(['step-accepted', ['hold ann', 'pay ann', 'pay [not allowed] ann']]);
  });

  test('that goes wrong only after a history that the model forgets keeps just that history', async () => {
    let hasExpired;
    const program = shop({ expire: (right) => (hasExpired = right), hold: (right) => !hasExpired && right });
    const result = await replay(spec, { ...program, reset: (state) => ((hasExpired = false), program.reset(state)) });
    expect(story(result).map((step) => step.split(' ')[0])).toEqual(['hold', 'expire', 'hold']);
  });

  test('that changes its state as it refuses is caught', async () => {
    const program = shop();
    const step = (...asked) => ({ state: { sold: true }, ...program.step(...asked) });
    expect(await replay(spec, { ...program, step }, { forbidden: true })).toMatchObject({
      reason: 'state-differs',
      mismatch: { expected: [{ refused: true, state: { sold: false } }] },
    });
  });

  test('that starts elsewhere is caught at the reset', async () => {
    const result = await replay(spec, { ...shop(), reset: () => ({ state: { sold: true } }) });
    expect([result.verdict, result.mismatch.step, story(result)]).toEqual(['VIOLATION', null, []]);
  });

  const reporting = (pick) => {
    const program = shop();
    return {
      ...program,
      step: (...asked) => ({ state: pick(program.step(...asked).state) }),
      reset: (state) => (program.reset(state), { state: {} }),
    };
  };

  test('may report only some variables', async () => {
    expect(
      await replay(
        spec,
        reporting(({ sold }) => ({ sold })),
      ),
    ).toMatchObject({ verdict: 'PASS', compared: ['sold'] });
  });

  test.each([
    ['reports no variable', reporting(() => ({})), 'no variable'],
    [
      'leaves one out just where it changes',
      reporting(({ holder }) => ({ holder: holder === 'none' ? undefined : holder })),
      /reports holder, but not after (expire|refund), which changes it/,
    ],
    ['misspells one', reporting(({ sold }) => ({ sould: sold })), 'no variable "sould"'],
    ['throws', shop({ pay: () => JSON.parse('{') }), 'threw SyntaxError'],
    ['returns nothing', { ...shop(), step: () => undefined }, 'neither a state nor a refusal'],
    ['never answers', { ...shop(), step: () => new Promise(() => undefined) }, 'no reply'],
  ])('that %s is an ERROR', async (_, driver, says) => {
    expect(await replay(spec, driver, { replyTimeoutMs: 300 })).toMatchObject({
      verdict: 'ERROR',
      reason: 'driver-failed',
      message: expect.stringMatching(says),
    });
  });

  test('that leaves a variable out where it does not change is UNPROVEN', async () => {
    const driver = reporting(({ holder, sold }) => (sold ? { sold } : { holder, sold }));
    expect(await replay(spec, driver)).toMatchObject({
      verdict: 'UNPROVEN',
      message: expect.stringContaining('leaves out holder after some steps, such as pay'),
    });
  });

  test('gets no credit for what it echoes at a reset', async () => {
    const [program, echo] = [reporting(({ sold }) => ({ sold })), (state) => (program.reset(state), { state })];
    expect(await replay(spec, { ...program, reset: echo })).toMatchObject({ verdict: 'PASS', compared: ['sold'] });
  });

  test('that reports only a constant is an ERROR', async () => {
    const idle = () => ({ state: { limit: 2 } });
    expect(await replay(LEDGER, { reset: idle, step: idle })).toMatchObject({
      verdict: 'ERROR',
      message: 'the driver reports only limit, which no step changes',
    });
  });

  test('may write null for the field that it has no use for', async () => {
    const program = shop();
    const step = (...asked) => ({ state: null, refused: null, ...program.step(...asked) });
    expect(await replay(spec, { ...program, step }, { forbidden: true })).toMatchObject({
      verdict: 'PASS',
      warnings: ['the model never takes never, so --forbidden could not try it'],
    });
  });

  test('is UNPROVEN under --strict if an action could not be tried', async () => {
    expect((await replay(spec, shop(), { forbidden: true, strict: true })).reason).toBe('strict-vacuous');
  });

  test('is UNPROVEN where the graph was cut', async () => {
    expect(await replay(spec, shop(), { maxStates: 3, forbidden: true })).toMatchObject({
      verdict: 'UNPROVEN',
      reason: 'search-cut',
    });
  });

  test('is UNPROVEN when time runs out', async () => {
    await replay(spec, shop());
    const program = shop();
    const step = (...asked) => new Promise((resolve) => setTimeout(resolve, 40, program.step(...asked)));
    expect(await replay(spec, { ...program, step }, { timeoutMs: 100 })).toMatchObject({
      verdict: 'UNPROVEN',
      reason: 'timeout',
    });
  });
});

test('variants, sets of records, maps by tuples and long integers are as JavaScript holds them', async () => {
  const opened = () => ({ limit: 2, total: 0n, status: 'Open', entries: new Set(), seen: new Map() });
  const ledger = (slip = 0n) => {
    let state;
    const add = (amount) => ({
      limit: 2,
      total: state.total + amount + slip,
      status: { tag: 'Paid', value: amount },
      entries: new Set([{ amount, id: state.entries.size }, ...state.entries]),
      seen: new Map([[[state.entries.size, 'x'], true], ...state.seen]),
    });
    return {
      reset: () => ({ state: (state = opened()) }),
      step: (action, { amount }) => ({ state: (state = action === 'add' ? add(BigInt(amount)) : opened()) }),
    };
  };
  expect((await replay(LEDGER, ledger())).verdict).toBe('PASS');
  expect((await replay(LEDGER, ledger(1n))).reason).toBe('state-differs');
});

test('an empty map is sent in the form that it has when it is full', async () => {
  const model = saved(`module m {
    var byNumber: int -> str
    var nested: { byName: str -> (int -> bool) }
    action init = all { byNumber' = Map(), nested' = { byName: Map("a" -> Map()) } }
    action fill(m: int -> str): bool = all { byNumber' = m, nested' = { byName: Map("b" -> Map(1 -> true)) } }
    action step = any { fill(Map()), fill(Map(1 -> "x")) }
  }`);
  const asked = [];
  const step = (_, { m }) => (asked.push(m), { state: { byNumber: m } });
  await replay(model, { reset: (state) => (asked.push(state), { state }), step });
  expect(asked[0]).toEqual({ byNumber: [], nested: { byName: { a: [] } } });
  expect(asked).toContainEqual([]);
});

describe('a step with several outcomes', () => {
  const model = COIN;
  const coin = (toss, report = (state) => state) => {
    let state;
    return {
      reset: (given) => ({ state: report((state = given)) }),
      step: (action) => ({
        state: report((state = action === 'toss' ? { ...state, side: toss() } : { ...state, shown: true })),
      }),
    };
  };

  test('may have any of them', async () => {
    let tosses = 0;
    expect(
      (
        await replay(
          model,
          coin(() => (++tosses % 7 ? 'tails' : 'heads')),
        )
      ).verdict,
    ).toBe('PASS');
  });

  test('leaves untried what lies behind one that never comes', async () => {
    expect(
      await replay(
        model,
        coin(() => 'heads'),
      ),
    ).toMatchObject({
      reason: 'edges-untried',
      coverage: { edges: 4, tried: 2 },
      message: expect.stringContaining('toss to side = "tails"'),
    });
  });

  describe('with nothing behind them', () => {
    const PAYMENT = `module m { var s: str action init = s' = "new" action step = all { s == "new", any { s' = "paid", s' = "declined" } } }`;
    const paying = (outcome) => ({ reset: (state) => ({ state }), step: () => ({ state: { s: outcome() } }) });

    test('counts only those that were given, and names the others', async () => {
      const model = saved(
        PAYMENT.replace(
          'action step =',
          'action back = all { s == "paid", s\' = "declined" } action step = any { back, charge } action charge =',
        ),
      );
      const driver = { ...paying(), step: (action) => ({ state: { s: action === 'back' ? 'declined' : 'paid' } }) };
      expect(await replay(model, driver)).toMatchObject({
        verdict: 'PASS',
        message: expect.stringMatching(/on 2 of 3 edges; .* never gave this outcome: charge to s = "declined"/),
        coverage: { edges: 3, tried: 2 },
      });
      expect((await replay(model, driver, { strict: true })).reason).toBe('edges-untried');
    });

    test('under --strict, repeats the step until each has come', async () => {
      let charges = 0;
      const driver = paying(() => (++charges % 5 ? 'paid' : 'declined'));
      expect(await replay(saved(PAYMENT), driver, { strict: true })).toMatchObject({
        verdict: 'PASS',
        coverage: { tried: 2 },
      });
    });
  });

  test('need not be told apart', async () => {
    expect(
      (
        await replay(
          model,
          coin(
            () => 'heads',
            ({ shown }) => ({ shown }),
          ),
        )
      ).verdict,
    ).toBe('PASS');
  });

  test('may have no other', async () => {
    const { mismatch } = await replay(
      model,
      coin(() => 'edge'),
    );
    expect(mismatch.expected.map(({ state }) => state.side)).toEqual(['heads', 'tails']);
  });
});

describe('a program of its own', () => {
  const answering = (reply) =>
    `require('readline').createInterface(process.stdin).on('line', (line) => { const asked = JSON.parse(line); ${reply} });`;
  const UP = `console.log(JSON.stringify({ state: { on: asked.op === 'step' } }));`;
  const LIGHT = LIGHT_FILES['light.sm.json'];
  const args = (script, ...more) => [
    ['replay', 'light.sm.json', '--driver', `'${process.execPath}' "my driver.cjs" $(x) >out`, ...more],
    { cwd: folderWith({ 'light.sm.json': LIGHT, 'my driver.cjs': script }) },
  ];

  test('gets its words as they stand, and may end lines as Windows does', async () => {
    const check = `if (process.argv.slice(2).join() !== '$(x),>out') process.exit(9);`;
    const script = check + answering(`console.log(JSON.stringify({ state: { on: asked.op === 'step' } }) + '\\r\\n');`);
    expect(await rsmJson(...args(script))).toMatchObject({ exitCode: 0, compared: ['on'] });
  });

  test.for([
    ['process.exitCode = 4;', 'the driver exited with code 4 after its last reply'],
    [
      `process.stdin.on('end', () => process.kill(process.pid, 'SIGUSR2'));`,
      'the driver was killed by SIGUSR2 after its last reply',
    ],
  ])('that fails as it ends is an ERROR: %s', async ([ending, message]) => {
    expect(await rsmJson(...args(ending + answering(UP)))).toMatchObject({ reason: 'driver-failed', message });
  });

  test('keeps its mismatch if it then fails, and its PASS if it only lingers', async () => {
    const wrong = answering(`console.log('{"state":{"on":false}}');`);
    expect((await rsmJson(...args(`process.exitCode = 4; ${wrong}`))).verdict).toBe('VIOLATION');
    expect((await rsmJson(...args(`setInterval(() => {}, 99); ${answering(UP)}`))).verdict).toBe('PASS');
  });

  test('may be wrong by a number that no double holds', async () => {
    const { mismatch } = await rsmJson(...args(answering(`console.log('{"state":{"on":9007199254740993}}');`)));
    expect(mismatch.got).toEqual({ state: { on: '9007199254740993' } });
  });

  test('has its mismatch told in the terminal', async () => {
    const { exitCode, stdout } = await rsm(...args(answering(`console.log('{"state":{"on":false}}');`)));
    expect([exitCode, stdout]).toEqual([
      1,
      expect.stringContaining('At up:\n  expected  on = true\n  got       on = false'),
    ]);
  });

  test.each([
    ['dies', `console.error('no database'); process.exit(7);`, 'exited with code 7', 'no database'],
    ['hangs', 'setInterval(() => {}, 99);', 'no reply', null],
    ['writes garbage', answering(`console.log('listening');`), 'not JSON: listening', null],
    ['answers twice', answering(`console.log('{"state":{}}\\n{"state":{}}');`), 'nothing had asked for', null],
    ['says goodbye', answering(UP) + `process.on('exit', () => console.log('bye'));`, 'asked for: bye', null],
    ['floods with lines', `(function go() { process.stdout.write('{}\\n'.repeat(9999), go); })();`, 'a refusal', null],
    ['floods', `process.stdout.write('x'.repeat(2 ** 25)); setInterval(() => {}, 99);`, 'not JSON: xxx', null],
  ])('that %s is an ERROR', async (kind, script, says, engineOutput) => {
    const result = await rsmJson(...args(script, ...(kind === 'hangs' ? ['--timeout', '1s'] : [])));
    expect(result).toMatchObject({
      exitCode: 2,
      reason: 'driver-failed',
      message: expect.stringContaining(says),
      engineOutput,
    });
  });

  test.each([
    ['no-such-program', 'cannot be started'],
    ['node "unclosed', 'cannot be split'],
    [' ', 'takes a command'],
  ])('called %j is an ERROR', async (command, says) => {
    expect((await replay(saved(LIGHT, 'a.sm.json'), command)).message).toContain(says);
  });
});
