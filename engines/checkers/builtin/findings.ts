/** Turns what a search met into evidence. A counterexample or a PASS counts once a second evaluator has confirmed it. */
import { ReferenceAuditor, type Auditor } from '../../core/audit/auditor.js';
import { objectionToCounterexample, type Finding } from '../../core/audit/counterexample.js';
import { auditPass } from '../../core/audit/pass.js';
import type { CompiledSystem } from '../../core/emit/compiled-system.js';
import type { LoweredModel } from '../../core/front-end.js';
import type { Failure } from '../../core/ir/failure.js';
import { BEFORE_START, type BreadthFirstSearch, type Halt } from '../../core/search/breadth-first.js';
import { failingAction, runOf, traceOf } from '../../core/search/trace.js';
import type { Predicate, State } from '../../core/system.js';
import type { Counterexample, Evidence, Gap, Problem, Trace } from '../../evidence.js';
import { numberAt } from '../../kit/trace.js';

export class Findings {
  constructor(
    readonly system: CompiledSystem,
    readonly search: BreadthFirstSearch,
    private readonly model: Pick<LoweredModel, 'auditor' | 'adviceOnSize'>,
  ) {}

  explain(halt: Halt): Evidence {
    const { system, search } = this;
    const { invariants, stepProperties } = system.conditions;
    const path = search.table.pathTo(halt.state);
    if ('isDeadlock' in halt)
      return this.confirmed(
        { reason: 'deadlock', message: 'deadlock: the last state has no successor', violated: [] },
        path,
        { isDeadlock: true },
      );
    if ('broken' in halt) {
      const violated = [...new Set(halt.broken.map(({ name }) => name))];
      const stepProperty = stepProperties.findIndex((each) => halt.broken.includes(each));
      if (stepProperty >= 0)
        return this.confirmed(
          { reason: 'transition-violated', message: 'a step violates the property', violated },
          path,
          { stepProperty },
          halt,
        );
      const broken = halt.broken.map((each) => invariants.indexOf(each as Predicate));
      return this.confirmed(
        { reason: 'invariant-violated', message: 'the invariant is violated', violated },
        path,
        { invariants: broken },
        halt,
      );
    }
    const { state, failure, within } = halt;
    const { init, step } = system.program;
    const place =
      within?.name ??
      (state === BEFORE_START ? init.name : (failingAction(system, search.table.state(state)) ?? step.name));
    if (failure.kind !== 'assertion') return this.failed(halt, failure, place);
    const invariant = within && invariants.indexOf(within as Predicate);
    const found = {
      reason: 'assertion-failed' as const,
      message: `${failure.message} in ${place}`,
      violated: [],
      location: this.placeOf(failure),
    };
    // An auditor has only invariants and steps to fail in.
    return this.confirmed(
      found,
      path,
      invariant === -1 || (!within && search.isConstrained) ? {} : { assertion: { invariant } },
      halt,
    );
  }

  failed(end: Pick<Halt, 'state' | 'next'>, failure: Failure, place: string): Evidence {
    if (failure.kind === 'too-large') return { gaps: [this.gapOf(failure)] };
    const message = `${failure.message}, in ${place}`;
    // An operator of a built-in module has no place in the user's files, but the formula that came to it has.
    const { init, step, invariants, stepProperties, constraints, stepConstraints } = this.system.program;
    const roots = [init, ...invariants, ...stepProperties, ...constraints, ...stepConstraints];
    const location = this.placeOf(failure) ?? this.placeOf((roots.find(({ name }) => name === place) ?? step).body);
    return { failure: { reason: 'evaluation-error', message, location, trace: this.traceTo(end) } };
  }

  /** The counterexample ends with a step to `next`, or with a step back to the place `loop`, or with neither. */
  confirmed(
    found: Omit<Counterexample, 'trace'>,
    states: number[],
    finding: Finding,
    { next, loop }: { next?: State; loop?: number } = {},
  ): Evidence {
    const { table } = this.search;
    const shown = runOf(table, states, next);
    const trace = shown.length > 0 ? traceOf(this.system, shown, loop) : null;
    const run = loop === undefined || loop === states.length - 1 ? shown : runOf(table, [...states, states[loop]!]);
    // Of a very long trace, the steps that are shown.
    const steps = Array.from({ length: run.length - (trace?.omitted?.count ?? 0) }, (_, place) =>
      numberAt(place, trace?.omitted),
    );
    const objection = objectionToCounterexample(this, this.auditors(), run, steps, finding);
    if (objection === undefined) return { counterexample: { ...found, trace } };
    const claim = [...found.violated, found.message].join(': ');
    return {
      fault: disagreement(`the search found a counterexample (${claim}), but ${objection}`, trace ?? undefined),
    };
  }

  audit(): Evidence {
    const outcome = auditPass(this, this.auditors());
    if (!outcome) return {};
    if ('states' in outcome) return { secondOpinion: { engine: outcome.auditor, states: outcome.states } };
    const where = outcome.state === BEFORE_START ? '' : 'in the last state of the trace, ';
    return {
      fault: disagreement(
        `the search found nothing wrong, but ${where}${outcome.auditor} ${outcome.objection}`,
        this.traceTo(outcome),
      ),
    };
  }

  private auditors(): Auditor[] {
    const { program } = this.system;
    const own = this.model.auditor?.(program);
    return [...(own ? [own] : []), new ReferenceAuditor(program)];
  }

  private traceTo({ state, next }: Pick<Halt, 'state' | 'next'>): Trace | undefined {
    const { table } = this.search;
    const run = runOf(table, table.pathTo(state), next);
    return run.length > 0 ? traceOf(this.system, run) : undefined;
  }

  gapOf(failure: Failure): Gap {
    return {
      reason: 'search-cut',
      message: failure.message,
      advice: this.model.adviceOnSize,
      location: this.placeOf(failure),
    };
  }

  placeOf({ site }: { site?: number }): Gap['location'] {
    return this.system.program.locations[site ?? -1] ?? undefined;
  }
}

function disagreement(message: string, trace: Trace | undefined): Problem {
  return {
    reason: 'engines-disagree',
    message,
    advice: 'One of the two is wrong. Try another --engine, and please report it.',
    trace,
  };
}
