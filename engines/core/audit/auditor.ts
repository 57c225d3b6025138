/** A second evaluator of a model, which shares no table with the search. */
import { fail } from '../ir/failure.js';
import type { Program, Term } from '../ir/program.js';
import { Interpreter, NO_LOCALS } from '../reference/interpreter.js';
import type { Plain } from '../reference/values.js';

/**
 * A state has a value for each of the program's variables. A method throws a Failure where the model fails, and one of
 * the kind `too-large` where this evaluator cannot go on.
 */
export interface Auditor {
  /** As a result names it. */
  name: string;
  /** With no state, the initial ones. */
  successors(from: Plain[] | undefined): Iterable<Plain[]>;
  /** By its place among the program's invariants. */
  holds(invariant: number, state: Plain[]): boolean;
}

/** About a second of work. */
const FUEL = 3_000_000;

export class ReferenceAuditor implements Auditor {
  readonly name = 'reference-interpreter';
  readonly interpreter: Interpreter;
  private readonly unset: undefined[];

  constructor(private readonly program: Program) {
    this.interpreter = new Interpreter(program);
    this.interpreter.fuel = FUEL;
    this.unset = program.variables.map(() => undefined);
  }

  *successors(from: Plain[] | undefined): Iterable<Plain[]> {
    const action: Term = this.program[from ? 'step' : 'init'].body;
    for (const { next } of this.interpreter.ways(action, NO_LOCALS, { now: from ?? this.unset, next: this.unset }))
      yield next.map((value, at) => value ?? fail(`the variable ${this.program.variables[at]!} gets no value`));
  }

  holds(invariant: number, state: Plain[]): boolean {
    return this.interpreter.holds(this.program.invariants[invariant]!.body, NO_LOCALS, {
      now: state,
      next: this.unset,
    });
  }
}
