/** Turns what a search met into evidence. A counterexample or a PASS counts once a second evaluator has confirmed it. */
import { ReferenceAuditor, type Auditor } from '../../core/audit/auditor.js';
import { objectionToCounterexample, type Finding } from '../../core/audit/counterexample.js';
import { plainOf } from '../../core/audit/decode.js';
import { auditSearch, auditTemporal, type Agreement, type Disagreement } from '../../core/audit/pass.js';
import type { CompiledSystem } from '../../core/emit/compiled-system.js';
import { Explainer } from '../../core/explain/index.js';
import type { LoweredModel } from '../../core/front-end.js';
import { asFailure, type Failure } from '../../core/ir/failure.js';
import { termsReachedFrom } from '../../core/ir/program.js';
import { BEFORE_START, type BreadthFirstSearch } from '../../core/search/breadth-first.js';
import type { Fault } from '../../core/search/examiner.js';
import { failingAction, onceRound, runTo, traceOf, type Run } from '../../core/search/trace.js';
import type { Predicate } from '../../core/system.js';
import type { Counterexample, Evidence, Gap, Problem, Trace } from '../../evidence.js';
import { numberAt } from '../../kit/trace.js';

export class Findings {
  constructor(
    readonly system: CompiledSystem,
    private readonly model: Pick<LoweredModel, 'auditor' | 'adviceOnSize'>,
  ) {}

  assumptions(): Evidence {
    const { program, conditions } = this.system;
    const gaps: Gap[] = [];
    for (const assumption of program.assumptions) {
      const [{ name }, location] = [assumption, this.placeOf(assumption.body)];
      try {
        if (!conditions.holds(assumption))
          return { fault: { reason: 'assumption-false', message: `${name} is false`, location } };
      } catch (error) {
        const { kind, message } = asFailure(error);
        if (kind !== 'too-large')
          return { fault: { reason: 'evaluation-error', message: `${name} has no value: ${message}`, location } };
        gaps.push({
          reason: 'property-skipped',
          message: `${name} was not checked: ${message}`,
          advice: 'State it over finite sets, or remove it.',
          location,
        });
      }
    }
    return { gaps };
  }

  /** The run ends in the state, or with the step, that is at fault. `isConstrained` if a constraint has left out any. */
  explain(fault: Fault, run: Run, isConstrained: boolean): Evidence {
    const { system } = this;
    const { invariants, stepProperties } = system.conditions;
    if ('isDeadlock' in fault)
      return this.confirmed(
        { reason: 'deadlock', message: 'deadlock: the last state has no successor', violated: [] },
        run,
        { isDeadlock: true },
      );
    if ('broken' in fault) {
      const violated = [...new Set(fault.broken.map(({ name }) => name))];
      const stepProperty = stepProperties.findIndex((each) => fault.broken.includes(each));
      if (stepProperty >= 0)
        return this.confirmed(
          { reason: 'transition-violated', message: 'a step violates the property', violated },
          run,
          { stepProperty },
        );
      const broken = fault.broken.map((each) => invariants.indexOf(each as Predicate));
      return this.confirmed({ reason: 'invariant-violated', message: 'the invariant is violated', violated }, run, {
        invariants: broken,
      });
    }
    const { failure, within } = fault;
    const { init, step } = system.program;
    const place = within?.name ?? (run.length === 0 ? init.name : (failingAction(system, run) ?? step.name));
    if (failure.kind !== 'assertion') return this.failed(run, failure, place);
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
      run,
      invariant === -1 || (!within && isConstrained) ? {} : { assertion: { invariant } },
    );
  }

  failed(run: Run, failure: Failure, place: string): Evidence {
    if (failure.kind === 'too-large') return { gaps: [this.gapOf(failure)] };
    const message = `${failure.message}, in ${place}`;
    // An operator of a built-in module has no place in the user's files, but the action or formula that came to it has.
    const { init, step, invariants, stepProperties, constraints, stepConstraints } = this.system.program;
    const roots = [init, ...invariants, ...stepProperties, ...constraints, ...stepConstraints];
    const action = [...termsReachedFrom(this.system.program, init.body, step.body)].find(
      (term) => term.kind === 'action' && this.system.program.names[term.action]?.name === place,
    );
    const root = (roots.find(({ name }) => name === place) ?? step).body;
    const location = this.placeOf(failure) ?? this.placeOf(action ?? {}) ?? this.placeOf(root);
    return { failure: { reason: 'evaluation-error', message, location, trace: this.traceOf(run) } };
  }

  /** The counterexample may end with a step back to the place `loop`. */
  confirmed(found: Omit<Counterexample, 'trace'>, shown: Run, finding: Finding, loop?: number): Evidence {
    const trace = this.traceOf(shown, loop) ?? null;
    const run = onceRound(shown, loop);
    // Of a very long trace, the steps that are shown.
    const steps = Array.from({ length: run.length - (trace?.omitted?.count ?? 0) }, (_, place) =>
      numberAt(place, trace?.omitted),
    );
    const objection = objectionToCounterexample(this, this.auditors(run), run, steps, finding);
    if (objection === undefined) return { counterexample: { ...found, trace, ...this.explanationOf(found, shown) } };
    const claim = [...found.violated, found.message].join(': ');
    return {
      fault: disagreement(`the search found a counterexample (${claim}), but ${objection}`, trace ?? undefined),
    };
  }

  /** Of the states and steps of a search that found nothing wrong with them. */
  auditOfStates(search: BreadthFirstSearch): Evidence {
    return this.evidenceOf(auditSearch({ system: this.system, search }, this.auditors()), search);
  }

  auditOfBehaviours(search: BreadthFirstSearch): Evidence {
    return this.evidenceOf(auditTemporal({ system: this.system, search }), search);
  }

  private evidenceOf(outcome: Agreement | Disagreement | undefined, search: BreadthFirstSearch): Evidence {
    if (!outcome) return {};
    if ('states' in outcome) return { secondOpinion: { engine: outcome.auditor, states: outcome.states } };
    const where = outcome.state === BEFORE_START ? '' : 'in the last state of the trace, ';
    return {
      fault: disagreement(
        `the search found nothing wrong, but ${where}${outcome.auditor} ${outcome.objection}`,
        this.traceOf(runTo(search.table, outcome)),
      ),
    };
  }

  private explanationOf(found: Omit<Counterexample, 'trace'>, run: Run): Pick<Counterexample, 'why' | 'blocked'> {
    const { system } = this;
    const depth = run.length - 1;
    const [last, before] = [depth, depth - 1].map((place) =>
      place < 0 ? undefined : system.valuesIn(run.at(place)).map(plainOf),
    );
    return new Explainer(system.program).ofCounterexample(found, { last, before, depth });
  }

  /** Only the interpreter can follow the choices of a random run. */
  private auditors(run?: Run): Auditor[] {
    const { program } = this.system;
    const own = run?.chosen ? undefined : this.model.auditor?.(program);
    return [...(own ? [own] : []), new ReferenceAuditor(program)];
  }

  private traceOf(run: Run, loop?: number): Trace | undefined {
    return run.length > 0 ? traceOf(this.system, run, loop) : undefined;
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
