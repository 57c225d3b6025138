/**
 * Explains a finding in the author's own words, on the reference interpreter. An explanation only adds to a finding, so
 * its work is bounded, and any failure leaves it out.
 */
import type { Blocked, Counterexample, Why } from '../../evidence.js';
import { ASSERTS, READS_DEPTH, type Program, type Term } from '../ir/program.js';
import { Interpreter, type Moment } from '../reference/interpreter.js';
import type { Plain } from '../reference/values.js';
import { whyAssertionFails } from './assertions.js';
import { whyFalse } from './conditions.js';
import { Guards } from './guards.js';
import { atTop, Inspector } from './inspector.js';

/** For each question. The fuel lasts about a third of a second, and is the same on every machine. */
const FUEL = 500_000;
/** A last resort, which leaves the fuel to decide even on a busy machine. */
const LONGEST_MS = 2500;
/** What a look through many states may burn, since it is added to the time of a PASS. */
const FUEL_FOR_STATES = 100_000;
const FUEL_PER_VARIABLE = 4;

/** The end of a counterexample: its last state, unless it fails before it has one, and the state before that. */
export interface Ending {
  last?: readonly Plain[];
  before?: readonly Plain[];
  /** The number of steps that lead to the last state. */
  depth: number;
}

export class Explainer {
  private readonly inspector: Inspector;

  constructor(
    private readonly program: Program,
    private readonly interpreter = new Interpreter(program),
  ) {
    this.inspector = new Inspector(this.interpreter);
  }

  /** No one state or step decides a temporal property. */
  static takes({ reason }: Pick<Counterexample, 'reason'>): boolean {
    return /^(invariant-violated|transition-violated|assertion-failed|deadlock)$/.test(reason);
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
      const guards = new Guards(this.inspector, action === undefined ? undefined : [action]);
      guards.try(this.momentOf(state, depth));
      return action === undefined ? guards.ofSteps() : guards.ofAction(action);
    });
  }

  /** For actions that never fire: the guard that each came furthest to, in as many of the states as there is fuel for. */
  neverTaken(actions: string[], states: Iterable<{ state: readonly Plain[]; depth: () => number }>): Blocked[] {
    const guards = new Guards(this.inspector, actions);
    const readsDepth = this.program.step.body.traits & READS_DEPTH;
    this.bounded(() => {
      for (const { state, depth } of states) {
        this.interpreter.burn(FUEL_PER_VARIABLE * state.length);
        guards.try(this.momentOf(state, readsDepth ? depth() : 0));
        if (FUEL - this.interpreter.fuel > FUEL_FOR_STATES) break;
      }
    });
    return this.bounded(() => actions.flatMap((action) => guards.furthestOf(action))) ?? [];
  }

  /** What to add to a counterexample. It is empty where the interpreter does not find the same fault. */
  ofCounterexample(
    { reason, violated }: Pick<Counterexample, 'reason' | 'violated'>,
    { last, before, depth }: Ending,
  ): Pick<Counterexample, 'why' | 'blocked'> {
    if (!Explainer.takes({ reason })) return {};
    if (reason === 'deadlock') {
      const blocked = last && this.blocked(last, undefined, depth);
      return blocked?.length ? { blocked } : {};
    }
    const { init, step, invariants, stepProperties } = this.program;
    const [inLast, inStep] = [this.momentOf(last, depth), this.momentOf(before, depth - 1, last)];
    const claims = [
      ...(last ? invariants : []).map(({ name, body }) => ({ name, at: atTop(body, inLast) })),
      ...(before ? stepProperties : []).map(({ name, body }) => ({ name, at: atTop(body, inStep) })),
    ];
    const why = this.bounded(() => {
      if (reason === 'assertion-failed') {
        const roots = [...claims.map(({ at }) => at), atTop((last ? step : init).body, inLast)];
        return firstOf(roots, (at) => (at.term.traits & ASSERTS ? whyAssertionFails(this.inspector, at) : undefined));
      }
      // A checker does not always say which property is broken.
      const broken =
        violated.length > 0 ? violated.flatMap((name) => claims.filter((claim) => claim.name === name)) : claims;
      return firstOf(broken, ({ name, at }) => {
        const found = this.inspector.holds(at) ? undefined : whyFalse(this.inspector, at);
        return found && { property: name, ...found };
      });
    });
    return why ? { why } : {};
  }

  private momentOf(now: readonly Plain[] | undefined, depth: number, next?: readonly Plain[]): Moment {
    const { unassigned } = this.interpreter;
    return { now: now ?? unassigned, next: next ?? unassigned, depth };
  }

  private bounded<Answer>(work: () => Answer): Answer | undefined {
    // A caller that wants no explanations leaves out the texts.
    if (!this.program.sources?.length) return undefined;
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
