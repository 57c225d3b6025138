/**
 * Runs the checks that a spec carries and that no checker looks at: its assumptions and its tests. They run on the
 * core, with no time limit but that of the whole check, so no verdict depends on how busy the machine is.
 */
import type { Failure } from '../../core/ir/failure.js';
import { failureOf } from '../../core/search/every-way.js';
import { combine, type Evidence } from '../../evidence.js';
import type { Flag } from '../../kit/flags.js';
import { hasOnlyTests, propertyAdvice } from './candidates.js';
import { settleClaims } from './claims.js';
import { Instance, type Namespace } from './instances.js';
import { actionsInStep } from './left-out.js';
import type { QuintEx } from './library.js';
import { Lowering, UnsetConstant } from './lower/lowering.js';
import type { ParsedSpec } from './parse.js';
import { demanding, failureFrom, MOST_CHOICES, runTests, testsOf } from './tests.js';

/** `meaningless` is for a module that is imported for its types or operators, and so has constants with no value. */
type Outcome = 'true' | 'false' | 'meaningless' | Failure;

/**
 * For a spec that has only tests, this is the whole evidence, and has `onlyTests`. Otherwise a mutant's tests are not
 * run, since only the properties are on trial. `only` is the one property that a mutant is tried on.
 */
export function runOwnChecks(spec: ParsedSpec, flags: Flag[] = [], only?: string): Evidence {
  const main = new Instance(spec.modules, spec.main.name).root;
  const assumed = assumptionsOf(spec, main);
  if (assumed.fault) return assumed;
  if (hasOnlyTests(spec, flags)) {
    const tested = runTests(
      spec,
      testsOf(spec).filter(({ name }) => name === (only ?? name)),
    );
    return combine(assumed, tested, { onlyTests: true, finished: !tested.counterexample, hasInitialState: true });
  }
  if (spec.original) return assumed;
  const { invariants, temporal } = settleClaims(spec, flags);
  const advice = invariants.length + temporal.length > 0 ? undefined : propertyAdvice(spec);
  return combine(assumed, besideProperties(runTests(spec, testsOf(spec))), {
    propertyAdvice: advice,
    actions: actionsInStep(spec, flags),
  });
}

export function assumptionsOf(spec: ParsedSpec, main = new Instance(spec.modules, spec.main.name).root): Evidence {
  return combine(...modulesUsedBy(main).flatMap((home) => checkAssumptions(spec, home)));
}

/** Each module once for every instance that holds it. */
function modulesUsedBy(main: Namespace): Namespace[] {
  const used = new Set([main]);
  for (const home of used) {
    for (const each of home.module.declarations) {
      if (each.kind !== 'import' && each.kind !== 'instance') continue;
      used.add(home.aliased(each.qualifiedName ?? each.protoName) ?? home.instance.namespaceOf(each.protoName));
    }
  }
  return [...used];
}

function checkAssumptions(spec: ParsedSpec, home: Namespace): Evidence[] {
  return home.module.declarations.flatMap((each): Evidence | [] => {
    if (each.kind !== 'assume') return [];
    const title = `${each.name === '_' ? 'an assumption' : `the assumption ${each.name}`} of ${home.module.name}`;
    const location = spec.locate(each.assumption.id);
    const outcome = outcomeOf(spec, each.assumption, home);
    if (outcome === 'false') return { fault: { reason: 'assumption-false', message: `${title} is false`, location } };
    if (typeof outcome === 'string') return [];
    if (outcome.kind !== 'too-large')
      return { fault: { reason: 'evaluation-error', message: `${title} has no value: ${outcome.message}`, location } };
    const advice = 'State it over finite sets, or remove it.';
    return {
      gaps: [{ reason: 'property-skipped', message: `${title} was not checked: ${outcome.message}`, advice, location }],
    };
  });
}

/** Beside a model's own properties, the tests are not listed, and one that has no meaning in the model is left out. */
function besideProperties(tested: Evidence): Evidence {
  return { ...tested, properties: undefined, secondOpinion: undefined };
}

function outcomeOf(spec: ParsedSpec, condition: QuintEx, home: Namespace): Outcome {
  const lowering = new Lowering(spec);
  try {
    const { program, whole } = demanding(lowering, '', condition, home);
    const failure = failureOf(program, MOST_CHOICES);
    if (!failure) return 'true';
    return failure.site === whole && failure.kind === 'undefined' ? 'false' : failure;
  } catch (error) {
    return error instanceof UnsetConstant ? 'meaningless' : failureFrom(error);
  }
}
