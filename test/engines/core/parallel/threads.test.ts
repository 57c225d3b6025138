/** A check gives the same evidence on any number of threads. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { ModelCheck } from '../../../../engines/checkers/builtin/model-check.js';
import { reach } from '../../../../engines/checkers/builtin/reach.js';
import { RemoteScout } from '../../../../engines/core/parallel/remote-scout.js';
import { Scout } from '../../../../engines/core/parallel/scout.js';
import { Sources } from '../../../../engines/kit/sources.js';
import { quintLibrary } from '../../../../engines/languages/quint/library.js';
import { lowerModel as lowerQuint } from '../../../../engines/languages/quint/lower/index.js';
import { ParsedSpec } from '../../../../engines/languages/quint/parse.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { lowerModel as lowerTla } from '../../../../engines/languages/tla/lower/index.js';
import { loadModel } from '../../../../engines/languages/tla/model.js';
import { folderWith, ROOT } from '../../../support/cli.js';
import { QUINT_ROOT } from '../../../support/quint.js';
import { seededRandom } from '../../../support/random.js';
import { tla } from '../../../support/tla.js';
import { randomSpec } from '../random-specs.js';

beforeAll(loadGrammar);
afterEach(() => vi.restoreAllMocks());

const pace = {
  statesAlone: 1,
  millisecondsAlone: 0,
  batchMilliseconds: 1000,
  shortestBatch: 0,
  patienceMilliseconds: 100_000,
  isEager: true,
};

function tlaAt(path) {
  const sources = new Sources();
  return lowerTla(loadModel(sources.read(path), { sources, libraries: [] }), sources);
}

function quint(body, roots = {}) {
  const files = [{ path: 'main.qnt', text: `module main {\n${body}\n}` }];
  const wanted = { init: 'init', step: 'step', invariants: ['safe'], witnesses: [], temporal: [], ...roots };
  // Quint's own evaluator would take longer over the audit than all the searches.
  return { ...lowerQuint(new ParsedSpec(quintLibrary(QUINT_ROOT), files, 'main', files), wanted), auditor: undefined };
}

/** With each state in the order of its number, which is the most that a thread could change. */
function checked(model, threads, options) {
  const check = new ModelCheck(model, { pace, threads: () => threads, ...options });
  // An audit has a time limit.
  const evidence = { ...check.evidence(), secondOpinion: undefined };
  const { table } = check.search;
  const states = Array.from({ length: table.count }, (_, state) =>
    JSON.stringify([table.pathTo(state).at(-2), check.system.show(table.state(state))]),
  );
  return { states, evidence, byWorkers: check.crew.statesByWorkers };
}

function sameOnEveryCount(model, options = {}) {
  const [one, ...more] = [1, 2, 3].map((threads) => checked(model, threads, options));
  for (const each of more) {
    expect(each.evidence).toEqual(one.evidence);
    expect(each.states).toEqual(one.states);
  }
  return { evidence: one.evidence, byWorkers: Math.min(...more.map(({ byWorkers }) => byWorkers)) };
}

const MAIL = String.raw`EXTENDS Naturals, Sequences, FiniteSets, TLC
CONSTANT Nodes
VARIABLES sent, clock
vars == <<sent, clock>>
Init == sent = {} /\ clock = [n \in Nodes |-> 0]
Tick(n) == clock[n] < 3 /\ clock' = [clock EXCEPT ![n] = @ + 1] /\ UNCHANGED sent
Send(n) == Cardinality(sent) < 2 /\ sent' = sent \cup {[from |-> n, at |-> <<ToString(clock[n]), 2000000000>>]} /\ UNCHANGED clock
Late == Cardinality(sent) = 2 /\ (\A n \in Nodes : clock[n] = 3) /\ sent' = {} /\ UNCHANGED clock
Never == sent = {1} \ {1} /\ FALSE /\ UNCHANGED vars
Stopping == \E n \in Nodes : Tick(n) \/ Send(n)
Next == Stopping \/ Late \/ Never
High == Cardinality({n \in Nodes : clock[n] = 3})
Failing == Next /\ 1 \div (2 - High) >= 0
Asserting == Next /\ Assert(High < 2, "high")
Endless == Next \/ (High = 2 /\ \E k \in Nat : UNCHANGED vars)
Fine == (High = 3 => sent # {1} \ {1} \/ TRUE) /\ (High = 4 => sent = {})
Low == High < 2 \/ sent = {}
Level == TLCGet("level") < 7
Steady == [][High' < 2]_vars
Gentle == High' <= High \/ sent = {}
Spec == Init /\ [][Next]_vars /\ \A n \in Nodes : WF_vars(Tick(n))
Ends == <>(High = 3)
Empties == <>[](sent = {})
Alike == Permutations(Nodes)
Seen == <<clock, Cardinality(sent)>>`;

