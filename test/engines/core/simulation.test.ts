/** What a simulation does to keep its memory level, and what the interpreter makes of a run's choices. */
import { expect, test } from 'vitest';
import { ReferenceAuditor } from '../../../engines/core/audit/auditor.js';
import { objectionToCounterexample } from '../../../engines/core/audit/counterexample.js';
import { CompiledSystem } from '../../../engines/core/emit/compiled-system.js';
import { SpecificationTables } from '../../../engines/core/ir/builder.js';
import { normalise } from '../../../engines/core/ir/normalise.js';
import { Simulation } from '../../../engines/core/simulate/simulation.js';
import { runOfWalk } from '../../../engines/core/simulate/walker.js';

/** Each step picks a number up to 10^12, and makes the one variable a set of a list that has it so many times. */
function simulated(copies, maxSamples, heaviestStore = 200_000) {
  const tables = new SpecificationTables();
  const write = tables.at(undefined);
  const { site } = write;
  const [variable, symbol] = [{ kind: 'variable', index: 0, site }, tables.symbol({ name: 'n' })];
  const becomes = (number) => ({
    kind: 'assign',
    target: write.around('prime', variable),
    value: write.primitive(
      'set',
      write.primitive('list', write.integer(0n)),
      write.primitive('list', ...Array(copies).fill(number)),
    ),
    site,
  });
  const set = write.primitive('interval', write.integer(1n), write.integer(10n ** 12n));
  const each = tables.symbol({ name: 'each' });
  const isLow = write.primitive('less', write.primitive('head', write.name(each)), write.integer(10n ** 13n));
  const program = normalise({
    variables: ['v'],
    symbols: tables.symbols,
    locations: tables.locations,
    init: { name: 'init', body: becomes(write.integer(1n)) },
    step: {
      name: 'step',
      body: { kind: 'binder', binder: 'exists', symbol, set, body: becomes(write.name(symbol)), site },
    },
    invariants: [
      { name: 'low', body: { kind: 'binder', binder: 'forall', symbol: each, set: variable, body: isLow, site } },
    ],
    temporal: [],
    witnesses: [],
  });
  const system = new CompiledSystem(program);
  const simulation = new Simulation(system, { seed: 1n, maxSamples, maxSteps: 10, heaviestStore });
  simulation.run();
  return { simulation, first: system };
}

test('a store that has filled is replaced, and nothing that was counted is lost', () => {
  const { simulation, first } = simulated(100, 1000);
  expect(simulation.walker.system).not.toBe(first);
  expect(simulation.walker.system.runtime.store.weight).toBeLessThan(210_000);
  expect(simulation.actions).toEqual([{ name: 'step', steps: 10_000 }]);
  expect(simulation.sample).toEqual(simulated(100, 1).simulation.sample);
});

test('a run is still a real one once its values only borrow their codes, and a false choice is refuted', () => {
  const { walker } = simulated(1, 9000, Infinity).simulation;
  const { system } = walker;
  const walk = walker.walk();
  const objection = () =>
    objectionToCounterexample(
      { system },
      [new ReferenceAuditor(system.program)],
      runOfWalk(system, walk),
      [...walk.steps.keys()],
      {},
    );
  expect(system.runtime.store.hasLent).toBe(true);
  expect(objection()).toBeUndefined();
  walk.steps[4].choices[0].taken = walk.steps[5].choices[0].taken;
  expect(objection()).toBe('reference-interpreter cannot take step 4');
});
