/** Tries every way to take a step, as the interpreter does, and tells of each that comes to a halt. */
import type { Why } from '../../evidence.js';
import { asFailure, type Failure } from '../ir/failure.js';
import { ASSIGNS, type Term, type TermOf } from '../ir/program.js';
import type { Moment } from '../reference/interpreter.js';
import { described, whyEmpty, whyFalse } from './conditions.js';
import type { Inspector, Placed } from './inspector.js';

/** How far one way has come. */
export interface Way {
  moment: Moment;
  /** The actions that it has entered, outermost first. */
  actions: readonly TermOf<'action'>[];
  /** How many guards and assignments lie behind it. */
  progress: number;
}

export interface Halt {
  way: Way;
  /** The guard, or the empty set to pick from. */
  at: Placed;
  /** What the way would have come to next. */
  ahead: readonly Term[];
  /** The way goes on by another branch of a conditional, so only what lies ahead is blocked. */
  isDetour: boolean;
  why: () => Why | undefined;
}

export interface Observer {
  onHalt: (halt: Halt) => void;
  /** Whether a branch of a choice is worth trying. It comes first in `ahead`. */
  wants: (way: Way, ahead: readonly Term[]) => boolean;
  /** The branch could not be tried to its end. Unless this throws, the next one is tried. */
  onFailure: (failure: Failure, way: Way, ahead: readonly Term[]) => void;
}

export class Attempts {
  /** The term that was evaluated last, which is the one to look into after a failure. */
  latest: Placed | undefined;

  constructor(
    private readonly inspector: Inspector,
    private readonly observer: Observer,
  ) {}

  *ways(given: Placed, way: Way, ahead: readonly Term[] = []): Generator<Way, void> {
    const { inspector } = this;
    const at = (this.latest = { ...given, moment: way.moment });
    const { term } = at;
    const part = (each: Term): Placed => ({ ...at, term: each });

    if (term.kind === 'and') return yield* this.inTurn(term.parts.map(part), way, ahead);
    if (!(term.traits & ASSIGNS)) return yield* this.whole(at, way, ahead);

    if (term.kind === 'or') {
      for (const each of term.parts) yield* this.branch(part(each), way, ahead);
    } else if (term.kind === 'if' || term.kind === 'implies') {
      const [test, whenTrue, whenFalse] =
        term.kind === 'if' ? [term.condition, term.whenTrue, term.whenFalse] : [term.premise, term.conclusion];
      const condition = part(test);
      const isMet = inspector.holds(condition);
      const [taken, other] = isMet ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
      const why = (): Why | undefined =>
        isMet ? described(inspector, condition, true) : whyFalse(inspector, condition);
      // A branch that is just `false` makes the condition a guard.
      const isDetour = taken?.kind !== 'literal' || taken.value !== false;
      if (other)
        this.observer.onHalt({ way, at: condition, ahead: isDetour ? [other] : [other, ...ahead], isDetour, why });
      if (isDetour) yield* taken ? this.ways(part(taken), { ...way, progress: way.progress + 1 }, ahead) : [way];
    } else if (term.kind === 'binder') {
      const instances = [...inspector.instances(at)];
      if (term.binder === 'forall') return yield* this.inTurn(instances, way, ahead);
      if (instances.length === 0) this.haltAtEmpty(part(term.set), way, [term.body, ...ahead]);
      for (const each of instances) yield* this.ways(each, way, ahead);
    } else if (term.kind === 'action') {
      const body = term.namesStep ? inspector.withParameters(part(term.body), term.params) : part(term.body);
      yield* this.ways(body, { ...way, actions: [...way.actions, term] }, ahead);
    } else {
      const inner = inspector.opened(at);
      yield* inner ? this.ways(inner, way, ahead) : this.whole(at, way, ahead);
    }
  }

  private *branch(at: Placed, way: Way, ahead: readonly Term[]): Generator<Way, void> {
    if (!this.observer.wants(way, [at.term, ...ahead])) return;
    try {
      yield* this.ways(at, way, ahead);
    } catch (error) {
      this.observer.onFailure(asFailure(error), way, [at.term, ...ahead]);
    }
  }

  /** A guard, an assignment, or an action that is left to the interpreter. */
  private *whole(at: Placed, way: Way, ahead: readonly Term[]): Generator<Way, void> {
    const { inspector } = this;
    const { term, locals, moment } = at;
    const moments = [...inspector.interpreter.ways(term, locals, moment)];
    for (const each of moments) yield { ...way, moment: each, progress: way.progress + 1 };
    if (moments.length > 0) return;
    if (term.kind === 'assign' && moment.next[term.variable] === undefined) {
      this.haltAtEmpty({ ...at, term: term.value }, way, ahead);
      return;
    }
    const isCondition = term.kind === 'assign' || !(term.traits & ASSIGNS);
    const why = (): Why | undefined => (isCondition ? whyFalse(inspector, at) : inspector.quoted(at, 'false'));
    this.observer.onHalt({ way, at, ahead, isDetour: false, why });
  }

  private haltAtEmpty(set: Placed, way: Way, ahead: readonly Term[]): void {
    this.observer.onHalt({ way, at: set, ahead, isDetour: false, why: () => whyEmpty(this.inspector, set) });
  }

  private *inTurn([first, ...rest]: Placed[], way: Way, ahead: readonly Term[]): Generator<Way, void> {
    if (!first) return yield* [way];
    const later = [...rest.map(({ term }) => term), ...ahead];
    for (const each of this.ways(first, way, later)) yield* this.inTurn(rest, each, ahead);
  }
}
