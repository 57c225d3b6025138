/** Searches a model of any language, and turns what it finds into evidence. */
import { ReferenceAuditor, type Auditor } from '../../core/audit/auditor.js';
import { objectionToCounterexample, type Finding } from '../../core/audit/counterexample.js';
import { auditPass } from '../../core/audit/pass.js';
import { CompiledSystem } from '../../core/emit/compiled-system.js';
import type { LoweredModel } from '../../core/front-end.js';
import { withPlainInvariants } from '../../core/ir/claims.js';
import { asFailure, Unsupported, type Failure } from '../../core/ir/failure.js';
import { normalise } from '../../core/ir/normalise.js';
import { ASSERTS } from '../../core/ir/program.js';
import { refusalOf } from '../../core/ir/refusal.js';
import { Memory, OutOfMemory } from '../../core/memory.js';
import { BEFORE_START, BreadthFirstSearch, type Halt, type Progress } from '../../core/search/breadth-first.js';
import { exportGraph } from '../../core/search/export-graph.js';
import { Liveness } from '../../core/search/liveness.js';
import { failingAction, runOf, traceOf } from '../../core/search/trace.js';
import {
  combine,
  type Bound,
  type Counterexample,
  type Evidence,
  type Gap,
  type Problem,
  type StateGraph,
  type Trace,
} from '../../evidence.js';
import type { Property } from '../../core/property.js';
import type { Predicate, State } from '../../core/system.js';
import { outOfMemory } from '../../kit/endings.js';
import { hasRoomFor } from '../../kit/memory.js';
import { numberAt } from '../../kit/trace.js';
import { emptyTemporalClaim, remarksOn } from './remarks.js';

const OUT_OF_MEMORY = outOfMemory('Shrink the model, or raise --heap.');

export interface CheckOptions {
  maxSteps?: number;
  /** For a graph: the search stops once it has more states than this. */
  maxStates?: number;
  /** Only a counterexample matters, so there is no audit and no look for an empty PASS. */
  isMutant?: boolean;
  onProgress?: (progress: Progress) => void;
}

export class ModelCheck {
  readonly system: CompiledSystem;
  readonly search: BreadthFirstSearch;

  /** Compiles the model. Throws a Refusal if the core cannot check it. */
  constructor(
    private readonly model: LoweredModel,
    private readonly options: CheckOptions = {},
  ) {
    const memory = new Memory(hasRoomFor);
    try {
      this.system = new CompiledSystem(withPlainInvariants(normalise(model.specification)), memory);
    } catch (error) {
      throw error instanceof Unsupported ? refusalOf(error, model.specification) : error;
    }
    const { conditions, program } = this.system;
    const { invariants, witnesses, stepProperties, constraints, stepConstraints, reduction } = conditions;
    this.search = new BreadthFirstSearch(this.system, {
      ...{ invariants, witnesses, stepProperties, constraints, stepConstraints, reduction, memory },
      maxDepth: options.maxSteps,
      stopsPast: options.maxStates,
      onProgress: options.onProgress,
      keepsEdges: program.temporal.length > 0 && !reduction,
      forbidsDeadlock: program.forbidsDeadlock,
    });
  }

  get canReachAssertion(): boolean {
    return (this.system.program.step.body.traits & ASSERTS) !== 0;
  }

  evidence(): Evidence {
    const searched = this.searched();
    if (!searched.finished) return searched;
    const evidence = combine(searched, this.temporal(), this.postconditions());
    if (evidence.counterexample ?? evidence.fault ?? evidence.failure ?? this.options.isMutant) return evidence;
    const { initialCount, stuck } = this.search;
    if (initialCount > 0 && stuck.initial === initialCount) return combine(evidence, { gaps: [this.noFirstStep()] });
    return evidence.gaps?.length ? evidence : combine(evidence, this.audit());
  }

  graph(): Evidence & { graph?: StateGraph } {
    const evidence = this.searched();
    return evidence.finished ? { ...evidence, graph: exportGraph(this.search) } : evidence;
  }

  private searched(): Evidence {
    const { search } = this;
    const assumed = this.assumptions();
    if (assumed.fault) return assumed;
    search.advance();
    const { halt, table, skipped } = search;
    const extent = combine(assumed, { distinctStates: table.count, bounds: this.bounds() });
    if (halt) return combine(extent, this.explain(halt));
    if (skipped ?? search.outOfMemory)
      return combine(extent, { gaps: [skipped ? this.gapOf(skipped) : OUT_OF_MEMORY] });
    return combine(extent, { finished: true, hasInitialState: table.count > 0 }, remarksOn(this));
  }

