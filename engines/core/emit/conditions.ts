/**
 * Compiles all that a check asks of states and steps. It has a runtime of its own, so a search can ask in the middle of
 * enumerating a state's successors.
 */
import { implicationsIn } from '../ir/claims.js';
import { Unsupported } from '../ir/failure.js';
import { READS_DEPTH, READS_TOTALS, type Program, type Term } from '../ir/program.js';
import { FURTHER_ROOTS, type Named } from '../ir/specification.js';

import type { Leaf, Origin, Property, Way } from '../property.js';
import { Symmetry } from '../symmetry/symmetry.js';
import type { Predicate, Reduction, State, StepPredicate } from '../system.js';
import type { Compound, Value } from '../values/value.js';
import type { Emitter } from './emitter.js';
import { writeProperty, type Leaves } from './formulas.js';

import type { Runtime } from './runtime.js';

type Compiled = (leaves?: Leaves) => unknown;

export class Conditions {
  readonly invariants: Predicate[];
  readonly witnesses: Predicate[];
  readonly constraints: Predicate[];
  readonly stepProperties: StepPredicate[];
  readonly stepConstraints: StepPredicate[];
  readonly reduction: Reduction | undefined;

  private readonly program: Program;
  private readonly runtime: Runtime;
  private readonly compiled: Map<Term, Compiled>;
  private readonly premises: Emitter['premises'];
  /** By origin. */
  private readonly leaves: Leaf[][] = [];

  constructor(emitter: Emitter) {
    const { program, script, runtime, premises } = emitter;
    [this.program, this.runtime, this.premises] = [program, runtime, premises];
    for (const { body } of program.invariants)
      for (const term of implicationsIn(program, body)) premises.set(term, { met: false });
    assertSearchIsNotRead(program);

    const roots = (['invariants', 'witnesses', 'temporal', ...FURTHER_ROOTS] as const).flatMap((role) => {
      const write = (body: Term): string => {
        if (role === 'temporal' || role === 'fairness') return writeProperty(emitter, body, new Map());
        return emitter[role === 'view' || role === 'symmetry' ? 'value' : 'truth'](body, new Map());
      };
      return program[role].map(({ body }) => ({ body, code: script.arrow(['leaves'], () => write(body)) }));
    });
    const functions = script.run(`[${roots.map(({ code }) => code).join()}]`) as Compiled[];
    this.compiled = new Map(roots.map(({ body }, at) => [body, functions[at]!]));

    const predicate = ({ name, body }: Named<Term>): Predicate => ({
      name,
      holds: this.inState(this.compiled.get(body)! as () => boolean),
    });
    const stepPredicate = ({ name, body }: Named<Term>): StepPredicate => ({
      name,
      holds: this.inStep(this.compiled.get(body)! as () => boolean),
    });
    this.invariants = program.invariants.map(predicate);
    this.witnesses = program.witnesses.map(predicate);
    this.constraints = program.constraints.map(predicate);
    this.stepProperties = program.stepProperties.map(stepPredicate);
    this.stepConstraints = program.stepConstraints.map(stepPredicate);
    this.reduction = program.symmetry.length + program.view.length > 0 ? this.reductionOf(program) : undefined;
  }

  /** Of an assumption or a postcondition. */
  holds({ body }: Named<Term>, totals = this.runtime.totals): boolean {
    this.runtime.enter(undefined);
    this.runtime.totals = totals;
    return this.compiled.get(body)!() === true;
  }

