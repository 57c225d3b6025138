/** Checks a model of any language: its assumptions, its states, its behaviours and its postconditions, in that order. */
import { CompiledSystem } from '../../core/emit/compiled-system.js';
import type { LoweredModel } from '../../core/front-end.js';
import { withPlainInvariants } from '../../core/ir/claims.js';
import { asFailure, Unsupported } from '../../core/ir/failure.js';
import { normalise } from '../../core/ir/normalise.js';
import { ASSERTS, type Program } from '../../core/ir/program.js';
import { refusalOf } from '../../core/ir/refusal.js';
import { Memory, OutOfMemory } from '../../core/memory.js';
import { Crew, type Pace } from '../../core/parallel/crew.js';
import { leavesAhead, StepsAhead } from '../../core/parallel/lookaheads.js';
import type { Property } from '../../core/property.js';
import { BreadthFirstSearch } from '../../core/search/breadth-first.js';
import { exportGraph } from '../../core/search/export-graph.js';
import { Liveness } from '../../core/search/liveness.js';
import { runOf, runTo } from '../../core/search/trace.js';
import { withInterchangeable } from '../../core/symmetry/interchangeable.js';
import { combine, type Bound, type Evidence, type Gap, type StateGraph } from '../../evidence.js';
import { LONGEST_GRAPH, tooWide } from '../../kit/graph-size.js';
import { isLongerThan } from '../../kit/json.js';
import { DEADLOCK_FREE } from '../../kit/deadlock.js';
import { MORE_HEAP, outOfMemory } from '../../kit/endings.js';
import { ceilingFor, roomWithin } from '../../kit/memory.js';
import { SYMMETRY_FLAG } from '../../kit/symmetry.js';
import { Findings } from './findings.js';
import { Monitor, type OnProgress } from './monitor.js';
import { whyNeverFired } from './never-fired.js';
import { emptyTemporalClaim, noFirstStep, remarksOn } from './remarks.js';
import { StepCounter } from './step-counter.js';

export const OUT_OF_MEMORY = outOfMemory(MORE_HEAP);

/** A graph's size is judged from so many of its states, since to write them all out may take more memory than there is. */
const STATES_WEIGHED = 100;

export interface CheckOptions {
  maxSteps?: number;
  /** A size such as `8g`, for all that the search takes. */
  heap?: string;
  /** For a graph: the search stops once it has more states than this. */
  maxStates?: number;
  /** Only a counterexample matters, so there is no audit and no look for an empty PASS. */
  isMutant?: boolean;
  wantsProfile?: boolean;
  /** The most threads that the search may use just now. Without it, there is one. */
  threads?: () => number;
  pace?: Pace;
  onProgress?: OnProgress;
}

export class ModelCheck {
  readonly system: CompiledSystem;
  readonly search: BreadthFirstSearch;
  private readonly crew: Crew;
  private readonly findings: Findings;
  private readonly counter: StepCounter | undefined;
  private readonly monitor: Monitor;
  private audited: Evidence | undefined;

  /** Compiles the model. Throws a Refusal if the core cannot check it. */
  constructor(
    model: LoweredModel,
    private readonly options: CheckOptions = {},
  ) {
    const memory = new Memory(roomWithin(options.heap));
    const credit = options.wantsProfile && !options.isMutant ? { action: -1 } : undefined;
    this.system = compiled(model, memory, credit, (program) =>
      // A graph has every state. A mutant may tell members apart, and is to be judged all the same.
      options.maxStates === undefined
        ? withInterchangeable(program, options.isMutant ? 'anything' : model.symmetryYieldsTo)
        : { ...program, symmetry: [] },
    );
    const { conditions, program } = this.system;
    const { invariants, witnesses, stepProperties, constraints, stepConstraints, reduction } = conditions;
    this.counter = credit && new StepCounter(this.system, credit);
    // A profile counts each step as it is taken, which only the main thread can do.
    const threads = (credit ? undefined : options.threads) ?? (() => 1);
    this.crew = new Crew(this.system, memory, { threads, ceiling: ceilingFor(options.heap), pace: options.pace });
    this.search = new BreadthFirstSearch(this.counter ?? this.system, {
      ...{ invariants, witnesses, stepProperties, constraints, stepConstraints, reduction, memory },
      lookahead: (search) => new StepsAhead(this.crew, search),
      maxDepth: options.maxSteps,
      stopsPast: options.maxStates,
      onProgress: () => this.monitor.searching(),
      keepsEdges: program.temporal.length > 0 && !reduction,
      forbidsDeadlock: program.forbidsDeadlock,
    });
    this.monitor = new Monitor(this.system, this.search, this.counter, options.onProgress);
    this.findings = new Findings(this.system, options.isMutant ? { ...model, auditor: undefined } : model);
  }

  get canReachAssertion(): boolean {
    return (this.system.program.step.body.traits & ASSERTS) !== 0;
  }

  evidence(): Evidence {
    return this.system.program.temporal.length > 0 ? this.crew.holding(() => this.checked()) : this.checked();
  }

