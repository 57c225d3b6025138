/** Writes out the usual case of the commonest primitives, since a large action is too large for V8 to inline them. */
import { isConstant, type Term, type TermOf } from '../ir/program.js';
import { SetChanges, type SetOperation } from '../values/set-changes.js';
import { FEW } from '../values/sets.js';
import { LIST, STRING } from '../values/value.js';
import type { Emitter } from './emitter.js';

/** Code that falls back on `call`, and always gives what that would. Undefined if there is none. */
export function shortCut(
  emitter: Emitter,
  term: TermOf<'primitive'>,
  operands: string[],
  call: string,
): string | undefined {
  const { script, runtime, primitives } = emitter;
  const { name, args } = term;
  const [a, b] = operands as [string, string];
  const isInList = `typeof ${b} === 'number' && ${a}.kind === ${LIST} && ${b} > 0 && ${b} <= ${a}.items.length`;
  if (name === 'valueAt') return `${isInList} ? ${a}.items[${b} - 1] : ${call}`;
  if (name === 'position') return `${isInList} ? ${b} - 1 : ${call}`;
  if (name === 'lazyDifference' && isConstant(args[0]!)) {
    const changes = script.constant(new SetChanges(runtime.store, primitives[name] as SetOperation));
    return `${a}.items.length <= ${FEW} ? ${changes}.of(${a}, ${b}) : ${call}`;
  }
  const tests = name === 'contains' && stringsIn(args[0]!)?.map((each) => `${b} === ${emitter.value(each, new Map())}`);
  return tests ? `${b}.kind === ${STRING} ? ${tests.join(' || ')} : ${call}` : undefined;
}

export function isString(term: Term): boolean {
  return term.kind === 'literal' && typeof term.value === 'string';
}

/** The members of a set that is written as a few strings. */
function stringsIn(set: Term): Term[] | undefined {
  if (set.kind !== 'primitive') return undefined;
  const { name, args } = set;
  if (name === 'asSet') return stringsIn(args[0]!);
  return name === 'set' && args.length > 0 && args.length <= FEW && args.every(isString) ? args : undefined;
}
