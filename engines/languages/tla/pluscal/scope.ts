/** Spells the algorithm's expressions and variables as the translation needs them at one place. */
import type { SourceFile } from '../../../kit/source.js';
import type { Algorithm, Binding, Declaration, Expression, Name, Routine } from './ast.js';
import { from, type Layout } from './layout.js';
import type { Names, Variable } from './names.js';
import type { Options } from './options.js';
import { isReference } from './words.js';

/** The value of a variable that is declared without one. */
export const DEFAULT_VALUE = 'defaultInitValue';

/** An algorithm that has its macros expanded and all its labels, with what was decided about it. */
export interface Translator {
  file: SourceFile;
  options: Options;
  algorithm: Algorithm;
  names: Names;
  /** All of the translation's, with `pc` and `stack` if it has them. */
  variables: string[];
}

export interface Scope {
  names: Names;
  routine: Routine | undefined;
  /** The process that takes the step. Undefined in an algorithm without processes. */
  self: Layout | undefined;
  /** What stands for the word `self`, if it is not bound. */
  ownIdentifier?: Layout;
  options: Options;
  /** The variables that the step has set so far, which are read in the next state. */
  changed: ReadonlySet<string>;
}

export function scopeOf(routine: Routine | undefined, { algorithm, names, options }: Translator): Scope {
  const scope = { names, routine, options, changed: new Set<string>() };
  if (algorithm.routines.some(({ kind }) => kind === 'main')) return { ...scope, self: undefined };
  if (routine?.identity?.isChoice !== false) return { ...scope, self: 'self' };
  const self = identityOf(routine.identity);
  // The official translator leaves `self` undefined in a single process.
  return { ...scope, self, ownIdentifier: options.withOfficialFaults ? undefined : self };
}

/** A process's identifier, or the set of them, as an operand. */
export function identityOf({ value }: Binding): Layout {
  return value.words.length > 1 ? ['(', verbatim(value), ')'] : verbatim(value);
}

/** The action of a routine or of one of its labels. It takes the process, if several can take it. */
export function actionOf(name: Name, routine: Routine, translator: Translator, process: Layout = 'self'): Layout {
  const isShared = scopeOf(routine, translator).self === 'self';
  return [translator.names.of(name), isShared ? ['(', process, ')'] : []];
}

export function verbatim({ words }: Expression): Layout {
  return { words, contents: [] };
}

export function spelt({ words, substitutions }: Expression, scope: Scope): Layout {
  const contents = words.map(({ text }, index): Layout => {
    if (!isReference(words, index)) return text;
    const argument = substitutions?.get(text);
    if (argument) return words.length > 1 ? operand(argument, scope) : spelt(argument, scope);
    const variable = scope.names.variable(text, scope.routine);
    if (variable) return [variable.name, scope.changed.has(variable.name) ? "'" : '', subscriptOf(variable, scope)];
    if (text === 'stack' && scope.changed.has(text)) return "stack'";
    return text === 'self' ? (scope.ownIdentifier ?? text) : text;
  });
  return { words, contents };
}

/** In parentheses, unless it is one word. */
export function operand(expression: Expression, scope: Scope): Layout {
  const [first, second] = expression.words;
  const argument = first && !second && expression.substitutions?.get(first.text);
  if (argument) return operand(argument, scope);
  return second ? ['(', spelt(expression, scope), ')'] : spelt(expression, scope);
}

export function initialValue({ name, value }: Declaration, scope: Scope): Layout {
  return value ? assignedValue(value, scope) : from(name, scope.options.defaultValue ?? DEFAULT_VALUE);
}

/** Without parentheses, `x' = a \/ b` is a disjunction. */
export function assignedValue(value: Expression, scope: Scope): Layout {
  return scope.options.withoutParentheses ? spelt(value, scope) : operand(value, scope);
}

/** Each process has its own copy of a procedure's variable, and so has each of a set of processes. */
export function isPerProcess({ owner }: Variable): boolean {
  return owner?.kind === 'procedure' || owner?.identity?.isChoice === true;
}

export function subscriptOf(variable: Variable | 'pc' | 'stack', { self }: Scope): Layout[] {
  return self && (typeof variable === 'string' || isPerProcess(variable)) ? ['[', self, ']'] : [];
}
