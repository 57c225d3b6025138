/** Looks for a shortest way to a state that meets a condition. That is a counterexample to "the condition is never true". */
import type { Auditor } from '../../core/audit/auditor.js';
import type { LoweredModel } from '../../core/front-end.js';
import { Builder } from '../../core/ir/builder.js';
import type { Expression, Specification } from '../../core/ir/specification.js';
import { combine, type Evidence, type Gap, type Trace } from '../../evidence.js';
import { reachProperty } from '../../question.js';
import { ModelCheck, type CheckOptions } from './model-check.js';

/** The model's invariants are the conditions, and it has no other property. */
export function reach(model: LoweredModel, options: CheckOptions): Evidence {
  const check = new ModelCheck(neverMeeting(model), options);
  const conditions = model.specification.invariants.map(({ name }) => name);
  const ways = new Map<string, Trace | null>();
  let found = check.evidence();
  for (; found.counterexample; found = check.evidence()) {
    for (const name of found.counterexample.violated) ways.set(name, found.counterexample.trace);
    if (conditions.every((name) => ways.has(name))) break;
    check.search.resume();
  }

  const { fault, failure, hasInitialState, distinctStates, bounds = [], finished, extent, profile } = found;
  const properties = conditions.map((name) => ({ name: reachProperty(name), holds: ways.has(name) }));
  const unmet = conditions.filter((name) => !ways.has(name));
  const trace = ways.get(String(conditions[0]));
  if (unmet.length === 0 && trace) return { properties, distinctStates, profile, witness: trace };

  // That no step is possible at all only shows the more surely that nothing else is reached.
  const gaps = found.gaps?.filter(({ reason }) => reason !== 'property-skipped') ?? [];
  const searched: Evidence = {
    fault,
    failure,
    hasInitialState,
    distinctStates,
    bounds,
    finished,
    properties,
    gaps,
    extent,
    profile,
  };
  if (!finished || !hasInitialState || gaps.length > 0) return searched;
  const limits = bounds.filter(({ reached }) => reached).map(({ name, value }) => `${name} ${value}`);
  if (limits.length > 0) return combine(searched, { gaps: [cutBy(limits, unmet)] });
  const message = 'no reachable state makes it true';
  const violated = unmet.map(reachProperty);
  return combine(searched, { counterexample: { reason: 'state-unreachable', message, violated, trace: null } });
}

function cutBy(limits: string[], unmet: string[]): Gap {
  return {
    reason: 'search-cut',
    message: `no state within ${limits.join(', ')} makes ${unmet.join(', or ')} true, and the model goes on from there`,
    advice: 'Widen the bound, or remove it.',
  };
}

function neverMeeting(model: LoweredModel): LoweredModel {
  const { specification, hadAssertions } = withoutAssertions(model.specification);
  const invariants = specification.invariants.map(({ name, body }) => ({
    name,
    body: new Builder(body.site).not(body),
  }));
  const negated = (own: Auditor | undefined): Auditor | undefined =>
    own && {
      name: own.name,
      expect: (states) => own.expect?.(states),
      successors: (from) => own.successors(from),
      holds: (...asked) => !own.holds(...asked),
    };
  return {
    ...model,
    // To ask about one member is no fault of the spec.
    symmetryYieldsTo: 'invariants',
    // Without its texts, no time goes into explaining a counterexample that is none to the user.
    specification: { ...specification, invariants, forbidsDeadlock: false, sources: [] },
    // A language's own evaluator reads the spec as written, so it would stop at an assertion.
    auditor: (program) => (hadAssertions ? undefined : negated(model.auditor?.(program))),
  };
}

/** An assertion is one of the spec's properties, and those do not stop this search. */
function withoutAssertions(written: Specification): { specification: Specification; hadAssertions: boolean } {
  let hadAssertions = false;
  const specification = JSON.parse(JSON.stringify(written), (_key, part: Expression | null) => {
    if (part?.kind !== 'primitive' || (part.name !== 'assert' && part.name !== 'failedAssertion')) return part;
    hadAssertions = true;
    return new Builder(part.site).literal(true);
  }) as Specification;
  return { specification, hadAssertions };
}
