/** What a walk asks of sets and values that may be too large to build, or of the wrong sort. */
import { asFailure, Failure } from '../ir/failure.js';
import { contains, membersOf, sizeOf, type Plain, type PlainSet } from '../reference/values.js';

/** Values that picks must have, by name. A name that is no pick's is a variable's, after the step. */
export type Given = ReadonlyMap<string, Plain>;

const LARGEST_SHOWN = 10_000n;

/** The interpreter takes most operands on trust, which a model with no types may betray when nothing has checked it. */
export function failureOf(error: unknown): Failure {
  if (error instanceof TypeError) return new Failure('undefined', 'an operator is given a value of the wrong sort');
  if (error instanceof RangeError && !error.message.includes('call stack'))
    return new Failure('too-large', 'a value is too large to build');
  return asFailure(error);
}

/** Undefined for an endless set. A filtered one is counted by building it, and is taken to be huge if that fails. */
export function sizeIfKnown(set: PlainSet): bigint | undefined {
  try {
    return sizeOf(set);
  } catch (error) {
    if (failureOf(error).kind !== 'too-large') throw error;
    return 2n ** 64n;
  }
}

/** The members that are given under any of these names. Undefined if nothing is given under them. */
export function askedOf(set: PlainSet, names: string[], given: Given): Plain[] | undefined {
  const values = [...new Set(names)].flatMap((name) => given.get(name) ?? []);
  return values.length > 0 ? values.filter((value) => isMember(set, value)) : undefined;
}

/** With its members in the place of each set's rule, unless they are too many to show. */
export function built(value: Plain): Plain {
  if (typeof value !== 'object' || value.kind === 'atom') return value;
  if (value.kind === 'variant') return { ...value, value: built(value.value) };
  if ('entries' in value) return { ...value, entries: value.entries.map(([key, each]) => [built(key), built(each)]) };
  if (value.kind !== 'rule') return { ...value, items: value.items.map(built) };
  return (sizeIfKnown(value) ?? Infinity) > LARGEST_SHOWN ? value : { kind: 'set', items: membersOf(value).map(built) };
}

/** The value is the user's, and may be of any type. */
function isMember(set: PlainSet, value: Plain): boolean {
  try {
    return contains(set, value);
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}
