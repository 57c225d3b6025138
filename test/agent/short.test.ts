/** `connect` lists the tools, so the client checks every reply against its tool's outputSchema. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chainOf, connect, startServer } from '../support/agent.js';
import { folderWith, ROOT, rsm, rsmJson } from '../support/cli.js';

const doc = (path) => readFileSync(join(ROOT, 'docs', path), 'utf8');
const seats = () =>
  folderWith({
    'seat.qnt': doc('tutorial/seat.qnt'),
    'seat-buggy.qnt': doc('tutorial/seat-buggy.qnt'),
    'new/seat.qnt': doc('diff/seat.qnt'),
  });

describe('the short form', () => {
  test("of a violation has the terminal's trace, and the whole comes on request", async () => {
    const cwd = seats();
    const { call } = await connect('stdio', [], { cwd });
    const path = 'seat-buggy.qnt';
    const short = await call('check_spec', { path });
    expect(short).toMatchObject({ verdict: 'VIOLATION', reason: 'invariant-violated', location: { file: path } });
    expect(short).not.toHaveProperty('trace');
    expect(short.text).toMatch(/^Counterexample, 7 steps:\n[^]* confirm\(user: [^]*\nWhy: /);
    const { stdout } = await rsm(['check', path], { cwd });
    expect(stdout).toContain(short.text);
    expect(JSON.stringify(short).length).toBeLessThan(2 * stdout.length);

    const printed = {
      ...(await rsmJson(['check', path], { cwd })),
      stats: expect.anything(),
      cached: expect.anything(),
    };
    expect((await call('read_more', { id: short.whole.id })).value).toEqual(printed);
    expect(await call('check_spec', { path, full: true })).toEqual(printed);
    expect(await call('check_spec', { path: 'seat.qnt' })).toMatchObject({ verdict: 'PASS', trace: null });
  });

  test('of a long, wide trace keeps its end', async () => {
    const field = 'n'.repeat(300);
    const source = JSON.stringify(chainOf(150)).replaceAll('"n"', `"${field}"`);
    const reply = await (await connect('stdio')).call('check_spec', { language: 'machine', source });
    expect(reply).not.toHaveProperty('cut');
    expect(reply.text).toMatch(/\.\.\. \d+ steps[^]*: 149 → 150/);
  });

  test('of each other tool tells what an agent must act on', async () => {
    const { call } = await connect('stdio', [], { cwd: seats() });
    const path = 'seat.qnt';
    expect((await call('reach_state', { path, expression: 'holder == "bob"' })).text).toContain('hold(user: "bob")');
    expect(await call('simulate_spec', { path, max_samples: 3, max_steps: 2, seed: 1 })).toMatchObject({
      text: expect.stringContaining('1  hold(user: '),
      simulation: { samples: 3 },
    });
    expect(await call('explore_spec', { path, commands: ['hold(user: "bob")', 'print holder'] })).toMatchObject({
      text: expect.stringMatching(/holder = "bob"[^]*Steps:[^]*pay\(user: "bob"\)/),
      answers: [{}, { value: 'bob' }],
    });
    const diff = await call('diff_specs', { path: 'new/seat.qnt', old: path });
    expect(diff).toMatchObject({ actions: { removed: ['expire'] }, text: expect.stringContaining('2  expire') });
    expect(diff).not.toHaveProperty('lost');
  });

  test('of a sweep has a line for each spec, and the trace of a wrong verdict only', async () => {
    const cwd = folderWith({ 'a-buggy.sm.json': JSON.stringify(chainOf(7)), 'b.sm.json': JSON.stringify(chainOf(2)) });
    const { results, text } = await (await connect('stdio', [], { cwd })).call('sweep', { path: '.' });
    const violation = { verdict: 'VIOLATION', reason: 'invariant-violated', message: expect.any(String) };
    expect(results.map((entry) => ({ ...entry, location: undefined }))).toEqual([
      { spec: 'a-buggy.sm.json', ...violation, asExpected: true },
      { spec: 'b.sm.json', ...violation, asExpected: false },
    ]);
    expect(text.match(/n: \d → \d/g)).toEqual(['n: 0 → 1', 'n: 1 → 2']);
  });

  test('of a sweep that must also be cut has its failures first', async () => {
    const names = Array.from({ length: 150 }, (_, n) => (n < 149 ? `${n}-buggy.sm.json` : 'z.sm.json'));
    const cwd = folderWith(Object.fromEntries(names.map((name) => [name, JSON.stringify(chainOf(1))])));
    const reply = await (await connect('stdio', [], { cwd })).call('sweep', { path: '.' });
    expect(reply).toMatchObject({ cut: {}, whole: {}, text: expect.stringContaining('--- z.sm.json') });
    expect(reply.results[0].spec).toBe('z.sm.json');
  });

  test('of a mutation run has the mutants that were not killed', async () => {
    const { call } = await connect('stdio');
    const given = { language: 'machine', source: doc('examples/seat-booking.sm.json') };
    const short = await call('mutate_spec', given);
    const all = (await call('read_more', { id: short.whole.id, pointer: '/mutants' })).value;
    const survivors = all.filter(({ status }) => status === 'survived');
    expect([survivors.length > 0, survivors.length < all.length, short.mutants]).toEqual([true, true, undefined]);
    expect(survivors).toMatchObject(short.survived);
  });

  test('is not for plain HTTP', async () => {
    const body = JSON.stringify({ language: 'machine', source: JSON.stringify(chainOf(2)) });
    const response = await fetch(`${(await startServer()).url}/tools/check_spec`, { method: 'POST', body });
    expect((await response.json()).trace.states).toHaveLength(3);
  });
});

describe('the listing', () => {
  const listed = async (...args) => (await (await connect('stdio', args)).client.listTools()).tools;
  const namesOf = (tools, hint, value) =>
    tools.filter(({ annotations }) => annotations[hint] === value).map(({ name }) => name);
  const WRITERS = /audit_(entry|chain)|verdict|explicit/;

  test('gives every tool a title, four hints and the fields of its replies', async () => {
    for (const { name, annotations, outputSchema } of await listed()) {
      expect(
        Object.values(annotations).map((each) => typeof each),
        name,
      ).toEqual(['string', ...Array(4).fill('boolean')]);
      expect(Object.keys(outputSchema.properties).length, name).toBeGreaterThan(2);
    }
  });

  test('calls no tool read-only that writes, or that can run a spec as code', async () => {
    const runners = ['check_spec', 'sweep', 'mutate_spec', 'diff_specs', 'visualise', 'refute_lean'];
    const tools = await listed();
    expect(namesOf(tools, 'destructiveHint', true)).toEqual(runners);
    const writers = tools.map(({ name }) => name).filter((name) => WRITERS.test(name) && !name.startsWith('verify'));
    expect(namesOf(tools, 'readOnlyHint', false).sort()).toEqual([...runners, ...writers].sort());
    expect(namesOf(await listed('--data-only'), 'readOnlyHint', false)).toEqual(writers);
  });
});