const mail = (cfg) =>
  tlaAt(join(folderWith({ 'M.tla': tla('M', MAIL), 'M.cfg': `CONSTANT Nodes = {a, b, c}\n${cfg}` }), 'M.tla'));
const NEXT = 'INIT Init NEXT Next';
const violating = (reason) => ({ counterexample: { reason } });
const bounded = { finished: true, bounds: [{ reached: true }] };

test.for([
  [
    `${NEXT} INVARIANT Fine`,
    { vacuity: { deadActions: ['Never'], otherSigns: [expect.stringMatching(/never true/)] } },
  ],
  [`${NEXT} INVARIANT Low`, violating('invariant-violated')],
  [`${NEXT} INVARIANT Level`, violating('invariant-violated')],
  [`${NEXT} PROPERTY Steady`, violating('transition-violated')],
  ['INIT Init NEXT Stopping', violating('deadlock')],
  ['INIT Init NEXT Asserting', violating('assertion-failed')],
  ['INIT Init NEXT Failing', { failure: { reason: 'evaluation-error' } }],
  ['INIT Init NEXT Endless', { gaps: [{ reason: 'search-cut' }] }],
  [`${NEXT} CONSTRAINT Low`, bounded],
  [`${NEXT} CONSTRAINT Level`, bounded],
  [`${NEXT} ACTION_CONSTRAINT Gentle CHECK_DEADLOCK FALSE`, bounded],
  [`${NEXT} VIEW Seen INVARIANT Low`, violating('invariant-violated')],
  [`${NEXT} SYMMETRY Alike VIEW Seen`, bounded],
  [`${NEXT} SYMMETRY Alike INVARIANT Fine`, { finished: true }],
  ['SPECIFICATION Spec PROPERTY Ends', { finished: true }],
  ['SPECIFICATION Spec PROPERTY Empties', violating('liveness-violated')],
])('%s', ([cfg, expected]) => {
  const { evidence, byWorkers } = sameOnEveryCount(mail(cfg));
  expect(evidence).toMatchObject(expected);
  expect(byWorkers).toBeGreaterThan(0);
});

test('a bound on the steps', () => {
  expect(sameOnEveryCount(mail(NEXT), { maxSteps: 6 }).evidence).toMatchObject(bounded);
});

/** It picks from sets of values that the threads meet in different orders. */
const LETTERS = `type Letter = Note({ at: int, seen: Set[int] }) | Large(int)
var box: Set[Letter]
var counts: (int, bool) -> int
var read: List[Letter]
action init = all { box' = Set(), counts' = Map(), read' = [] }
action post(letter) = all { box.size() + read.length() < 3, box' = box.union(Set(letter)), read' = read }
action step = any {
  nondet n = 1.to(3).oneOf()
  all {
    any { post(Note({ at: n * box.size(), seen: counts.keys().map(k => k._1) })), post(Large(n * 10^12)) },
    counts' = counts.put((n, box.size() > 0), read.length()),
  },
  nondet letter = box.oneOf()
  all { box' = box.exclude(Set(letter)), read' = read.append(letter), counts' = counts },
}
val safe = read.length() < 4
val twoRead = read.length() == 2 and box.size() == 1
val threeRead = read.length() == 3
val fewRead = not(twoRead)`;

test('in Quint, picks go in one order, so even a violation has the same count of states', () => {
  const whole = sameOnEveryCount(quint(LETTERS, { witnesses: ['threeRead', 'not(safe)'] }));
  expect(whole.evidence).toMatchObject({ finished: true, vacuity: { unreachedWitnesses: ['not(safe)'] } });
  expect(whole.byWorkers).toBeGreaterThan(0);
  expect(sameOnEveryCount(quint(LETTERS, { invariants: ['fewRead'] })).evidence).toMatchObject(
    violating('invariant-violated'),
  );
});

test('a search that is resumed takes up its threads again', () => {
  const model = quint(LETTERS, { invariants: ['threeRead', 'twoRead'] });
  const [one, three] = [1, 3].map((threads) => reach(model, { pace, threads: () => threads }));
  expect(one.witness.states).toHaveLength(7);
  expect(three).toEqual(one);
});

test.for(Array.from({ length: Number(process.env.RSM_ROUNDS ?? 4) }, (_, seed) => seed))(
  'a random spec (seed %i)',
  (seed) => {
    const temporal = ['t0', 't1', 't2'].map((name) => `not(not(${name}))`);
    sameOnEveryCount(quint(randomSpec(seededRandom(seed)).plain, { temporal }));
  },
);

const MODELS = join(ROOT, 'test/engines/languages/tla/lower/models');

test.for(readdirSync(MODELS).filter((name) => /^(Values|Relay|TokensAlike)\.cfg$/.test(name)))('%s', (name) => {
  sameOnEveryCount(tlaAt(join(MODELS, name.startsWith('Tokens') ? name : name.replace('.cfg', '.tla'))));
});

