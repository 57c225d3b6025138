/** Whole random specs, on the emitter, on the reference interpreter and on Quint's own evaluator. */
import { expect, test } from 'vitest';
import { ModelCheck } from '../../../engines/checkers/builtin/model-check.js';
import { ReferenceAuditor } from '../../../engines/core/audit/auditor.js';
import { storedState } from '../../../engines/core/audit/decode.js';
import { auditStates } from '../../../engines/core/audit/pass.js';
import { holdsOfAll } from '../../../engines/core/reference/behaviours.js';
import { exportGraph } from '../../../engines/core/search/export-graph.js';
import { Liveness } from '../../../engines/core/search/liveness.js';
import { canonical } from '../../../engines/kit/itf.js';
import { quintLibrary } from '../../../engines/languages/quint/library.js';
import { lowerModel } from '../../../engines/languages/quint/lower/index.js';
import { ParsedSpec } from '../../../engines/languages/quint/parse.js';
import { QUINT_ROOT } from '../../support/quint.js';
import { seededRandom } from '../../support/random.js';
import { randomSpec, RENAMED } from './random-specs.js';

const ROOTS = { init: 'init', step: 'step', invariants: ['safe'], witnesses: [] };
// Under `not(not(...))`, no property is taken for a plain invariant, which would end the search.
const TEMPORAL = ['t0', 't1', 't2'].map((name) => `not(not(${name}))`);

function searched(body, libraries = '') {
  const files = [{ path: 'main.qnt', text: `${libraries}\nmodule main {\n${body}\n}` }];
  // As for a mutant, Quint's analysis is left out. It is slow, and refuses some sound uses of an action as an argument.
  const model = lowerModel(new ParsedSpec(quintLibrary(QUINT_ROOT), files, 'main', files), {
    ...ROOTS,
    temporal: TEMPORAL,
  });
  const check = new ModelCheck(model);
  check.search.advance();
  expect(check.search.halt).toBeUndefined();
  const { states, edges, initial } = exportGraph(check.search);
  const texts = states.map((values) =>
    canonical(Object.fromEntries(Object.entries(values).map(([name, value]) => [RENAMED[name] ?? name, value]))),
  );
  const liveness = new Liveness(check.search);
  return {
    check,
    quint: model.auditor(check.system.program),
    steps: new Set(edges.map(({ from, to }) => `${texts[from]} ${texts[to]}`)),
    answers: check.system.program.temporal.map(
      (each) => !liveness.counterexampleTo(check.system.conditions.property(each)),
    ),
    graph: {
      states: states.map((_, number) => storedState(check, number)),
      initial,
      edges: [
        ...new Map(
          [...edges, ...states.map((_, at) => ({ from: at, to: at }))].map((edge) => [`${edge.from} ${edge.to}`, edge]),
        ).values(),
      ],
    },
  };
}

const seen = { answers: [] };

test.for(Array.from({ length: Number(process.env.RSM_ROUNDS ?? 12) }, (_, seed) => seed))(
  'a spec means the same to every evaluator, however it is written (seed %i)',
  (seed) => {
    const { libraries, modular, plain } = randomSpec(seededRandom(seed));
    const [first, second] = [searched(modular, libraries), searched(plain)];
    expect(first.steps, modular).toEqual(second.steps);
    expect(first.answers, modular).toEqual(second.answers);
    expect(second.quint, plain).toBeDefined();

    for (const { check, quint, graph, answers } of [first, second]) {
      const { program } = check.system;
      const reference = () =>
        Object.assign(new ReferenceAuditor(program).interpreter, { fuel: Infinity, deadline: Infinity });
      for (const auditor of [new ReferenceAuditor(program), quint ?? []].flat()) {
        expect(auditStates(check, auditor, [...graph.states.keys()]), modular).toMatchObject({
          states: expect.any(Number),
        });
      }
      expect(
        program.temporal.map(({ body }) => holdsOfAll(reference(), body, graph)),
        modular,
      ).toEqual(answers);
    }
    seen.answers.push(...first.answers);
  },
);

test('the random properties are neither all true nor all false', () => {
  expect(new Set(seen.answers).size).toBe(2);
});
