import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withEdits } from '../../engines/kit/edits.js';
import { mutationsOf } from '../../engines/languages/machine/mutations.js';
import { mutator } from '../../engines/languages/machine/mutator.js';
import { parseMachine } from '../../engines/languages/machine/parse.js';
import { checkSpec } from '../../src/check/check.js';
import { graphOf } from '../../src/check/graph.js';
import { mutate, sweep } from '../../src/index.js';
import { Sources } from '../../engines/kit/sources.js';
import { folderWith } from '../support/cli.js';
import { DOOR, json, TAUTOLOGY } from './specs.js';

const saved = (machine: object | string) =>
  join(folderWith({ 'door.sm.json': typeof machine === 'string' ? machine : json(machine) }), 'door.sm.json');
const withInvariants = (more: object) => ({ ...DOOR, invariants: { ...DOOR.invariants, ...more } });

const COUNTER = {
  fields: ['n', 'on'],
  initial: { n: 0, on: true },
  transitions: [
    { label: 'up', when: { n: 0 }, set: { n: { incr: 2 } } },
    { label: 'reset', when: { n: 2 }, set: { on: true, n: 0 } },
  ],
  invariants: { even: { forbid: { n: 1 } } },
};

describe('the mutations of a machine', () => {
  test.each([0, 2])('are valid machines with the same properties, at an indent of %i', (indent) => {
    for (const machine of [DOOR, COUNTER]) {
      const file = { path: 'm.sm.json', text: JSON.stringify(machine, null, indent) };
      for (const mutation of mutationsOf(file)) {
        const text = mutator.finish(withEdits(file.text, [mutation]));
        expect(parseMachine({ ...file, text }).transitions.length).toBeGreaterThan(0);
        expect(JSON.parse(text).invariants).toEqual(machine.invariants);
        expect(text.split('\n')).toHaveLength(file.text.split('\n').length);
      }
    }
  });

  test('cover guards, updates, constants and whole transitions', () => {
    const text = JSON.stringify(COUNTER);
    const changes = mutationsOf({ path: 'm', text }).map(
      (each) => `${each.rule} ${text.slice(each.start, each.end)} > ${each.text}`,
    );
    expect(changes).toEqual(
      expect.arrayContaining([
        'drop-guard "n":0 > ',
        'swap-plus-minus "incr" > "decr"',
        'shift-constant 2 > 3',
        'leave-unchanged {"incr":2} > { "incr": 0 }',
        'leave-unchanged ,"n":0 > ',
        `remove-action ${JSON.stringify(COUNTER.transitions[0])}, > `,
      ]),
    );
  });

  test('leave a comma inside a string alone', () => {
    expect(mutator.finish('{"a": ",]", "b": [1,\n]}')).toBe('{"a": ",]", "b": [1\n]}');
  });
});

