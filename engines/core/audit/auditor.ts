/** A second evaluator of a model, which shares no table with the search. */
import { fail } from '../ir/failure.js';
import type { Choice, Program, Term } from '../ir/program.js';
import type { Named } from '../ir/specification.js';
import { Interpreter, NO_LOCALS } from '../reference/interpreter.js';
import { Orbits } from '../reference/orbits.js';
import { marked, swapsWithin, type Permutation } from '../reference/symmetry.js';
import { entriesOf } from '../reference/untyped-primitives.js';
import {
  listOf,
  membersOf,
  textOf,
  type Mapping,
  type Plain,
  type PlainSet,
  type Sequence,
} from '../reference/values.js';

/**
 * A state has a value for each of the program's variables. A method throws a Failure where the model fails, and one of
 * the kind `too-large` where this evaluator cannot go on.
 */
export interface Auditor {
  /** As a result names it. */
  name: string;
  /** Says which states it will be asked about, as one that pays for each question may answer them all at once. */
  expect?(states: Plain[][]): void;
  /** With no state, the initial ones. It may leave out those of steps that do not make these choices. */
  successors(from: Plain[] | undefined, choices?: Choice<Plain>[]): Iterable<Plain[]>;
  /** By its place among the program's invariants. */
  holds(invariant: number, state: Plain[], depth: number): boolean;
}

/** About a quarter of a second of work. */
const FUEL = 400_000;
const LONGEST_MS = 3000;

export class ReferenceAuditor implements Auditor {
  readonly name = 'reference-interpreter';
  readonly interpreter: Interpreter;
  private readonly unset: undefined[];
  private orbits: Orbits | undefined;

  constructor(private readonly program: Program) {
    this.interpreter = new Interpreter(program);
    this.refuel();
    this.unset = program.variables.map(() => undefined);
  }

  refuel(): void {
    Object.assign(this.interpreter, { fuel: FUEL, deadline: performance.now() + LONGEST_MS });
  }

  /** Given a step's choices, it tries only those, and has fresh fuel for them. */
  *successors(from: Plain[] | undefined, choices?: Choice<Plain>[]): Iterable<Plain[]> {
    const { interpreter, program, unset } = this;
    const action: Term = program[from ? 'step' : 'init'].body;
    if (choices) this.refuel();
    interpreter.hasLeftOut = false;
    // Choices are not followed into a sequence of steps, where a large pick may then seem to have no member.
    const assertNothingLeftOut = (): void => {
      if (choices && interpreter.hasLeftOut) fail('a pick is too large to go through', undefined, 'too-large');
    };
    try {
      for (const { next } of interpreter.ways(action, NO_LOCALS, { now: from ?? unset, next: unset, choices }))
        yield next.map((value, at) => value ?? fail(`the variable ${program.variables[at]!} gets no value`));
    } catch (error) {
      assertNothingLeftOut();
      throw error;
    }
    assertNothingLeftOut();
  }

  holds(invariant: number, state: Plain[], depth: number): boolean {
    return this.isTrue(this.program.invariants[invariant]!, state, depth);
  }

  /** Of a state or, given the next, of a step. */
  isTrue({ body }: Named<Term>, now: Plain[], depth: number, next?: Plain[]): boolean {
    return this.interpreter.holds(body, NO_LOCALS, { now, next: next ?? this.unset, depth });
  }

  /** Whether the constraints let the search take this step. `depth` is that of its target. */
  admits(from: Plain[] | undefined, to: Plain[], depth: number): boolean {
    const { constraints, stepConstraints } = this.program;
    return (
      constraints.every((each) => this.isTrue(each, to, depth)) &&
      (!from || stepConstraints.every((each) => this.isTrue(each, from, depth - 1, to)))
    );
  }

  /** The same text for states that count as one. */
  keyOf(state: Plain[]): string {
    const { interpreter, program } = this;
    const { interchangeable, symmetry } = program;
    const [view] = program.view;
    const whole = listOf(
      interchangeable
        ? state.map((value, at) => marked(value, interchangeable.layouts[at], interchangeable.sets))
        : state,
    );
    if (symmetry.length > 0) this.orbits ??= new Orbits(this.generators(), (work) => interpreter.burn(work));
    if (!view) return this.orbits?.nameOf(whole) ?? textOf(whole);
    const seenIn = (now: Plain[]): Plain => interpreter.value(view.body, NO_LOCALS, { now, next: this.unset });
    if (this.orbits?.isVast) return this.orbits.nameOf(seenIn(state));
    const least = (this.orbits?.imagesOf(whole) ?? [whole]).reduce((a, b) => (interpreter.order(a, b) <= 0 ? a : b));
    return textOf(seenIn((least as Sequence).items));
  }

  private generators(): Permutation[] {
    const { interpreter, program, unset } = this;
    if (program.interchangeable) return swapsWithin(program.interchangeable.sets);
    const functions = interpreter.value(program.symmetry[0]!.body, NO_LOCALS, { now: unset, next: unset });
    return membersOf(functions as PlainSet).map(
      (each) =>
        new Map(
          entriesOf(each as Mapping).map((entry) => entry.map((atom) => (atom as Atom).name) as [string, string]),
        ),
    );
  }
}

type Atom = Extract<Plain, { kind: 'atom' }>;