test.for([
  ['an action fires', 'n == 1', 'true', 'false'],
  ['a premise is true', 'false', 'n == 1 implies n > 0', 'false'],
  ['a witness is reached', 'false', 'true', 'n == 1'],
])('a batch in which %s for the first time is left to the search', ([, guard, safe, seen]) => {
  const body = `var n: int\naction init = n' = 0\naction stay = n' = n\naction rare = all { ${guard}, n' = 0 }
action step = any { stay, rare }\nval safe = ${safe}\nval seen = ${seen}`;
  const scout = new Scout(new ModelCheck(quint(body, { witnesses: ['seen'] })).system);
  const task = { kind: 'steps', depth: 0, invariants: [0] };
  const covered = (n) => scout.run({ task, states: 1, input: Int32Array.of(n), room: new Int32Array(64) }).states;
  expect([0, 0, 1, 1].map(covered)).toEqual([0, 1, 0, 1]);
});

test.for([
  [true, [2, 2, 3, 2, 3, 4]],
  [false, [2, 2, 3, 1, 4]],
])('where the search needs edges is %s, each batch has the successors %j', ([needsEdges, output]) => {
  const body = `var n: int\naction init = n' = 0\naction step = any { n' = n + 2, n' = n + 3 }\nval safe = n >= 0`;
  const scout = new Scout(new ModelCheck(quint(body)).system);
  const task = { kind: 'steps', depth: 0, invariants: [0], needsEdges };
  const run = () => [...scout.run({ task, states: 2, input: Int32Array.of(0, 1), room: new Int32Array(64) }).output];
  expect([run(), run()]).toEqual([output, output]);
});

/** Does something to a worker just before it is sent its fifth batch. */
function atFifthBatch(mishap) {
  const { send } = RemoteScout.prototype;
  let batches = 0;
  vi.spyOn(RemoteScout.prototype, 'send').mockImplementation(function (...args) {
    if (++batches === 5) mishap(this);
    send.apply(this, args);
  });
}

test('the batches of a worker that dies without a word are done by the main thread', () => {
  const model = mail(`${NEXT} INVARIANT Fine`);
  const one = checked(model, 1);
  atFifthBatch(({ worker }) => worker.terminate());
  const check = new ModelCheck(model, { pace, threads: () => 2 });
  check.search.advance(2);
  check.crew.pace = { ...pace, patienceMilliseconds: 1 };
  expect({ ...check.evidence(), secondOpinion: undefined }).toEqual(one.evidence);
  expect(RemoteScout.prototype.send.mock.calls.length).toBeGreaterThanOrEqual(5);
});

test('a worker that crashes fails the check', () => {
  atFifthBatch(({ port }) => port.postMessage({}));
  expect(() => checked(mail(NEXT), 2)).toThrow('a thread of the search failed');
});

test('where memory is short, the workers give theirs back before the search gives up', () => {
  const model = mail(`${NEXT} INVARIANT Fine`);
  const check = new ModelCheck(model, { pace, threads: () => 2 });
  const { memory } = check.search;
  check.search.advance(100);
  const [scout] = check.crew.workers;
  memory.hasRoomFor = () => scout.stage === 'gone';
  memory.charge(2 ** 20);
  expect({ ...check.evidence(), secondOpinion: undefined }).toEqual(checked(model, 1).evidence);
});

test('workers evaluate the leaves of a temporal property too', () => {
  const check = new ModelCheck(mail('SPECIFICATION Spec PROPERTY Ends'), { pace, threads: () => 2 });
  const send = vi.spyOn(RemoteScout.prototype, 'send');
  expect(check.evidence().counterexample).toBeUndefined();
  expect(new Set(send.mock.calls.map(([{ task }]) => task.kind))).toEqual(new Set(['steps', 'leaves']));
  expect(check.crew.workers).toEqual([]);
});

test('a search starts workers by itself once it has run for a while, and none on one thread', () => {
  const model = quint(`var n: int
action init = n' = 0
action step = { nondet k = 1.to(9).oneOf() n' = 10 * n + k }
val safe = n >= 0`);
  const quick = { ...pace, isEager: false, batchMilliseconds: 1, shortestBatch: 0.01 };
  const [one, two] = [1, 2].map((threads) => new ModelCheck(model, { pace: quick, threads: () => threads }));
  one.search.advance(5000);
  expect(one.crew.workers).toEqual([]);
  while (two.crew.statesByWorkers === 0 && two.search.expanded < 100_000) {
    two.search.advance(100);
    two.crew.sleep(100);
  }
  expect([two.crew.workers.length, two.crew.statesByWorkers > 0]).toEqual([1, true]);
  two.crew.release();
});