describe('mutating a machine', () => {
  test('names the tautology and nothing else, and credits a property that another shadows', async () => {
    const result = await mutate(saved(withInvariants({ same: DOOR.invariants.safe, never: TAUTOLOGY })));
    expect(result).toMatchObject({ verdict: 'UNPROVEN', exitCode: 3, reason: 'hollow-property' });
    expect(result.message).toMatch(/^never is hollow/);
    expect(result.properties.map(({ kills, hollow }) => [kills > 0, hollow])).toEqual([
      [true, false],
      [true, false],
      [false, true],
    ]);
  });

  test('locates each change, also in a file with a byte order mark and CRLF, and leaves the folder alone', async () => {
    const path = saved(`\uFEFF${json(DOOR).replaceAll('\n', '\r\n')}`);
    const { verdict, mutants } = await mutate(path);
    expect(verdict).toBe('PASS');
    for (const { location, before } of mutants) {
      const rest = json(DOOR)
        .split('\n')
        .slice(location.line - 1)
        .join('\n');
      expect(rest.slice(location.column - 1).slice(0, before.length)).toBe(before);
    }
    expect(readdirSync(join(path, '..'))).toEqual(['door.sm.json']);
  });

  test('tells a survivor from an equivalent mutant with as many states, and scores only the first', async () => {
    const { mutants, score } = await mutate(saved(DOOR));
    const dropped = mutants.filter(({ rule }) => rule === 'drop-guard').map(({ status }) => status);
    // Only a shut door moves, so `stop` need not ask. But `shut` on a shut door is a new step.
    expect(dropped).toEqual(['survived', 'killed', 'survived', 'killed', 'survived', 'survived', 'equivalent']);
    const count = (wanted: string) => mutants.filter(({ status }) => status === wanted).length;
    expect(score).toBeCloseTo((100 * count('killed')) / (count('killed') + count('survived')), 0);
  });

  test('holds the score against minScore', async () => {
    const path = saved(DOOR);
    const least = Math.floor((await mutate(path)).score);
    expect((await mutate(path, { minScore: least })).verdict).toBe('PASS');
    expect(await mutate(path, { minScore: least + 1 })).toMatchObject({ exitCode: 3, reason: 'low-score' });
    expect(await mutate(path, { minScore: 0.8 })).toMatchObject({ exitCode: 2, reason: 'bad-usage' });
  });

  test('calls no property hollow while a mutant is undecided, or on a sample', async () => {
    const cut = await mutate(
      saved({ ...COUNTER, invariants: { ...COUNTER.invariants, never: { forbid: { on: 7 } } } }),
    );
    expect(cut.message).toMatch(/^never killed no mutant.* stayed undecided/);
    const sampled = await mutate(saved(withInvariants({ never: TAUTOLOGY })), { maxMutants: 12, sampleSeed: 4 });
    expect(sampled.message).toMatch(/only a sample was run.*a sample of 12 of \d+ \(seed 4\)/);
    for (const { reason, exitCode, properties } of [cut, sampled]) {
      expect([reason, exitCode, properties.some(({ hollow }) => hollow)]).toEqual(['no-kill', 3, false]);
    }
  });

  test('ends an endless mutant long before the limit of the spec', async () => {
    const fields = ['a', 'b', 'c'];
    const endless = {
      fields: [...fields, 'on'],
      initial: { a: 0, b: 0, c: 0, on: false },
      transitions: fields.map((field) => ({
        $comment: 'NO-MUTATE: one is enough',
        when: { on: true },
        set: { [field]: { incr: 1 } },
      })),
      invariants: { positive: { forbid: { a: -1 } } },
      int_bound: 1e6,
      max_states: 1e12,
    };
    const { mutants } = await mutate(saved(endless));
    expect(mutants.at(-1)).toMatchObject({ before: 'false', status: 'undecided', reason: 'timeout' });
  });

  test('exempts a transition by its comment, which needs a reason', async () => {
    const commented = ($comment: string) =>
      saved({ ...DOOR, transitions: DOOR.transitions.with(1, { $comment, ...DOOR.transitions[1] } as never) });
    const [all, some] = [await mutate(saved(DOOR)), await mutate(commented('NO-MUTATE: shutting is always safe'))];
    expect(some.exempt.map(({ reason }) => reason)).toEqual(Array(4).fill('shutting is always safe'));
    expect(some.mutants).toHaveLength(all.mutants.length - 4);
    expect(await mutate(commented('NO-MUTATE'))).toMatchObject({
      exitCode: 2,
      reason: 'bad-input',
      location: { line: 22 },
    });
  });

  test('writes a twin that a sweep accepts, and never over a file', async () => {
    const path = saved({ expect: 'PASS', ...DOOR, expect_states: 3 });
    const twin = path.replace('door.sm', 'door-buggy.sm');
    expect((await mutate(path, { writeTwin: true })).twin).toEqual([twin]);
    expect(JSON.parse(readFileSync(twin, 'utf8')).expect).toBe('VIOLATION safe');
    expect(await sweep(join(path, '..'), { count: 2 })).toMatchObject({ verdict: 'PASS', withoutTwin: [] });

    writeFileSync(twin, 'mine');
    expect(await mutate(path, { writeTwin: true })).toMatchObject({
      twin: [],
      warnings: [expect.stringContaining('exists')],
    });
    expect(readFileSync(twin, 'utf8')).toBe('mine');
  });

  test('can be cancelled', async () => {
    const control = new AbortController();
    const result = await mutate(saved(DOOR), { signal: control.signal, onStatus: () => control.abort() });
    expect(result).toMatchObject({ verdict: 'ERROR', reason: 'interrupted', score: null, mutants: { length: 1 } });
  });
});

describe('the checker of machines', () => {
  test.each(['goal', 'invariants.goal'])('checks only %s, under that name', async (only) => {
    const path = saved({
      ...DOOR,
      invariants: { goal: { require: { door: 'shut' } } },
      goal: { require: { door: 'ajar' } },
    });
    const { properties } = await checkSpec(path, 'verify', { mutant: { original: new Sources(), only } });
    expect(properties).toEqual([{ name: only, status: 'violated' }]);
  });

  test('gives each distinct step once, with loops, past a violation', async () => {
    const flip = { label: 'flip', when: { on: false }, set: { on: true } };
    const path = saved({
      fields: ['on'],
      initial: { on: false },
      transitions: [flip, flip, { label: 'force', set: { on: true } }],
      invariants: { on: { require: { on: true } } },
    });
    const edge = (from: number, action: string) => ({ from, to: 1, action, picks: {} });
    expect(await graphOf(path, 2)).toMatchObject({
      evidence: { gaps: [] },
      graph: {
        states: [{ on: false }, { on: true }],
        initial: [0],
        edges: [edge(0, 'flip'), edge(0, 'force'), edge(1, 'force')],
      },
    });
    expect(await graphOf(path, 1)).toMatchObject({
      graph: { frontier: [0] },
      evidence: { gaps: [{ reason: 'search-cut' }] },
    });
  });

  test('marks where a counter leaves its bound, and refuses to add to a name', async () => {
    const counting = (n: unknown) =>
      saved({
        ...COUNTER,
        initial: { n, on: true },
        int_bound: 3,
        transitions: [{ set: { n: { incr: 2 } } }, { set: { n: 0 } }],
      });
    expect(await graphOf(counting(0), 99)).toMatchObject({ graph: { frontier: [1] } });
    expect(await graphOf(counting('none'), 99)).toMatchObject({
      evidence: { failure: { reason: 'evaluation-error' } },
    });
  });
});
