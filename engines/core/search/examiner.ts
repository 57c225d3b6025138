/** What a check asks of each state and each step, however it came to them. */
import { asFailure, type Failure } from '../ir/failure.js';
import type { Predicate, State, StepPredicate } from '../system.js';

export type Condition = Predicate | StepPredicate;

/** What is wrong in a state, or in a step from it. */
export type Fault =
  { broken: Condition[] } | { isDeadlock: true } | { failure: Failure; within: Condition | undefined };

export interface Checks {
  invariants?: Predicate[];
  witnesses?: Predicate[];
  stepProperties?: StepPredicate[];
  /** A state or a step that breaks one is checked, and then left out. */
  constraints?: Predicate[];
  stepConstraints?: StepPredicate[];
  forbidsDeadlock?: boolean;
}

const NONE: never[] = [];

export class Examiner {
  /** The first thing that was too large to evaluate. The check goes on, since it may still find a counterexample. */
  skipped: Failure | undefined;
  unreachedWitnesses: Predicate[];
  /** Those that are still checked. */
  invariants: Predicate[];
  /** Whether there is anything to ask of a step, or of a state before it is taken in. */
  readonly screensSteps: boolean;

  constructor(readonly checks: Checks) {
    const { witnesses = [], stepProperties = [], constraints = [], stepConstraints = [] } = checks;
    this.invariants = checks.invariants ?? [];
    this.unreachedWitnesses = witnesses;
    this.screensSteps = stepProperties.length + constraints.length + stepConstraints.length > 0;
  }

  faultInState(state: State, depth: number): Fault | undefined {
    let broken: Predicate[] | undefined;
    let failed: Fault | undefined;
    for (const invariant of this.invariants) {
      try {
        if (!invariant.holds(state, depth)) (broken ??= []).push(invariant);
      } catch (error) {
        failed ??= this.faultOf(error, invariant);
      }
    }
    if (broken) return { broken };
    for (const witness of this.unreachedWitnesses) {
      try {
        if (witness.holds(state, depth))
          this.unreachedWitnesses = this.unreachedWitnesses.filter((each) => each !== witness);
      } catch (error) {
        failed ??= this.faultOf(error, witness);
      }
    }
    return failed;
  }

  /** `depth` is that of the step's source. */
  faultInStep(from: State, to: State, depth: number): Fault | undefined {
    for (const property of this.checks.stepProperties ?? NONE) {
      try {
        if (!property.holds(from, to, depth)) return { broken: [property] };
      } catch (error) {
        const fault = this.faultOf(error, property);
        if (fault) return fault;
      }
    }
    return undefined;
  }

  /** Whether the constraints allow this step. `depth` is that of its target. */
  admits(from: State | undefined, to: State, depth: number): boolean {
    const { constraints = NONE, stepConstraints = NONE } = this.checks;
    return (
      constraints.every(({ holds }) => holds(to, depth)) &&
      (!from || stepConstraints.every(({ holds }) => holds(from, to, depth - 1)))
    );
  }

  /** What is only too large to evaluate is no fault. */
  faultOf(error: unknown, within?: Condition): Fault | undefined {
    const failure = asFailure(error);
    if (failure.kind !== 'too-large') return { failure, within };
    this.skipped ??= failure;
    return undefined;
  }
}