  /** Of a temporal property or the model's fairness. It evaluates the sets that the formula quantifies over. */
  property({ body }: Named<Term>): Property {
    const { runtime } = this;
    const { next, store } = runtime;
    const leadsTo: Way = (rows, start = 0) => {
      for (let at = 0; at < runtime.now.length; at++) {
        const value = next[at];
        if (value !== undefined && store.codeOf(value) !== rows[start + at]) return false;
      }
      return true;
    };
    const formula = this.formulas().findIndex((each) => each.body === body);
    const made: Leaf[] = [];
    const origin = (): Origin => [formula, made.length];
    const kept = (leaf: Leaf): Leaf => (made.push(leaf), leaf);
    const leaves: Leaves = {
      state: (holds) => kept({ op: 'state', origin: origin(), holds: this.inState(holds) }),
      step: (holds) => kept({ op: 'step', origin: origin(), holds: this.inStep(holds) }),
      fair: (facts, action, taken) =>
        kept({
          op: 'fair',
          origin: origin(),
          ...facts,
          isTaken: taken && this.inStep(taken),
          ways: (from, visit) => runtime.enumerate(action, from, () => (visit(leadsTo), false)),
        }),
    };
    const property = this.compiled.get(body)!(leaves) as Property;
    this.leaves[formula] = made;
    return property;
  }

  /** The same leaf as has this origin in another thread. */
  leafAt([formula, leaf]: Origin): Leaf {
    if (!this.leaves[formula]) this.property(this.formulas()[formula]!);
    return this.leaves[formula]![leaf]!;
  }

  get premisesMet(): number {
    return [...this.premises.values()].filter(({ met }) => met).length;
  }

  /** The implications whose premise has not been true in any state so far. */
  unmetImplications(): { name: string; site: number }[] {
    return this.program.invariants.flatMap(({ name, body }) => {
      const terms = implicationsIn(this.program, body);
      const met = new Set(terms.filter((term) => this.premises.get(term)!.met).map(({ site }) => site));
      return terms.flatMap(({ site }) => (met.has(site) ? [] : { name, site }));
    });
  }

  private formulas(): Named<Term>[] {
    return [...this.program.fairness, ...this.program.temporal];
  }

  private inState<T>(evaluate: () => T): (state: State, depth?: number) => T {
    return (state, depth) => {
      this.runtime.enter(state, depth);
      return evaluate();
    };
  }

  private inStep(holds: () => boolean): (from: State, to: State, depth?: number) => boolean {
    const { next, store } = this.runtime;
    return (from, to, depth) => {
      this.runtime.enter(from, depth);
      for (let at = 0; at < to.length; at++) next[at] = store.decode(to[at]!);
      return holds();
    };
  }

  private reductionOf({ symmetry: [permutations], interchangeable, view: [view], variables }: Program): Reduction {
    const { store } = this.runtime;
    let made: Symmetry | undefined;
    // The permutations are evaluated within the search, which knows what to do if they have no value.
    const symmetry = (): Symmetry =>
      (made ??= interchangeable
        ? Symmetry.ofSets(store, interchangeable)
        : Symmetry.ofAtoms(store, this.compiled.get(permutations!.body)!() as Compound, variables.length));
    if (!view) return { width: variables.length, keyOf: (state) => symmetry().representative(state) };
    const [key, viewOf] = [new Int32Array(1), this.inState(this.compiled.get(view.body)! as () => Value)];
    const codeOf = (state: State): number =>
      permutations ? symmetry().viewed(state, viewOf) : store.codeOf(viewOf(state));
    return { width: 1, keyOf: (state) => key.fill(codeOf(state)) };
  }
}

/** What a model does must not depend on how far its search has got. */
function assertSearchIsNotRead(program: Program): void {
  const {
    init,
    step,
    temporal,
    fairness,
    view,
    invariants,
    constraints,
    stepConstraints,
    stepProperties,
    assumptions,
  } = program;
  const [aboutDepth] = [init, step, ...temporal, ...fairness, ...view].filter(
    ({ body }) => body.traits & (READS_DEPTH | READS_TOTALS),
  );
  const [aboutTotals] = [...invariants, ...constraints, ...stepConstraints, ...stepProperties, ...assumptions].filter(
    ({ body }) => body.traits & READS_TOTALS,
  );
  const found = aboutDepth ?? aboutTotals;
  if (found) throw new Unsupported(`${found.name}, which asks how far the search has got`, found.body.site);
}
