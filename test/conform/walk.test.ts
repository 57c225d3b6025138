/** Walks on graphs that are made here, with programs that follow another graph. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wholePlan } from '../../src/conform/cover.js';
import { Approaches } from '../../src/conform/routes.js';
import { connect } from '../../src/conform/driver.js';
import { StoredSystem } from '../../src/check/stored-system.js';
import { StateSpace } from '../../src/conform/state-space.js';
import { Trial } from '../../src/conform/trial.js';
import { Walk } from '../../src/conform/walk.js';

const SEED = { seed: 20261229 };

/** A step is `[from, action, to]`. A state has its number and that number's parity. */
const valuesOf = (state) => ({ at: String(state), isOdd: state % 2 === 1 });
const modelOf = (steps, frontier = []) =>
  new StateSpace(
    new StoredSystem({
      states: Array.from({ length: 1 + Math.max(0, ...steps.flatMap(([from, , to]) => [from, to])) }, (_, at) =>
        valuesOf(at),
      ),
      initial: [0],
      edges: steps.map(([from, action, to]) => ({ from, to, action, picks: {} })),
      frontier,
    }),
  );

/** The program takes the first outcome that it has. */
async function walked(model, steps, { onlyParity = false, forbidden = true } = {}) {
  let [at, requests] = [0, 0];
  const reply = () => {
    if (++requests > 20_000) throw new Error('the walk does not end');
    return { state: onlyParity ? { isOdd: at % 2 === 1 } : valuesOf(at) };
  };
  const driver = {
    reset: () => ((at = 0), reply()),
    step(action) {
      const step = steps.find((each) => each[0] === at && each[1] === action);
      return step ? ((at = step[2]), reply()) : { refused: true };
    },
  };
  const trial = new Trial(model, connect(driver, {}), { deadline: Infinity, replyTimeoutMs: 60_000 });
  const walk = new Walk(model, trial, wholePlan(model, model.edges.length), { probes: forbidden ? model.labels : [] });
  return { found: await walk.run(), ...walk.coverage, trial };
}

const step = fc.tuple(fc.nat(6), fc.constantFrom('a', 'b', 'c'), fc.nat(6));
const reachable = (steps) => {
  const model = modelOf(steps);
  const reached = new Approaches(model).order.map((state) => Number(model.valuesIn(state).at));
  return steps.filter(([from]) => reached.includes(from));
};
const deterministic = fc
  .uniqueArray(step, { selector: ([from, action]) => from + action, size: 'medium', maxLength: 18 })
  .map(reachable);

test('a program that follows the model is never accused, however little it reports and the graph has', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(step, { maxLength: 25, size: 'medium' }),
      fc.nat(6),
      fc.boolean(),
      async (steps, last, onlyParity) => {
        const frontier = steps.flatMap(([from, , to]) => (to > last ? from : []));
        const known = modelOf(
          steps.filter(([from, , to]) => from <= last && to <= last),
          frontier,
        );
        expect((await walked(known, steps, { onlyParity })).found).toBeUndefined();
      },
    ),
    { ...SEED, numRuns: 300 },
  ));

test('where each step has one outcome, every edge is tried, and any one difference is found', () =>
  fc.assert(
    fc.asyncProperty(deterministic, fc.nat(), fc.nat(), async (steps, one, other) => {
      fc.pre(steps.length > 0);
      const model = modelOf(steps);
      expect(await walked(model, steps)).toMatchObject({ found: undefined, tried: steps.length });
      const [at, [, action]] = [one % steps.length, steps[other % steps.length]];
      const [from, own, to] = steps[at];
      const isForbidden = !steps.some((each) => each[0] === to && each[1] === action);
      const wrong = [
        steps.with(at, [from, own, to + 1]),
        steps.toSpliced(at, 1),
        ...(isForbidden ? [[...steps, [to, action, 0]]] : []),
      ];
      for (const program of wrong) expect((await walked(model, program)).found).toBeDefined();
    }),
    SEED,
  ));

test('a walk goes on through the frontier, and a refusal there is a mismatch', async () => {
  const steps = [
    [0, 'a', 1],
    [1, 'a', 2],
    [2, 'a', 0],
  ];
  const model = modelOf(steps, [1]);
  expect(await walked(model, steps)).toMatchObject({ found: undefined, tried: 3 });
  expect((await walked(model, steps.toSpliced(1, 1))).found.mismatch.got).toEqual({ refused: true });
  expect(await walked(model, steps.with(1, [1, 'a', 9]))).toMatchObject({
    found: undefined,
    tried: 1,
    trial: { strayedAt: 'a' },
  });
});

test('a forbidden step is tried in a state that was first met among others', async () => {
  const steps = [
    [0, 'a', 1],
    [0, 'a', 3],
    [0, 'b', 2],
    [2, 'b', 1],
    [3, 'c', 0],
  ];
  const { found } = await walked(modelOf(steps), [...steps, [1, 'c', 0]], { onlyParity: true });
  expect(found.mismatch).toMatchObject({ step: { action: 'c' }, expected: [{ refused: true }] });
});

test('a walk ends where the way round an outcome that never comes is long', async () => {
  const line = Array.from({ length: 60 }, (_, at) => [at, 'a', at + 1]);
  const shortcuts = line.slice(1).map(([, , to]) => [0, 'a', to]);
  const steps = [...line, [60, 'b', 0]];
  expect(await walked(modelOf([...steps, ...shortcuts]), steps, { forbidden: false })).toMatchObject({
    found: undefined,
    tried: 61,
  });
});
