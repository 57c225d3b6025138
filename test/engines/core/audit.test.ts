/** Each test seeds a fault in the search that would give a false PASS, and the audit must catch it. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Runtime } from '../../../engines/core/emit/runtime.js';
import { Script } from '../../../engines/core/emit/script.js';
import { Liveness } from '../../../engines/core/search/liveness.js';
import { StateTable } from '../../../engines/core/search/state-table.js';
import { ValueStore } from '../../../engines/core/values/store.js';
import { builtIn } from '../../support/quint.js';

afterEach(() => vi.restoreAllMocks());

const TANKS = `var level: int -> int var pumps: int
  val total = level.get(1) + level.get(2)
  action init = all { level' = Map(1 -> 0, 2 -> 0), pumps' = 0 }
  action fill(tank) = all { level.get(tank) < 2, level' = level.setBy(tank, n => n + 1), pumps' = pumps }
  action addPump = all { pumps <= 1, pumps' = pumps + 1, level' = level }
  action step = any { nondet tank = Set(1, 2).oneOf() fill(tank), addPump }`;
const BROKEN = `${TANKS} val safe = total + pumps < 6`;
/** Quint's evaluator has no `enabled`, so this one is the interpreter's to audit. */
const WITH_ENABLED = ' and (enabled(addPump) or pumps >= 0)';

/** Changes what a method is given, or what it gives. */
function bend(prototype, method, bent) {
  const original = prototype[method];
  vi.spyOn(prototype, method).mockImplementation(function (...args) {
    return bent.call(this, original.bind(this), ...args);
  });
}

const FAULTS = {
  'the emitter writes < for <=': () =>
    bend(Script.prototype, 'write', (write, code) => write(code.replace(' <= ', ' < '))),
  'the emitter keeps a value from another state': () =>
    bend(Script.prototype, 'shared', (shared, key, code) =>
      shared(key, () => code().replace(/(=== null) \|\|[^)]*/, '$1')),
    ),
  'a pick leaves out its last member': () =>
    bend(Runtime.prototype, 'candidates', (candidates, ...args) => [...candidates(...args)].slice(0, -1)),
  'the table of states takes two states for one': () =>
    bend(StateTable.prototype, 'offer', (offer, state, parent) => offer(state.with(1, Math.min(state[1], 1)), parent)),
  'the store takes two values for one': () =>
    bend(ValueStore.prototype, 'intern', (intern, value) =>
      intern(Object.assign(value, { items: value.head ? value.items.map((item) => Math.min(item, 1)) : value.items })),
    ),
  'a replacement goes to the wrong place': () =>
    bend(ValueStore.prototype, 'replaced', (replaced, whole, _place, value) => replaced(whole, 0, Math.min(value, 2))),
};

describe.for([
  ['quint-evaluator', ''],
  ['reference-interpreter', WITH_ENABLED],
])('%s', ([auditor, more]) => {
  test('confirms every state of a small PASS', () => {
    expect(builtIn(`${TANKS} val safe = total + pumps < 7${more}`)).toMatchObject({
      verdict: 'PASS',
      stats: { distinctStates: 27 },
      secondOpinion: { engine: auditor, states: 27 },
    });
    expect(builtIn(BROKEN + more).verdict).toBe('VIOLATION');
  });

  test.for(Object.keys(FAULTS))('objects when %s', (fault) => {
    FAULTS[fault]();
    const result = builtIn(BROKEN + more);
    expect(result).toMatchObject({
      verdict: 'ERROR',
      reason: 'engines-disagree',
      message: expect.stringMatching(new RegExp(`^the search found nothing wrong, .*${auditor}`)),
    });
    expect(result.trace.states.at(-1).values).toHaveProperty('level');
  });

  test('objects to a counterexample that the model does not have', () => {
    bend(Script.prototype, 'write', (write, code) => write(code.replace(' <= ', ' - 1 <= ')));
    expect(builtIn(`${TANKS} val safe = pumps < 3${more}`)).toMatchObject({
      reason: 'engines-disagree',
      message: expect.stringContaining(`${auditor} cannot take step 3`),
    });
  });
});

test('a missed loop is found by the second search', () => {
  const text = `${TANKS} temporal fills = weakFair(addPump, pumps) implies eventually(total == 4)`;
  expect(builtIn(text, '--temporal=fills').verdict).toBe('VIOLATION');
  vi.spyOn(Liveness.prototype, 'counterexampleTo').mockReturnValue(undefined);
  expect(builtIn(text, '--temporal=fills')).toMatchObject({
    reason: 'engines-disagree',
    message: expect.stringContaining('finds a behaviour that violates fills'),
  });
});

test('a loop that does not violate the property is no counterexample', () => {
  const text = `${TANKS} temporal pumped = weakFair(addPump, pumps) implies eventually(pumps == 2)`;
  expect(builtIn(text, '--temporal=pumped').verdict).toBe('PASS');
  vi.spyOn(Liveness.prototype, 'counterexampleTo').mockReturnValue({ states: [0], loop: 0 });
  expect(builtIn(text, '--temporal=pumped').message).toContain('finds it true of that behaviour');
});

describe('a large search', () => {
  const GRID = `var x: int var y: int
    action init = all { x' = 0, y' = 0 }
    action step = any { all { x <= 98, x' = x + 1, y' = y }, all { y < 99, y' = y + 1, x' = x } }
    val safe = x + y < 199`;

  test('is sampled, the same each time', () => {
    const { stats, secondOpinion } = builtIn(GRID);
    expect([stats.distinctStates, secondOpinion]).toEqual([10_000, { engine: 'quint-evaluator', states: 24 }]);
  });

  test('is sampled at every depth', () => {
    bend(
      StateTable.prototype,
      'offer',
      (offer, state, parent) => (state[0] + state[1] > 150 && state[0] % 2) || offer(state, parent),
    );
    expect(builtIn(GRID).reason).toBe('engines-disagree');
  });
});

test('a test that only the emitter passes is no PASS', () => {
  const text = "var n: int  run aTest = { nondet k = 1.to(3).oneOf()  (n' = k).expect(n != 3) }";
  FAULTS['a pick leaves out its last member']();
  expect(builtIn(text, '')).toMatchObject({ verdict: 'ERROR', reason: 'engines-disagree' });
});
