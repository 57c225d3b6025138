import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect, ENDLESS } from '../support/agent.js';
import { folderWith, ROOT, rsm, rsmJson } from '../support/cli.js';
import { skipIfMissing } from '../support/engines.js';

const example = (name) => readFileSync(join(ROOT, 'docs/examples', name), 'utf8');
const [BUGGY, FIXED] = ['seat-booking-buggy.sm.json', 'seat-booking.sm.json'].map((name) => JSON.parse(example(name)));
const COUNTER = {
  fields: ['n'],
  initial: { n: 0 },
  transitions: [{ label: 'up', set: { n: { incr: 1 } } }],
  invariants: { small: { forbid: { n: 300 } } },
};
const MARKER = { dimension: 'frame', what_was_tried: 'a', what_was_not_tried: 'b', reason: 'c' };
const NOT_A_PASS = { all_hold: null, holds: null, verdict_means: expect.stringContaining('not a pass') };
const entriesOf = (path) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).entry);

describe.for(['stdio', 'http'])('over %s', (transport) => {
  test('refute, fix, prove', async () => {
    const { call } = await connect(transport);
    const { example: spec, example_result: refuted } = await call('spec_help');
    expect(await call('validate_spec', { spec })).toMatchObject({ ok: true, valid: true, ...NOT_A_PASS });
    expect(await call('check_invariant', { spec })).toEqual(refuted);
    expect(refuted).toMatchObject({ verdict: 'REFUTED', all_hold: false, holds: false, reachable_states: 4 });
    expect(refuted.invariants.not_both).toMatchObject({
      steps: 2,
      counterexample: [{ label: null }, {}, { state: { a: 1, b: 1 } }],
    });
    expect((await call('visualise', { spec })).diagram).toContain('\n    S0 : a=0, b=0\n    S1 : a=1, b=0\n');

    for (const rule of spec.transitions.filter(({ label }) => label.endsWith('enter'))) rule.when = { a: 0, b: 0 };
    expect(await call('check_invariant', { spec })).toMatchObject({
      verdict: 'PROVED',
      all_hold: true,
      exhaustive: true,
      invariants: { not_both: { holds: true } },
    });
  });

  test('the state-machine tools', async () => {
    const { call } = await connect(transport);
    expect(await call('check_invariant', { spec: COUNTER })).toMatchObject({
      verdict: 'UNDETERMINED',
      incomplete_reason: expect.stringMatching(/^IntBoundExceeded: /),
      invariants: { small: { holds: null } },
      ...NOT_A_PASS,
    });
    expect((await call('check_invariant', { spec: COUNTER, max_states: 5 })).incomplete_reason).toMatch(
      /^StateSpaceExceeded: /,
    );
    expect((await call('check_invariant', { spec: COUNTER, int_bound: 400 })).verdict).toBe('REFUTED');
    expect(await call('check_invariant', { spec: BUGGY, invariant: 'other' })).toMatchObject({
      error: 'SpecError',
      ...NOT_A_PASS,
    });

    expect(await call('check_liveness', { spec: FIXED })).toMatchObject({
      verdict: 'PROVED',
      note: null,
      goal_states: 4,
    });
    const trapped = { ...FIXED, transitions: FIXED.transitions.filter(({ label }) => label !== 'bob cancels') };
    expect((await call('check_liveness', { spec: trapped })).trap_trace.at(-1).label).toBe('bob books');
    expect((await call('check_liveness', { spec: COUNTER })).message).toMatch(/^spec declares no 'goal'/);

    const transitions = [{ label: 'a\nclass S0 x; %% <b>', set: { n: { incr: 1 } } }];
    const large = await call('visualise', {
      spec: { ...COUNTER, transitions, invariants: { i: { forbid: { n: 2 } } } },
    });
    expect(large).toMatchObject({ verdict: 'REFUTED', has_counterexample: true });
    expect(large.diagram.match(/^ {4}S\d+ --> .*/gm)).toEqual(
      [1, 2].map((n) => `    S${n - 1} --> S${n} : ${n}. a#92;nclass S0 x#59; #37;#37; #60;b#62;`),
    );
  });

  test("rsm's own tools give what --json gives", async () => {
    const cwd = folderWith({ 'specs/a-buggy.sm.json': JSON.stringify(BUGGY) });
    const { call } = await connect(transport, [], { cwd });
    const printed = await rsmJson(['check', 'specs/a-buggy.sm.json', '--no-cache'], { cwd });
    expect(await call('check_spec', { path: 'specs/a-buggy.sm.json', full: true })).toEqual({
      ...printed,
      stats: expect.anything(),
    });
    expect(await call('sweep', { path: 'specs', count: 1 })).toMatchObject({
      verdict: 'PASS',
      results: [{ asExpected: true }],
    });
    expect(await call('doctor', { engines: ['machine'] })).toMatchObject({ verdict: 'PASS' });

    const { spec, trace } = await call('check_spec', {
      language: 'machine',
      source: JSON.stringify({ ...COUNTER, int_bound: 300 }),
      full: true,
    });
    expect([spec, trace.states.length, trace.omitted]).toEqual(['spec.sm.json', 200, { from: 100, count: 101 }]);
    expect(trace.states.at(-1).values.n).toEqual({ '#bigint': '300' });
    const source = readFileSync(join(ROOT, 'examples/role-change-saga-buggy.qnt'), 'utf8');
    expect((await call('check_spec', { language: 'quint', source })).verdict).toBe('VIOLATION');
  });

  test('paths stay under the root', async () => {
    const outside = folderWith({ 'x.sm.json': JSON.stringify(FIXED), 'lib.qnt': 'module lib {}', 'A.cfg': 'secret @' });
    const cwd = folderWith({
      'root/in/a.qnt': `module a { import lib.* from "../../link/lib" }`,
      'root/A.tla': '---- MODULE A ----\n====',
    });
    for (const link of ['link', 'root/out']) symlinkSync(outside, join(cwd, link));
    const { call } = await connect(transport, ['--root', 'root'], { cwd });
    const calls = [
      ...['../link/x.sm.json', join(outside, 'x.sm.json'), 'out/x.sm.json', 'in/a.qnt'].map((path) => [
        'check_spec',
        { path },
      ]),
      ['check_spec', { path: 'A.tla', args: ['-config', join(outside, 'A.cfg')] }],
      ['sweep', { path: '.' }],
      ['create_audit_chain', { name: 'c', base_dir: 'out/new' }],
    ];
    for (const [name, given] of calls)
      expect(JSON.stringify(await call(name, given))).toContain('outside the root folder');
    expect(existsSync(join(outside, 'new'))).toBe(false);
    expect((await call('check_spec', { path: 'A.tla', args: ['-metadir', outside] })).message).toContain(
      'it writes files',
    );
  });

  test('the claim tools, and their record', async () => {
    const { call } = await connect(transport);
    const { chain_id, path } = await call('create_audit_chain', { name: 'run-1' });
    const on = (name, given) => call(name, { chain_id, claim: 'odd numbers are prime', ...given });
    const composite = { samples: [3, 'a', 9], predicate_expr: 'any(x % k == 0 for k in range(2, x))' };
    expect(await on('search_counterexample_explicit', composite)).toMatchObject({
      verdict: 'refuted',
      dfumt: 'FALSE',
      markers: [{ dimension: 'witness_type', reason: 'counter-example witness: 9' }],
      audit_hashes: { length: 6 },
      started_at: expect.stringMatching(/\.\d{6}\+00:00$/),
    });
    const breakpoints = [{ label: 'nine', assertion_expr: 'ctx["n"] % 3 != 0', context: { n: 9 } }];
    expect((await on('assert_breakpoints_explicit', { breakpoints })).markers[0].reason).toContain(
      "'nine' failed with the context {'n': 9}",
    );
    expect(await on('hold_verdict_tool', { markers: [MARKER], notes: 'later' })).toMatchObject({
      verdict: 'holding',
      dfumt: 'NEITHER',
    });
    expect((await on('record_verdict', { verdict: 'holding' })).error).toContain('needs at least one marker');
    expect(await on('record_verdict', { verdict: 'confirmed' })).toMatchObject({
      seq: 18,
      dfumt: 'TRUE',
      marker_count: 0,
    });
    const { hash } = await on('append_audit_entry', { entry: { phase: 'verdict', asserted_by: 'rsm' } });
    expect(await on('verify_audit_chain')).toMatchObject({
      ok: true,
      entry_count: 20,
      broken_at: null,
      last_hash: hash,
    });
    expect(await call('create_audit_chain', { name: 'run-1' })).toMatchObject({ chain_id, existing_entries: 20 });

    const entries = entriesOf(path);
    expect(entries[0]).toMatchObject({ phase: 'pre_check', asserted_by: 'rsm', ...composite });
    expect(entries[12]).toMatchObject({ notes: 'later' });
    expect(entries.slice(12).map((entry) => entry.asserted_by)).toEqual(Array(8).fill('caller'));
    writeFileSync(path, `${readFileSync(path, 'utf8').split('\n', 5).join('\n')}\n`);
    expect(await on('verify_audit_chain')).toMatchObject({
      ok: false,
      entry_count: 5,
      reason: expect.stringContaining('cut short'),
    });
  });

  test('refute_lean', async (context) => {
    const { call } = await connect(transport);
    const { chain_id } = await call('create_audit_chain', { name: 'lean' });
    const judged = async (lean_source, more) => {
      const { verdict, markers } = await call('refute_lean', {
        chain_id,
        claim: 'c',
        lean_source,
        theorem_name: 'it',
        ...more,
      });
      return [verdict, ...markers.map(({ dimension }) => dimension)].join(' ');
    };
    expect(await judged('theorem other : True := trivial')).toBe('incomplete_frame frame');
    skipIfMissing(context, await call('check_spec', { language: 'lean', source: '--' }));
    expect(await judged('namespace N\ntheorem it : 1 = 1 := rfl\ntheorem gap : 1 = 2 := sorry\nend N')).toBe(
      'confirmed',
    );
    expect(await judged('theorem it : 2 = 3 := by decide')).toBe('refuted witness_type');
    expect(await judged('theorem it : 2 = 2 := Nat.le_refl 2')).toBe('holding frame');
    expect(await judged('theorem it : 2 = 3 := sorry', { allow_axioms: ['sorryAx'] })).toBe('holding witness_type');
    expect(await judged('theorem it (p : Prop) : p ∨ ¬p := Classical.em p', { allow_axioms: [] })).toBe(
      'holding witness_type',
    );
    expect(await judged('def it := 1\ntheorem other : True := trivial')).toBe('incomplete_frame frame');
  });

  test('z3_check', async () => {
    const { call } = await connect(transport, [], { cwd: folderWith({ 'config.json': '{"max_constraints": 2}' }) });
    const solve = (...constraints) => call('z3_check', { variables: [{ name: 'x', type: 'Int' }], constraints });
    expect(await solve('x > 8', 'x < 10')).toEqual({ sat: true, model: { x: '9' }, status: 'sat' });
    expect(await solve('x > x')).toEqual({ sat: false, status: 'unsat' });
    expect(await solve('x >')).toEqual({
      sat: false,
      status: 'error',
      error: expect.stringMatching(/^Failed to parse constraint: /),
    });
    expect((await solve('True', 'True', 'True')).error).toContain('max_constraints is 2');
  });

  test('bad input gets a clear error, and the server goes on', async () => {
    const { call, cwd } = await connect(transport);
    const { chain_id } = await call('create_audit_chain', { name: 'c' });
    const search = (predicate_expr) =>
      call('search_counterexample_explicit', { chain_id, claim: 'c', samples: [1], predicate_expr });
    expect(await call('check_invariant', { spec: 7 })).toMatchObject({
      ok: false,
      error: 'BadArguments',
      ...NOT_A_PASS,
    });
    expect(await call('check_invariant', { spec: FIXED, extra: 1 })).toMatchObject({ error: 'BadArguments' });
    expect(await call('validate_spec', { spec: {} })).toMatchObject({
      valid: false,
      message: expect.stringContaining('fields'),
    });
    expect(await call('check_spec', {})).toMatchObject({ verdict: 'ERROR', reason: 'bad-usage' });
    expect(await call('nothing')).toMatchObject({ error: 'UnknownTool' });
    expect(await search('__import__("os").mkdir("made")')).toEqual({
      error: expect.stringMatching(/^predicate rejected: /),
      dfumt: 'ZERO',
    });
    expect(existsSync(join(cwd, 'made'))).toBe(false);
    expect((await search('x == 9**9**9')).error).toContain('more than 65536 bits');
    await expect(call('check_spec', { language: 'z3', source: 'x'.repeat(10_000_000) })).rejects.toThrow(
      'at most 2 MiB',
    );
    expect((await search('x == 1')).verdict).toBe('refuted');
  });

  test('a long check reports progress, blocks no other call, and can be cancelled', async () => {
    const { call } = await connect(transport, transport === 'http' ? ['--max-concurrent', '2'] : []);
    // More rounds than there are places: a call that outlived its cancellation would cause a 429.
    for (let round = 0; round < 3; round++) {
      const control = new AbortController();
      let long;
      await new Promise(
        (onprogress) => (long = call('check_invariant', { spec: ENDLESS }, { signal: control.signal, onprogress })),
      );
      expect((await call('check_invariant', { spec: FIXED })).verdict).toBe('PROVED');
      control.abort(new Error('enough'));
      await expect(long).rejects.toThrow('enough');
      await new Promise((resume) => setTimeout(resume, 500));
    }
  });

  test('--tools and --data-only', async () => {
    const cwd = folderWith({ 'a.fizz': 'action Init:' });
    const { client, call } = await connect(transport, ['--tools', 'rsm,claims', '--data-only'], { cwd });
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toHaveLength(16);
    expect(tools.map(({ name }) => name)).not.toContain('refute_lean');
    expect(tools.find(({ name }) => name === 'append_audit_entry').inputSchema).toMatchObject({
      properties: { entry: { type: 'object' } },
      required: ['chain_id', 'entry'],
    });
    for (const given of [{ language: 'lean', source: '#eval 1' }, { path: 'a.fizz' }]) {
      expect((await call('check_spec', given)).message).toContain('takes only data');
    }
    expect((await call('sweep', { path: '.' })).results[0].message).toContain('takes only data');
  });
});

test('only protocol reaches stdout, and a repeated key in a spec is noticed', async () => {
  const spec = JSON.stringify(BUGGY).replace('"invariants":{', '"invariants":{"sold_once":{"forbid":{"ann":1}},');
  const input = `not json\n{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"check_invariant","arguments":{"spec":${spec}}}}\n`;
  const { stdout, exitCode } = await rsm(['mcp'], { input });
  expect([exitCode, ...stdout.split('\n').map((line) => JSON.parse(line))]).toMatchObject([
    0,
    { id: null, error: { code: -32700 } },
    { id: 1, result: { structuredContent: { message: expect.stringContaining('"sold_once" is given twice') } } },
  ]);
});

test('the skill is installed where CLAUDE_CONFIG_DIR says, and an edited one is kept', async () => {
  const skill = 'skills/run-state-model/SKILL.md';
  const home = folderWith({ [skill]: 'mine' });
  expect((await rsm(['skill', 'install'], { env: { CLAUDE_CONFIG_DIR: home } })).exitCode).toBe(0);
  expect(readFileSync(join(home, skill))).toEqual(readFileSync(join(ROOT, skill)));
  expect(readFileSync(join(home, `${skill}.1.bak`), 'utf8')).toBe('mine');
});
