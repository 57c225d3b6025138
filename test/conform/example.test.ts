/** The booking service of docs/tutorial, against its model in each language. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../engines/kit/itf.js';
import { folderWith, ROOT, rsmJson } from '../support/cli.js';
import { onRealEngine } from '../support/engines.js';

const cwd = join(ROOT, 'docs', 'tutorial');
const TSX = join(ROOT, 'node_modules', '.bin', 'tsx');
const TRANSLATIONS = ['translations/Seat.tla', 'translations/seat.fizz'];
const RACE = 'hold pay expire confirm';

const story = ({ trace }) =>
  trace.states
    .slice(1)
    .map(({ action }) => action)
    .join(' ');

/** The command of the one driver, on the service with a piece of its source replaced. */
function driverWith(piece = '', replacement = '') {
  const folder = folderWith({ 'package.json': '{"type":"module"}' });
  const source = readFileSync(join(cwd, 'seat.ts'), 'utf8');
  expect(source).toContain(piece);
  writeFileSync(join(folder, 'seat.ts'), source.replace(piece, replacement));
  cpSync(join(cwd, 'driver.ts'), join(folder, 'driver.ts'));
  return `"${TSX}" "${join(folder, 'driver.ts')}"`;
}

test.for(['npx tsx driver.ts', 'python3 driver.py'])(
  '%s passes, but not with the race put back',
  async (driver, { skip }) => {
    const [program] = driver.split(' ');
    skip((await execa(program, ['--version'], { reject: false })).failed, `${program} is not installed`);
    const replayed = (command) => rsmJson(['replay', 'seat.qnt', '--forbidden', '--driver', command], { cwd });
    expect((await replayed(driver)).verdict).toBe('PASS');
    const result = await replayed(`${driver} --buggy`);
    expect([result.reason, story(result)]).toEqual(['state-differs', RACE]);
  },
);

test.for(TRANSLATIONS)('%s holds, and has the graph of seat.qnt', async (spec, context) => {
  const shapeOf = ({ states, initial, edges, complete }) => ({
    complete,
    initial: initial.map((state) => canonical(states[state])),
    edges: edges.map(({ from, to, action, picks }) => canonical([states[from], action, picks, states[to]])).sort(),
  });
  const graph = await onRealEngine(context, ['graph', spec], { cwd });
  expect([graph.states.length, graph.edges.length]).toEqual([16, 38]);
  expect(shapeOf(graph)).toEqual(shapeOf(await rsmJson(['graph', 'seat.qnt'], { cwd })));
  expect((await rsmJson(['verify', spec], { cwd })).verdict).toBe('PASS');
});

describe.for(['seat.qnt', ...TRANSLATIONS])('with %s', (spec) => {
  const replayed = (context, driver) =>
    onRealEngine(context, ['replay', spec, '--forbidden', '--driver', driver], { cwd });

  test('the right program passes', async (context) => {
    const result = await replayed(context, driverWith());
    expect(result).toMatchObject({
      verdict: 'PASS',
      compared: expect.arrayContaining(['holder', 'paying', 'tickets']),
      coverage: { edges: 38, tried: 38, forbidden: 16 * 9 - 38 },
    });
    expect(result.warnings.filter((warning) => !warning.includes('a newer TLC'))).toEqual([]);
  });

  test.for([
    ['a wrong update', ['this.options.buggy', 'true'], 'state-differs', RACE],
    [
      'a missing transition',
      ['if (!this.tickets.delete(user))', 'if (true)'],
      'step-refused',
      'hold pay confirm cancel',
    ],
    ['an accepted forbidden step', [' || this.paying.has(user)', ''], 'step-accepted', 'hold pay pay [not allowed]'],
  ])('%s is caught', async ([, edit, reason, steps], context) => {
    const result = await replayed(context, driverWith(...edit));
    expect([result.reason, story(result)]).toEqual([reason, steps]);
  });

  test('the same logs get the same verdicts', async (context) => {
    const logOf = async (...args) => (await execa(TSX, ['traffic.ts', ...args], { cwd })).stdout;
    const [right, wrong] = [await logOf(), await logOf('--buggy')];
    const withoutExpiry = right.replace(/.*"expire".*\n/, '');
    const ids = `${spec.endsWith('.tla') ? 'Users' : 'USERS'}=user`;
    const cases = [
      [right, [], 'PASS', undefined],
      [wrong, [], 'VIOLATION', 7],
      [withoutExpiry, [], 'VIOLATION', 3],
      [withoutExpiry, ['--hidden', 'expire'], 'PASS', undefined],
      [right.replace('"cancel"', '"refund"'), [], 'ERROR', 8],
    ];
    for (const [input, flags, verdict, line] of cases) {
      const result = await onRealEngine(context, ['conform', spec, '-', '--ids', ids, ...flags], { cwd, input });
      expect([result.verdict, result.location?.line]).toEqual([verdict, line]);
    }
  });
});

describe.for([
  [
    'Count.tla',
    {
      'Count.tla': `---- MODULE Count ----\nEXTENDS Naturals\nVARIABLE n\nInit == n \\in 0..9\nUp == n < 9 /\\ n' = n + 1\nJump == n > 9 /\\ n' = 0\nNext == Up \\/ Jump\n====\n`,
      'Count.cfg': 'INIT Init NEXT Next',
    },
  ],
  [
    'count.fizz',
    {
      'count.fizz':
        'action Init:\n    n = oneof range(10)\natomic action Up:\n    require n < 9\n    n += 1\natomic action Jump:\n    require n > 9\n    n = 0\n',
    },
  ],
])('in %s', ([spec, files]) => {
  const checked = (context, line, ...flags) =>
    onRealEngine(context, ['conform', spec, '-', ...flags], { cwd: folderWith(files), input: JSON.stringify(line) });

  test('an action that is never taken is impossible, as in Quint', async (context) => {
    expect((await checked(context, { action: 'Jump' })).verdict).toBe('VIOLATION');
  });

  test('a run from an initial state that the graph lacks is UNPROVEN', async (context) => {
    expect((await checked(context, { state: { n: 9 } }, '--max-states', '3')).verdict).toBe('UNPROVEN');
  });
});
