/** Finds a shorter way to the fault that a random walk met. Its work is counted, and not timed, so a seed repeats it. */
import type { Choice } from '../ir/program.js';
import { BreadthFirstSearch } from '../search/breadth-first.js';
import type { Fault } from '../search/examiner.js';
import { runTo, type Run } from '../search/trace.js';
import type { Value } from '../values/value.js';
import type { Step } from './log.js';
import { PATIENCE, runOfWalk, type Walk, type Walker } from './walker.js';

const MOST_STEPS_REPLAYED = 200_000;
const MOST_SEARCHED = { states: 20_000, picks: 500_000 };
const STATES_BETWEEN_LOOKS = 16;

export interface FaultyRun {
  run: Run;
  fault: Fault;
}

export class Shortener {
  private stepsLeft = MOST_STEPS_REPLAYED;
  private readonly fault: Fault;

  /** The walk has a fault. */
  constructor(
    private readonly walker: Walker,
    private best: Walk,
    private readonly isOutOfTime: () => boolean,
  ) {
    this.fault = best.fault!;
    walker.patience.limit = Math.max(PATIENCE.least, walker.patience.needed);
  }

  shortest(): FaultyRun {
    this.cutLoops();
    for (let length = Infinity; this.best.steps.length < length;) {
      length = this.best.steps.length;
      for (let size = length >> 1; size > 0; size >>= 1) this.leaveOutStretches(size);
    }
    return this.searched() ?? { run: runOfWalk(this.walker.system, this.best), fault: this.best.fault! };
  }

  private cutLoops(): void {
    const { steps } = this.best;
    // The last step stays, since the fault may be its own.
    const lastVisits = new Map(steps.slice(0, -1).map(({ state }, place) => [state.join(), place]));
    const kept: Step[] = [];
    for (let place = 0; place < steps.length; place++) {
      kept.push(steps[place]!);
      place = Math.max(place, lastVisits.get(steps[place]!.state.join()) ?? place);
    }
    if (kept.length < steps.length) this.replay(1, kept.slice(1));
  }

  private leaveOutStretches(size: number): void {
    for (let start = 1; start + size <= this.best.steps.length && this.stepsLeft > 0 && !this.isOutOfTime();)
      if (!this.replay(start, this.best.steps.slice(start + size))) start += size;
  }

  /**
   * Keeps so many steps, and then makes the choices of the later ones, passing over any that can no longer be taken.
   * Each step is really taken and checked. True if that came to the same fault, and so is the new best.
   */
  private replay(kept: number, later: Step[]): boolean {
    const { walker, best } = this;
    const plans: Choice<Value>[][] = [
      ...later.map(({ choices }) => choices),
      ...(best.failedChoices ? [best.failedChoices] : []),
    ];
    walker.startAfter(best.steps.slice(0, kept));
    this.stepsLeft -= plans.length + 1;
    for (const plan of plans) if (!walker.fault) walker.system.chooser.following(plan, () => walker.step());
    if (!walker.fault && 'isDeadlock' in this.fault && walker.isStuck()) walker.fault = this.fault;
    const isBetter = walker.depth + 1 < best.steps.length && this.isTheFault(walker.fault);
    if (isBetter) this.best = walker.walk();
    return isBetter;
  }

  /** Where the fault lies near the start, or the model is small, a search finds a shortest way of all. */
  private searched(): FaultyRun | undefined {
    const { system, examiner } = this.walker;
    const { length } = this.best.steps;
    if (length === 0) return undefined;
    const search = new BreadthFirstSearch(system, {
      ...examiner.checks,
      maxDepth: length - 1,
      capacity: MOST_SEARCHED.states,
    });
    system.runtime.allowance = MOST_SEARCHED.picks;
    while (!this.isOutOfTime() && system.runtime.allowance > 0 && search.advance(STATES_BETWEEN_LOOKS));
    system.runtime.allowance = Infinity;
    const { halt, table } = search;
    // What the search left out, it could not name or confirm either.
    if (!halt || search.skipped || !this.isTheFault(halt)) return undefined;
    return { run: runTo(table, halt), fault: halt };
  }

  private isTheFault(found: Fault | undefined): boolean {
    const { fault } = this;
    if (!found) return false;
    if ('broken' in fault) return 'broken' in found && found.broken.some((each) => fault.broken.includes(each));
    if ('isDeadlock' in fault) return 'isDeadlock' in found;
    return 'failure' in found && found.failure.kind === fault.failure.kind && found.failure.site === fault.failure.site;
  }
}