  private checked(): Evidence {
    const searched = this.searched();
    if (!searched.finished) return searched;
    const safe = combine(searched, this.settled(searched));
    if (safe.fault) return safe;
    if (this.system.program.temporal.length > 0) this.monitor.begin('loops', safe);
    const evidence = combine(safe, this.temporal(), this.postconditions());
    if (evidence.counterexample ?? evidence.fault ?? evidence.failure ?? this.options.isMutant) return evidence;
    const doubted = combine(evidence, noFirstStep(this));
    if (doubted.gaps?.length) return combine(doubted, whyNeverFired(this, doubted));
    this.monitor.begin('audit', doubted);
    const audited = combine(doubted, this.auditOfStates());
    return audited.fault
      ? audited
      : combine(audited, this.findings.auditOfBehaviours(this.search), whyNeverFired(this, doubted));
  }

  graph(): Evidence & { graph?: StateGraph } {
    const evidence = this.searched();
    if (!evidence.finished) return evidence;
    const { table, system } = this.search;
    const stride = Math.ceil(table.count / STATES_WEIGHED);
    const sample = Array.from({ length: Math.ceil(table.count / stride) }, (_, at) =>
      system.show(table.state(at * stride)),
    );
    return isLongerThan(LONGEST_GRAPH / stride, sample)
      ? combine(evidence, { gaps: [tooWide(table.count)] })
      : { ...evidence, graph: exportGraph(this.search) };
  }

  private searched(): Evidence {
    const { search, counter, monitor } = this;
    const assumed = this.findings.assumptions();
    if (assumed.fault) return assumed;
    if (counter) counter.during(search.table, () => search.advance());
    else search.advance();
    const { halt, table, skipped } = search;
    if (halt ?? search.outOfMemory) search.memory.liftLimit();
    const extent = combine(assumed, { distinctStates: table.count, bounds: this.bounds(), profile: monitor.profile() });
    if (halt) return combine(extent, this.findings.explain(halt, runTo(table, halt), search.isConstrained));
    if (search.outOfMemory) return combine(extent, monitor.unfinished(), { gaps: [OUT_OF_MEMORY] });
    if (skipped) return combine(extent, { gaps: [this.findings.gapOf(skipped)] });
    return combine(extent, { finished: true, hasInitialState: table.count > 0 }, remarksOn(this));
  }

  /** What the search of the states has proved, where more is to come. It takes all that a PASS of those alone would. */
  private settled(searched: Evidence): Evidence {
    const { invariants, stepProperties, temporal, postconditions, forbidsDeadlock } = this.system.program;
    // One property of TLA+ may have parts of several kinds.
    const open = new Set([...temporal, ...postconditions].map(({ name }) => name));
    const checked = [...invariants, ...stepProperties, ...(forbidsDeadlock ? [{ name: DEADLOCK_FREE }] : [])];
    const names = new Set(checked.map(({ name }) => name).filter((name) => !open.has(name)));
    if (this.options.isMutant === true || open.size === 0 || names.size === 0) return {};
    if (!searched.hasInitialState || noFirstStep(this).gaps) return {};
    this.monitor.begin('audit', searched);
    const { fault } = this.auditOfStates();
    return fault ? { fault } : { properties: [...names].map((name) => ({ name, holds: true })) };
  }

  private auditOfStates(): Evidence {
    return (this.audited ??= this.findings.auditOfStates(this.search));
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

  private postconditions(): Evidence {
    const { program, conditions } = this.system;
    const totals = { states: this.search.table.count, depth: this.search.depth };
    for (const each of program.postconditions) {
      try {
        if (conditions.holds(each, totals)) continue;
      } catch (error) {
        return this.findings.failed(runOf(this.search.table, []), asFailure(error), each.name);
      }
      const message = 'the postcondition is false';
      return {
        counterexample: {
          reason: 'assertion-failed',
          message,
          violated: [each.name],
          location: this.findings.placeOf(each.body),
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
          program[role].length > 0 ? mergedStates(program.interchangeable ? SYMMETRY_FLAG : role.toUpperCase()) : [],
        ),
      };
    const liveness = new Liveness(this.search, leavesAhead(this.crew));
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
          return this.findings.confirmed(
            { reason: 'liveness-violated', message, violated: [name] },
            runOf(this.search.table, found.states),
            { temporal },
            found.loop,
          );
        }
        if (!this.options.isMutant) doubts.push(emptyTemporalClaim(this, liveness, { name, body: property }, premise));
      }
      return combine(...doubts);
    } catch (error) {
      if (error instanceof OutOfMemory) return { gaps: [OUT_OF_MEMORY], extent: { phase: 'loops' } };
      return this.findings.failed(
        runTo(this.search.table, { state: liveness.at }),
        asFailure(error),
        'a temporal property',
      );
    }
  }
}

/** Throws a Refusal if the core cannot check the model. */
export function compiled(
  { specification }: LoweredModel,
  memory: Memory,
  credit?: CompiledSystem['credit'],
  rewritten = (program: Program): Program => program,
): CompiledSystem {
  try {
    return new CompiledSystem(rewritten(withPlainInvariants(normalise(specification))), memory, credit);
  } catch (error) {
    throw error instanceof Unsupported ? refusalOf(error, specification) : error;
  }
}

function mergedStates(setting: string): Gap {
  return {
    reason: 'unsound-setting',
    message: `${setting} merges states, which can hide a liveness violation`,
    advice: `Check the temporal properties in a ${setting === SYMMETRY_FLAG ? 'run' : 'configuration'} without ${setting}.`,
  };
}
