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
import { failingAction, traceOf } from '../../core/search/trace.js';
import {
  combine,
  type Counterexample,
  type Evidence,
  type Gap,
  type Problem,
  type StateGraph,
  type Trace,
} from '../../evidence.js';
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
    const { invariants, witnesses, temporal } = this.system;
    const { maxSteps: maxDepth, maxStates: stopsPast, onProgress } = options;
    const keepsEdges = temporal.length > 0;
    this.search = new BreadthFirstSearch(this.system, {
      invariants,
      witnesses,
      maxDepth,
      stopsPast,
      keepsEdges,
      memory,
      onProgress,
    });
  }

  get canReachAssertion(): boolean {
    return (this.system.program.step.body.traits & ASSERTS) !== 0;
  }

  evidence(): Evidence {
    const searched = this.searched();
    if (!searched.finished) return searched;
    const evidence = combine(searched, this.temporal());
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
    const { maxSteps } = this.options;
    search.advance();
    const { halt, table, cut, skipped } = search;
    const reached = cut || Boolean(halt);
    const extent: Evidence = {
      distinctStates: table.count,
      bounds: maxSteps === undefined ? [] : [{ name: '--max-steps', value: maxSteps, declared: true, reached }],
    };
    if (halt) return combine(extent, this.explain(halt));
    if (skipped ?? search.outOfMemory)
      return combine(extent, { gaps: [skipped ? this.gapOf(skipped) : OUT_OF_MEMORY] });
    return combine(extent, { finished: true, hasInitialState: table.count > 0 }, remarksOn(this));
  }

  private temporal(): Evidence {
    if (this.system.temporal.length === 0 || this.search.table.count === 0) return {};
    const liveness = new Liveness(this.search);
    const doubts: Evidence[] = [];
    try {
      for (const [temporal, { name, body }] of this.system.temporal.entries()) {
        const property = body();
        const found = liveness.counterexampleTo(property);
        if (found) {
          const message = 'a behaviour violates the temporal property';
          return this.confirmed({ reason: 'liveness-violated', message, violated: [name] }, found.states, found.loop, {
            temporal,
          });
        }
        if (!this.options.isMutant) doubts.push(emptyTemporalClaim(this, liveness, { name, body: property }));
      }
      return combine(...doubts);
    } catch (error) {
      if (error instanceof OutOfMemory) return { gaps: [OUT_OF_MEMORY] };
      const failure = asFailure(error);
      if (failure.kind === 'too-large') return { gaps: [this.gapOf(failure)] };
      return this.failed(liveness.at, failure, 'a temporal property');
    }
  }

  private explain(halt: Halt): Evidence {
    const { system, search } = this;
    const path = search.table.pathTo(halt.state);
    if ('broken' in halt) {
      const violated = halt.broken.map(({ name }) => name);
      const broken = halt.broken.map((each) => system.invariants.indexOf(each));
      return this.confirmed(
        { reason: 'invariant-violated', message: 'the invariant is violated', violated },
        path,
        null,
        { broken },
      );
    }
    const { state, failure, within } = halt;
    const { init, step } = system.program;
    const place =
      within?.name ??
      (state === BEFORE_START ? init.name : (failingAction(system, search.table.state(state)) ?? step.name));
    const invariant = within && system.invariants.indexOf(within);
    if (failure.kind !== 'assertion' || invariant === -1) return this.failed(state, failure, place);
    const message = `${failure.message} in ${place}`;
    const found = { reason: 'assertion-failed' as const, message, violated: [], location: this.placeOf(failure) };
    return this.confirmed(found, path, null, { assertion: { invariant } });
  }

  private failed(state: number, failure: Failure, place: string): Evidence {
    const message = `${failure.message}, in ${place}`;
    return {
      failure: { reason: 'evaluation-error', message, location: this.placeOf(failure), trace: this.traceTo(state) },
    };
  }

  private confirmed(
    found: Omit<Counterexample, 'trace'>,
    states: number[],
    loop: number | null,
    atEnd: Omit<Finding, 'path' | 'steps'>,
  ): Evidence {
    const trace = states.length > 0 ? traceOf(this.search, states, loop) : null;
    const path = loop === null || loop === states.length - 1 ? states : [...states, states[loop]!];
    // Of a very long trace, the steps that are shown.
    const steps = Array.from({ length: path.length - (trace?.omitted?.count ?? 0) }, (_, place) =>
      numberAt(place, trace?.omitted),
    );
    const objection = objectionToCounterexample(this, this.auditors(), { path, steps, ...atEnd });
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
        this.traceTo(outcome.state),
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

  private traceTo(state: number): Trace | undefined {
    return state === BEFORE_START ? undefined : traceOf(this.search, this.search.table.pathTo(state));
  }

  private gapOf(failure: Failure): Gap {
    return {
      reason: 'search-cut',
      message: failure.message,
      advice: this.model.adviceOnSize,
      location: this.placeOf(failure),
    };
  }

  private placeOf({ site }: Failure): Gap['location'] {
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
