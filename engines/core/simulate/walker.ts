/** Takes one random step after another, and checks each as a search would. */
import { GaveUp } from '../emit/chooser.js';
import type { CompiledSystem } from '../emit/compiled-system.js';
import type { Choice } from '../ir/program.js';
import { Examiner, type Fault } from '../search/examiner.js';
import type { Run } from '../search/trace.js';
import type { Coverage, State } from '../system.js';
import type { Value } from '../values/value.js';
import { Loans } from './loans.js';
import { Log, type Step } from './log.js';

/** A step is first sought with little patience, and then with twice as much each time. See Chooser. */
export const PATIENCE = { least: 2 ** 10, most: 2 ** 21 };

/**
 * Why a step was not taken. A state is `stuck` only if every way was tried. It is `confined` if its steps all leave the
 * constraints. A step that is `undecided` was too large to evaluate, and one that has `failed` leaves a fault.
 */
export type Obstacle = 'stuck' | 'confined' | 'failed' | 'undecided' | GaveUp;

/** The first step is the one to the initial state. */
export interface Walk {
  steps: Step[];
  fault?: Fault;
  /** Those of one more step, if the fault is that it failed. */
  failedChoices?: Choice<Value>[];
}

export class Walker {
  readonly examiner: Examiner;
  /** That of the state that it is in. It is -1 before the initial state. */
  depth = -1;
  fault: Fault | undefined;
  /** A constraint has left out a state or a step. */
  isConstrained = false;
  /** How far its patience may grow, and the most that a step has needed. */
  patience = { limit: PATIENCE.most, needed: 0 };

  private state: State;
  private target: State;
  private hasWay = false;
  private readonly loans: Loans;
  /** The run has these steps, and then those of the log. */
  private start: Step[] = [];
  private readonly log: Log;
  private failedChoices: Walk['failedChoices'];

  constructor(readonly system: CompiledSystem) {
    const { invariants, witnesses, stepProperties, constraints, stepConstraints } = system.conditions;
    const { forbidsDeadlock } = system.program;
    this.examiner = new Examiner({
      invariants,
      witnesses,
      stepProperties,
      constraints,
      stepConstraints,
      forbidsDeadlock,
    });
    this.state = new Int32Array(system.width);
    this.target = new Int32Array(system.width);
    this.loans = new Loans(system.runtime.store, system.width);
    this.log = new Log(system.runtime.store, system.width);
  }

  /** Goes to the end of these steps. */
  startAfter(steps: Step[]): void {
    this.depth = steps.length - 1;
    this.fault = this.failedChoices = undefined;
    this.start = steps;
    this.log.length = 0;
    if (steps.length > 0) this.state.set(steps.at(-1)!.state);
  }

  /** Undefined if it took one. It takes a step that is at fault, or leads to a fault, whatever the constraints say. */
  step(): Obstacle | undefined {
    this.hasWay = false;
    let coverage: Coverage;
    try {
      coverage = this.seek(this.visit);
    } catch (error) {
      this.fault = this.examiner.faultOf(error);
      if (this.fault) this.failedChoices = this.system.chooser.choices;
      return this.fault ? 'failed' : 'undecided';
    }
    if (coverage === 'complete') return (this.hasWay as boolean) ? 'confined' : 'stuck';
    if (coverage instanceof GaveUp) return coverage;
    if (coverage !== 'stopped') return (this.examiner.faultOf(coverage), 'undecided');
    const { state } = this;
    this.state = this.target;
    this.target = state;
    this.loans.advance();
    this.log.add(this.state, this.system.chooser);
    this.depth++;
    return undefined;
  }

  /** The run so far, or its first so many states. */
  walk(most?: number): Walk {
    return { steps: [...this.start, ...this.log.steps(most)], fault: this.fault, failedChoices: this.failedChoices };
  }

  /** Whether the state is known to have no step at all. */
  isStuck(): boolean {
    try {
      return this.seek(() => false) === 'complete';
    } catch (error) {
      this.examiner.faultOf(error);
      return false;
    }
  }

  private seek(visit: (to: State) => boolean): Coverage {
    const { system, patience } = this;
    const { chooser } = system;
    for (chooser.patience = PATIENCE.least; ; chooser.patience *= 2) {
      const coverage = system.chosenSuccessors(this.depth < 0 ? undefined : this.state, visit, this.loans);
      if (typeof coverage === 'string') patience.needed = Math.max(patience.needed, chooser.patience);
      if (!(coverage instanceof GaveUp) || chooser.patience >= patience.limit) return coverage;
    }
  }

  private readonly visit = (to: State): boolean => {
    const { examiner, depth, target } = this;
    const from = depth < 0 ? undefined : this.state;
    this.hasWay = true;
    if (examiner.screensSteps && from) this.fault = examiner.faultInStep(from, to, depth);
    const isAdmitted = this.fault !== undefined || !examiner.screensSteps || examiner.admits(from, to, depth + 1);
    this.fault ??= examiner.faultInState(to, depth + 1);
    if (!isAdmitted) this.isConstrained = true;
    if (!isAdmitted && !this.fault) return true;
    for (let at = 0; at < to.length; at++) target[at] = to[at]!;
    return false;
  };
}

export function runOfWalk(system: CompiledSystem, { steps, failedChoices }: Walk): Run {
  const at = (place: number): State => steps[place]!.state;
  const choicesTo = (place: number): Choice<Value>[] => steps[place]?.choices ?? failedChoices ?? [];
  return {
    length: steps.length,
    at,
    chosen: {
      choicesTo,
      stepsTo: (place, visit) => system.chosenSteps(place === 0 ? undefined : at(place - 1), choicesTo(place), visit),
    },
  };
}
