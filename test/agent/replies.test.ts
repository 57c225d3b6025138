/** `call` itself checks the size of every reply. */
import { expect, test } from 'vitest';
import { chainOf, connect, startServer } from '../support/agent.js';
import { folderWith } from '../support/cli.js';

const range = (length) => Array.from({ length }, (_, index) => index);
const gapAt = ({ cut }, pointer) => cut.omitted.find((gap) => gap.pointer === pointer);

test.for(['stdio', 'http'])('over %s, a sweep gives its failures first, and the rest on request', async (transport) => {
  const nameOf = (n) => `${String(n).padStart(3, '0')}${n < 148 ? '-buggy' : ''}.sm.json`;
  const cwd = folderWith(Object.fromEntries(range(150).map((n) => [nameOf(n), JSON.stringify(chainOf(20))])));
  const { call } = await connect(transport, [], { cwd });
  const reply = await call('sweep', { path: '.', full: true });
  expect(reply).toMatchObject({
    verdict: 'VIOLATION',
    message: '150 specs: 148 as expected, 2 wrong verdicts',
    notAsExpected: [148, 149].map((n) => `${n}.sm.json: VIOLATION, invariant-violated`),
  });
  expect(reply.results[0].trace.states).toHaveLength(21);

  const specs = reply.results.map(({ spec }) => spec);
  for (let gap = gapAt(reply, '/results'); gap;) {
    const more = await call('read_more', { id: reply.cut.id, pointer: gap.pointer, from: gap.from });
    specs.push(...more.value.map(({ spec }) => spec));
    gap = more.cut && gapAt(more, '/results');
  }
  expect(specs).toEqual([148, 149, ...range(148)].map(nameOf));
});

test('a long trace keeps its two ends, and counts what it lost', async () => {
  const { call } = await connect('stdio');
  const source = JSON.stringify(chainOf(5000));
  const { trace } = await call('check_spec', { language: 'machine', source, max_trace_states: 2000, full: true });
  const { from, count } = trace.omitted;
  expect(trace.states.map(({ values }) => Number(values.n['#bigint']))).toEqual(range(5001).toSpliced(from, count));
  expect(Math.min(from, 5001 - from - count)).toBeGreaterThan(20);
});

test('a broken invariant is not lost among those that hold, and plain HTTP cuts nothing', async () => {
  const spec = chainOf(5000);
  const sound = Object.fromEntries(range(900).map((n) => [`holds ${n}`, { forbid: { n: -1 } }]));
  Object.assign(spec, { invariants: { ...sound, ...spec.invariants } });
  const { call } = await connect('stdio', ['--tools', 'check_invariant']);
  const reply = await call('check_invariant', { spec });
  expect(reply.verdict).toBe('REFUTED');
  expect(reply.invariants.small.counterexample.at(-1).state.n).toBe(5000);
  const more = await call('read_more', { id: reply.cut.id, pointer: '/invariants/small/counterexample/2500' });
  expect(more).toEqual({ value: { label: 'up', state: { n: 2500 } } });
  expect((await call('read_more', { id: reply.cut.id, pointer: '/nope' })).error).toContain('nothing at /nope');
  expect((await call('read_more', { id: 'other' })).error).toContain('no reply has that id');

  const { url } = await startServer();
  const response = await fetch(`${url}/tools/check_invariant`, { method: 'POST', body: JSON.stringify({ spec }) });
  expect((await response.json()).invariants.small.counterexample).toHaveLength(5001);
});

test('a large diagram keeps its counterexample, and whole lines', async () => {
  const spec = chainOf(40);
  spec.transitions.push(...range(60).map((n) => ({ label: `stay ${n}`, set: { n: 0 } })));
  const reply = await (await connect('stdio')).call('visualise', { spec });
  expect(gapAt(reply, '/diagram').from).toBe(reply.diagram.length);
  expect(reply.diagram).toMatch(/^stateDiagram-v2\n.*S39 --> S40 : 40\. up\n.*classDef cex.*: stay \d+\n$/s);
});

test('a mutation run gives its survivors first', async () => {
  const transitions = range(50).map((n) => ({ label: `to ${n + 1}`, when: { n }, set: { n: n + 1 } }));
  const source = JSON.stringify({ ...chainOf(51), transitions });
  const reply = await (await connect('stdio')).call('mutate_spec', { language: 'machine', source, full: true });
  expect(gapAt(reply, '/mutants').count).toBeGreaterThan(50);
  expect(new Set(reply.mutants.map(({ status }) => status))).toEqual(new Set(['survived']));
});

test("the caller's own words come back cut", async () => {
  const { call } = await connect('stdio');
  const long = '"\n'.repeat(50_000);
  const { chain_id } = await call('create_audit_chain', { name: 'c' });
  const search = { chain_id, claim: long, samples: [long], predicate_expr: 'True' };
  expect(await call('search_counterexample_explicit', search)).toMatchObject({ verdict: 'refuted', cut: {} });
  expect(await call('check_spec', { path: long })).toMatchObject({ verdict: 'ERROR', cut: {} });
  expect(await call('verify_audit_chain', { chain_id: long })).toMatchObject({
    error: expect.stringMatching(/^chain not found/),
    cut: {},
  });
});
