/** Keeps the states that a sequence of actions has gone through, so that one which fails can be shown. */
import type { Value } from '../values/value.js';

type Assignment = (Value | undefined)[];

/** A state within a sequence, with the marks of the step that led to it. */
export interface Moment<Mark> {
  state: Assignment;
  marks: Mark[];
  before: Moment<Mark> | undefined;
}

export class Journal<Mark> {
  private readonly moments = new WeakMap<Assignment, Moment<Mark>>();
  private latest: Moment<Mark> | undefined;
  /** The length of the trail when the latest state was entered. */
  private base = 0;

  constructor(private readonly trail: Mark[]) {}

  /** From the first state to the one that the sequence is in, or was in when it failed. */
  get way(): Moment<Mark>[] {
    const way: Moment<Mark>[] = [];
    for (let moment = this.latest; moment; moment = moment.before) way.push(moment);
    return way.reverse();
  }

  /** Those of the step at hand. */
  get marks(): Mark[] {
    return this.trail.slice(this.base);
  }

  /** The step at hand leads to this state. */
  note(state: Assignment): void {
    this.moments.set(state, { state, marks: this.marks, before: this.latest });
  }

  /** A failure leaves the journal in the state where it happened. */
  within(state: Assignment, evaluate: () => boolean): boolean {
    const { latest, base } = this;
    const moment = this.moments.get(state);
    if (moment) [this.latest, this.base] = [moment, this.trail.length];
    const answer = evaluate();
    [this.latest, this.base] = [latest, base];
    return answer;
  }
}
