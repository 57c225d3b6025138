/**
 * Runs the checks that a spec carries and that no checker looks at: its assumptions and its tests. They run on the
 * core, with no time limit but that of the whole check, so no verdict depends on how busy the machine is.
 */
import { CompiledSystem } from '../../core/emit/compiled-system.js';
import type { Builder } from '../../core/ir/builder.js';
import { asFailure, Failure, Unsupported } from '../../core/ir/failure.js';
import { normalise } from '../../core/ir/normalise.js';
import type { Expression } from '../../core/ir/specification.js';
import { combine, type Evidence, type SourceLocation } from '../../evidence.js';
import { Instance, type Member, type Namespace } from './instances.js';
import type { QuintEx } from './library.js';
import { Lowering, UnsetConstant } from './lower/lowering.js';
import type { ParsedSpec } from './parse.js';
import { sampleTest } from './sampled-test.js';

/** A test with more picks and states than this is sampled, as `quint test` samples all. */
const MOST_CHOICES = 200_000;

/** `meaningless` is for a module that is imported for its types or operators, and so has constants with no value. */
type Outcome = 'true' | 'false' | 'meaningless' | (Pick<Failure, 'kind' | 'message'> & { location?: SourceLocation });

/** A mutant's tests are not run: only the properties are on trial. */
export function runOwnChecks(spec: ParsedSpec): Evidence {
  const main = new Instance(spec.modules, spec.main.name).root;
  const assumed = combine(...modulesUsedBy(main).flatMap((home) => checkAssumptions(spec, home)));
  return (assumed.fault ?? spec.original) ? assumed : combine(assumed, runTests(spec, main));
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

function runTests(spec: ParsedSpec, main: Namespace): Evidence {
  const tests = new Map<Member, { name: string; expr: QuintEx }>();
  for (const [name, member] of main.members) {
    const { definition } = member;
    if (definition.kind !== 'def' || definition.qualifier !== 'run' || definition.expr.kind === 'lambda') continue;
    if (name.endsWith('Test') && !tests.has(member)) tests.set(member, { name, expr: definition.expr });
  }
  const results: Evidence[] = [];
  for (const [member, { name, expr }] of tests) {
    const failed = (why: string, location?: SourceLocation): Evidence => ({
      counterexample: {
        reason: 'test-failed',
        message: `the test fails: ${why}`,
        location: location ?? spec.locate(member.definition.id),
        violated: [name],
        trace: null,
      },
    });
    const outcome = outcomeOf(spec, expr, member.home);
    if (outcome === 'false') return failed('it is false, or its last action is disabled');
    if (typeof outcome === 'string') continue;
    if (outcome.kind !== 'too-large') return failed(outcome.message, outcome.location);

    const sampled = sampleTest(spec, name, tests.size);
    if (sampled === 'passed') {
      results.push({
        vacuity: { otherSigns: [`the test ${name} has too many choices to try them all, and was sampled`] },
      });
    } else if (sampled.fails) {
      return failed(sampled.message, sampled.location);
    } else {
      const advice = 'Make it smaller, or give it a name that does not end in Test.';
      const message = `the test ${name} was not run: ${outcome.message}`;
      results.push({ gaps: [{ reason: 'property-skipped', message, advice, location: outcome.location }] });
    }
  }
  return combine(...results);
}

/** Takes every way through an action, or evaluates a condition. */
function outcomeOf(spec: ParsedSpec, expr: QuintEx, home: Namespace): Outcome {
  const lowering = new Lowering(spec);
  const write: Builder = lowering.tables.at(undefined);
  const nothing = { name: '', body: write.literal(false) };
  try {
    // A sequence fails unless its first part can be taken to its end in every way that it can begin.
    const first = lowering.lower(expr, home);
    const body: Expression = { kind: 'sequence', first, second: nothing.body, observes: false, site: write.site };
    const roots = { init: { name: '', body }, step: nothing, invariants: [], temporal: [], witnesses: [] };
    const system = new CompiledSystem(normalise(lowering.specification(roots)));
    system.runtime.allowance = MOST_CHOICES;
    const coverage = system.initial(() => true);
    return coverage instanceof Failure ? located(coverage) : 'true';
  } catch (error) {
    if (error instanceof UnsetConstant) return 'meaningless';
    if (error instanceof Unsupported)
      return located(new Failure('too-large', `rsm cannot evaluate ${error.message}`, error.site));
    const failure = asFailure(error);
    return failure.site === write.site && failure.kind === 'undefined' ? 'false' : located(failure);
  }

  function located({ kind, message, site }: Failure): Outcome {
    return { kind, message, location: lowering.tables.locations[site ?? -1] ?? undefined };
  }
}
