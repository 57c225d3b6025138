/** A PlusCal algorithm, the same for both of its syntaxes. Every `offset` is one in the user's file. */
import { Refusal } from '../../../evidence.js';
import { locationOf, type SourceFile } from '../../../kit/source.js';
import type { Word } from './words.js';

/** TLA+ that the translator does not parse: it only replaces names in it. */
export interface Expression {
  words: Word[];
  /** What stands for a name here, such as the argument for a macro's parameter. */
  substitutions?: ReadonlyMap<string, Expression>;
}

export interface Name {
  text: string;
  offset: number;
}

export interface Label extends Name {
  /** `:+` asks for strong fairness, and `:-` for none. */
  modifier?: '+' | '-';
}

/** `x = e` or `x \in e`. */
export interface Binding {
  name: Name;
  isChoice: boolean;
  value: Expression;
}

/** A variable may be declared without a value. */
export type Declaration = Omit<Binding, 'value'> & Partial<Binding>;

export interface Assignment {
  variable: Name;
  /** The pieces of a path such as `[i].next`. A macro's argument may supply the first ones. */
  selectors: Expression[];
  value: Expression;
}

export type Action =
  | { kind: 'assign'; assignments: Assignment[] }
  | { kind: 'if'; condition: Expression; branches: Statement[][] }
  | { kind: 'either'; branches: Statement[][] }
  | { kind: 'while'; condition: Expression; body: Statement[] }
  | { kind: 'with'; binding: Binding; body: Statement[] }
  | { kind: 'await' | 'print' | 'assert'; value: Expression }
  | { kind: 'skip' | 'return' }
  | { kind: 'goto'; target: Name }
  | Call
  | { kind: 'macro'; callee: Name; values: Expression[] };

export interface Call {
  kind: 'call';
  callee: Name;
  values: Expression[];
  /** A `return` or a `goto` that directly follows the call belongs to the call's step. */
  followedBy?: 'return' | Name;
}

export type Statement = Action & {
  offset: number;
  label?: Label;
  /** The offset of the outermost macro call that it came from. */
  expandedAt?: number;
};

export type Fairness = 'WF' | 'SF';

export interface Macro {
  name: Name;
  parameters: Name[];
  body: Statement[];
}

/** A procedure, a process, or the body of an algorithm that has no processes. */
export interface Routine {
  kind: 'procedure' | 'process' | 'main';
  name: Name;
  parameters: Declaration[];
  variables: Declaration[];
  body: Statement[];
  /** A process's identifier, or the set of them. */
  identity?: Binding;
  fairness?: Fairness;
}

export interface Algorithm {
  name: Name;
  isFair: boolean;
  variables: Declaration[];
  definitions: Expression | undefined;
  macros: Macro[];
  /** The procedures come first. */
  routines: Routine[];
}

export function blocksOf(statement: Statement): Statement[][] {
  if ('branches' in statement) return statement.branches;
  return 'body' in statement ? [statement.body] : [];
}

/** With the nested ones, in the order of the text. */
export function statementsIn(block: Statement[]): Statement[] {
  return block.flatMap((statement) => [statement, ...blocksOf(statement).flatMap(statementsIn)]);
}

export function labelsIn(block: Statement[]): Label[] {
  return statementsIn(block).flatMap(({ label }) => label ?? []);
}

export function expressionsIn({ variables, parameters, body }: Routine): Expression[] {
  const own = (statement: Statement): Expression[] => {
    if ('assignments' in statement)
      return statement.assignments.flatMap(({ selectors, value }) => [...selectors, value]);
    if ('condition' in statement) return [statement.condition];
    if ('binding' in statement) return [statement.binding.value];
    if ('values' in statement) return statement.values;
    return 'value' in statement ? [statement.value] : [];
  };
  return [...[...variables, ...parameters].flatMap(({ value }) => value ?? []), ...statementsIn(body).flatMap(own)];
}

/** Whether the step may end inside the statement, so that what follows needs a label. */
export function mayEndStep(statement: Statement): boolean {
  if (statement.kind === 'while') return false;
  return statementsIn([statement]).some(
    (each) => ['call', 'return', 'goto'].includes(each.kind) || (each !== statement && each.label),
  );
}

export function isForever(statement: Statement | undefined): boolean {
  return statement?.kind === 'while' && /^\(*TRUE\)*$/.test(statement.condition.words.map(({ text }) => text).join(''));
}

export function assertArity({ callee, values }: Pick<Call, 'callee' | 'values'>, { length }: unknown[]): void {
  if (values.length !== length)
    throw new AlgorithmError(
      callee,
      `${callee.text} takes ${length} argument${length === 1 ? '' : 's'}, not ${values.length}`,
    );
}

/** In the order in which a stack frame holds them. */
export function localsOf({ variables, parameters }: Routine): Declaration[] {
  return [...variables, ...parameters];
}

/** A mistake in the algorithm. */
export class AlgorithmError extends Error {
  readonly offset: number;
  readonly advice: string | undefined;

  constructor({ offset }: { offset: number }, message: string, advice?: string) {
    super(message);
    this.offset = offset;
    this.advice = advice;
  }

  refusal(file: SourceFile, reason: 'parse-error' | 'stale-translation'): Refusal {
    const location = locationOf(file, this.offset);
    const message = `the PlusCal algorithm cannot be translated: ${this.message} (line ${location.line})`;
    return new Refusal(reason, message, { location, ...(this.advice && { advice: this.advice }) });
  }
}
