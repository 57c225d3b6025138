/** Takes the steps from one state, and asks of each what a check asks. */
import type { Coverage, State, System } from '../system.js';
import type { Examiner, Fault } from './examiner.js';

/** One state may have millions of successors. */
const STEPS_BETWEEN_REPORTS = 4096;

/** With `next`, it lies in the step to that state. */
export type StepFault = Fault & { next?: State };

export class Stepper {
  /** The steps so far, modulo 2^32. */
  count = 0;
  /** A constraint has left out a state or a step. */
  isConstrained = false;

  constructor(
    private readonly system: System,
    private readonly examiner: Examiner,
    private readonly report: () => void,
  ) {}

  /**
   * Gives `add` each successor that the constraints allow or, with no state, each initial one. `add` must call
   * `countStep`, as a visitor between the two would slow every step. `depth` is that of `from`.
   */
  take(from: State | undefined, depth: number, add: (to: State) => boolean): StepFault | undefined {
    const { system, examiner } = this;
    let fault: StepFault | undefined;
    const visit = examiner.screensSteps ? (to: State) => !(fault = this.screen(from, to, depth, add)) : add;
    let coverage: Coverage;
    try {
      coverage = from ? system.successors(from, visit) : system.initial(visit);
    } catch (error) {
      return examiner.faultOf(error);
    }
    if (typeof coverage === 'object') examiner.skipped ??= coverage;
    return fault;
  }

  countStep(): true {
    this.count = (this.count + 1) | 0;
    if (this.count % STEPS_BETWEEN_REPORTS === 0) this.report();
    return true;
  }

  private screen(
    from: State | undefined,
    to: State,
    depth: number,
    add: (to: State) => boolean,
  ): StepFault | undefined {
    const { examiner } = this;
    const depthAfter = from ? depth + 1 : 0;
    let fault = from && examiner.faultInStep(from, to, depth);
    if (!fault) {
      if (examiner.admits(from, to, depthAfter)) return void add(to);
      this.isConstrained = true;
      this.countStep();
      fault = examiner.faultInState(to, depthAfter);
    }
    return fault && { ...fault, next: to.slice() };
  }
}