  private bounds(): Bound[] {
    const { cut, halt, isConstrained } = this.search;
    const { constraints, stepConstraints, view } = this.system.program;
    const { maxSteps } = this.options;
    const bound = (name: string, value: string | number, reached: boolean): Bound => ({
      name,
      value,
      declared: true,
      reached: reached || Boolean(halt),
    });
    return [
      ...(maxSteps === undefined ? [] : [bound('--max-steps', maxSteps, cut)]),
      ...constraints.map(({ name }) => bound('CONSTRAINT', name, isConstrained)),
      ...stepConstraints.map(({ name }) => bound('ACTION_CONSTRAINT', name, isConstrained)),
      ...view.map(({ name }) => bound('VIEW', name, true)),
    ];
  }

  private assumptions(): Evidence {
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

  private postconditions(): Evidence {
    const { program, conditions } = this.system;
    const totals = { states: this.search.table.count, depth: this.search.depth };
    for (const each of program.postconditions) {
      try {
        if (conditions.holds(each, totals)) continue;
      } catch (error) {
        return this.failed({ state: BEFORE_START }, asFailure(error), each.name);
      }
      const message = 'the postcondition is false';
      return {
        counterexample: {
          reason: 'assertion-failed',
          message,
          violated: [each.name],
          location: this.placeOf(each.body),
          trace: null,
        },
      };
    }
    return {};
  }

  private temporal(): Evidence {
    const { program, conditions } = this.system;
    if (program.temporal.length === 0 || this.search.table.count === 0) return {};
    if (conditions.reduction)
      return {
        gaps: (['symmetry', 'view'] as const).flatMap((role) =>
          program[role].length > 0 ? mergedStates(role.toUpperCase()) : [],
        ),
      };
    const liveness = new Liveness(this.search);
    const doubts: Evidence[] = [];
    try {
      const fairness = program.fairness.map((each) => conditions.property(each));
      for (const [temporal, claim] of program.temporal.entries()) {
        const {
          name,
          body: { site },
        } = claim;
        const premise: Property = { op: 'and', site, parts: fairness };
        const conclusion = conditions.property(claim);
        const property: Property = fairness.length > 0 ? { op: 'implies', site: -1, premise, conclusion } : conclusion;
        const found = liveness.counterexampleTo(property);
        if (found) {
          const message = 'a behaviour violates the temporal property';
          return this.confirmed(
            { reason: 'liveness-violated', message, violated: [name] },
            found.states,
            { temporal },
            found,
          );
        }
        if (!this.options.isMutant) doubts.push(emptyTemporalClaim(this, liveness, { name, body: property }, premise));
      }
      return combine(...doubts);
    } catch (error) {
      if (error instanceof OutOfMemory) return { gaps: [OUT_OF_MEMORY] };
      return this.failed({ state: liveness.at }, asFailure(error), 'a temporal property');
    }
  }

  private explain(halt: Halt): Evidence {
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

  private failed(end: Pick<Halt, 'state' | 'next'>, failure: Failure, place: string): Evidence {
    if (failure.kind === 'too-large') return { gaps: [this.gapOf(failure)] };
    const message = `${failure.message}, in ${place}`;
    return {
      failure: { reason: 'evaluation-error', message, location: this.placeOf(failure), trace: this.traceTo(end) },
    };
  }

  /** The counterexample ends with a step to `next`, or with a step back to the place `loop`, or with neither. */
  private confirmed(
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

  private audit(): Evidence {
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
    const own = this.options.isMutant ? undefined : this.model.auditor?.(program);
    return [...(own ? [own] : []), new ReferenceAuditor(program)];
  }

  private noFirstStep(): Gap {
    const { step, locations } = this.system.program;
    return {
      reason: 'property-skipped',
      message: `no step is possible in any initial state, so nothing that ${step.name} does was checked`,
      advice: 'Look for a guard that is false from the start, or for a slip in the initial values.',
      location: locations[step.body.site] ?? undefined,
    };
  }

  private traceTo({ state, next }: Pick<Halt, 'state' | 'next'>): Trace | undefined {
    const { table } = this.search;
    const run = runOf(table, table.pathTo(state), next);
    return run.length > 0 ? traceOf(this.system, run) : undefined;
  }

  private gapOf(failure: Failure): Gap {
    return {
      reason: 'search-cut',
      message: failure.message,
      advice: this.model.adviceOnSize,
      location: this.placeOf(failure),
    };
  }

  private placeOf({ site }: { site?: number }): Gap['location'] {
    return this.system.program.locations[site ?? -1] ?? undefined;
  }
}

function mergedStates(setting: string): Gap {
  return {
    reason: 'unsound-setting',
    message: `${setting} merges states, which can hide a liveness violation`,
    advice: `Check the temporal properties in a configuration without ${setting}.`,
  };
}

function disagreement(message: string, trace: Trace | undefined): Problem {
  return {
    reason: 'engines-disagree',
    message,
    advice: 'One of the two is wrong. Try another --engine, and please report it.',
    trace,
  };
}
