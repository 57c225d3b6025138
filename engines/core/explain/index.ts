/**
 * Explains a finding in the author's own words, on the reference interpreter. An explanation only adds to a finding, so
 * its work is bounded, and any failure leaves it out.
 */
import type { Blocked, Counterexample, Why } from '../../evidence.js';
import type { Program, Term } from '../ir/program.js';
import { Interpreter, type Moment } from '../reference/interpreter.js';
import type { Plain } from '../reference/values.js';
import { whyAssertionFails } from './assertions.js';
import { whyFalse } from './conditions.js';
import { Guards } from './guards.js';
import { atTop, Inspector } from './inspector.js';

/** For each question. The fuel lasts about a third of a second, and is the same on every machine. */
const FUEL = 500_000;
const LONGEST_MS = 2000;
/** What a look through many states may burn, since it is added to the time of a PASS. */
const FUEL_FOR_STATES = 100_000;

/** The end of a counterexample: its last state, unless it fails before it has one, and the state before that. */
export interface Ending {
  last?: readonly Plain[];
  before?: readonly Plain[];
  /** The number of steps that lead to the last state. */
  depth: number;
}

export class Explainer {
  private readonly interpreter: Interpreter;
  private readonly inspector: Inspector;

  constructor(private readonly program: Program) {
    this.interpreter = new Interpreter(program);
    this.inspector = new Inspector(this.interpreter);
  }

  /** Undefined if the condition is true in the state, or of the step to `next`. */
  whyFalse(condition: Term, state: readonly Plain[], depth = 0, next?: readonly Plain[]): Why | undefined {
    const at = atTop(condition, this.momentOf(state, depth, next));
    return this.bounded(() => (this.inspector.holds(at) ? undefined : whyFalse(this.inspector, at)));
  }

  /**
   * The guards that block the action with this name or, with no name, each action that cannot be taken. An action that
   * can be taken has none. Undefined if that cannot be worked out.
   */
  blocked(state: readonly Plain[], action?: string, depth = 0): Blocked[] | undefined {
    return this.bounded(() => {
      const guards = new Guards(this.inspector);
      guards.try(this.momentOf(state, depth));
      return action === undefined ? guards.ofSteps() : guards.ofAction(action);
    });
  }

  /** For actions that never fire: the guard that each came furthest to, in as many of the states as there is fuel for. */
  neverTaken(actions: string[], states: Iterable<{ state: readonly Plain[]; depth: number }>): Blocked[] {
    const guards = new Guards(this.inspector);
    this.bounded(() => {
      for (const { state, depth } of states) {
        guards.try(this.momentOf(state, depth));
        if (FUEL - this.interpreter.fuel > FUEL_FOR_STATES) break;
      }
    });
    return this.bounded(() => actions.flatMap((action) => guards.ofAction(action).slice(0, 1))) ?? [];
  }

  /** What to add to a counterexample. It is empty where the interpreter does not find the same fault. */
  ofCounterexample(
    { reason, violated }: Pick<Counterexample, 'reason' | 'violated'>,
    { last, before, depth }: Ending,
  ): Pick<Counterexample, 'why' | 'blocked'> {
    const { init, step, invariants, stepProperties } = this.program;
    if (reason === 'deadlock') {
      const blocked = last && this.blocked(last, undefined, depth);
      return blocked?.length ? { blocked } : {};
    }
    const broken = (claims: typeof invariants): Term[] =>
      violated.flatMap((name) => claims.filter((claim) => claim.name === name).map(({ body }) => body));
    const why = this.bounded(() => {
      const [inLast, inStep] = [this.momentOf(last, depth), this.momentOf(before, depth - 1, last)];
      if (reason === 'assertion-failed') {
        const roots = last ? [...invariants, step] : [init];
        return firstOf(roots, ({ body }) => whyAssertionFails(this.inspector, atTop(body, inLast)));
      }
      const claims = [
        ...(last ? broken(invariants).map((body) => atTop(body, inLast)) : []),
        ...(before ? broken(stepProperties).map((body) => atTop(body, inStep)) : []),
      ];
      return firstOf(claims, (at) => (this.inspector.holds(at) ? undefined : whyFalse(this.inspector, at)));
    });
    return why ? { why } : {};
  }

  private momentOf(now: readonly Plain[] | undefined, depth: number, next?: readonly Plain[]): Moment {
    const { unassigned } = this.interpreter;
    return { now: now ?? unassigned, next: next ?? unassigned, depth };
  }

  private bounded<Answer>(work: () => Answer): Answer | undefined {
    Object.assign(this.interpreter, { fuel: FUEL, deadline: performance.now() + LONGEST_MS });
    try {
      return work();
    } catch {
      return undefined;
    }
  }
}

function firstOf<Item>(items: Item[], explain: (item: Item) => Why | undefined): Why | undefined {
  for (const item of items) {
    const why = explain(item);
    if (why) return why;
  }
  return undefined;
}
