/** Python's values. None is null, an int a bigint, a float a number, and a list an array. None of them can be changed. */
import { compareNumbers, isNumeric, unboxed } from './numbers.js';
import { LimitExceeded, PythonError, type Constant } from './syntax.js';

export type Value = Constant | Value[] | Tuple | Table | Range | Stream | Callable;
export type Callable = (args: Value[], keywords: Map<string, Value>) => Value;

const STEPS = 1_000_000;

/** Each operation, and each item that it visits or makes, is a step. So steps bound both time and memory. */
export interface Budget {
  spend(steps?: number): void;
}

export function freshBudget(): Budget {
  let left = STEPS;
  return {
    spend(steps = 1) {
      left -= steps;
      if (left < 0) throw new LimitExceeded(`it needs more than ${STEPS} steps`);
    },
  };
}

export class Tuple {
  constructor(readonly items: Value[]) {}
}

/** A dict, or a set. */
export class Table {
  readonly entries = new Map<string, [key: Value, value: Value]>();

  constructor(readonly type: 'dict' | 'set') {}

  put(key: Value, value: Value, budget: Budget): this {
    const hash = hashOf(key, budget);
    this.entries.set(hash, [this.entries.get(hash)?.[0] ?? key, value]);
    return this;
  }

  get(key: Value, budget: Budget): Value | undefined {
    return this.entries.get(hashOf(key, budget))?.[1];
  }
}

export class Range {
  readonly length: bigint;

  constructor(
    readonly start: bigint,
    readonly stop: bigint,
    readonly step: bigint,
  ) {
    const count = (stop - start + step + (step > 0n ? -1n : 1n)) / step;
    this.length = count > 0n ? count : 0n;
  }
}

/** A generator: lazy, and good for one pass. */
export class Stream {
  constructor(readonly source: Iterator<Value, void>) {}
}

export function typeOf(value: Value): string {
  if (value === null) return 'NoneType';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Table) return value.type;
  if (typeof value === 'object')
    return value instanceof Tuple ? 'tuple' : value instanceof Range ? 'range' : 'generator';
  return { bigint: 'int', number: 'float', string: 'str', boolean: 'bool' }[typeof value as string] ?? 'function';
}

export function typeError(message: string, ...values: Value[]): PythonError {
  return new PythonError('TypeError', `${message} ${values.map((value) => `'${typeOf(value)}'`).join(' and ')}`.trim());
}

export function integerOf(value: Value | undefined = null): bigint {
  if (typeof value === 'bigint' || typeof value === 'boolean') return BigInt(value);
  throw typeError('an integer is needed, not', value);
}

/** The items of a list, a tuple or a string, whose items are code points. */
export function itemsOf(value: Value, budget: Budget): Value[] | undefined {
  if (typeof value !== 'string') return Array.isArray(value) ? value : value instanceof Tuple ? value.items : undefined;
  budget.spend(value.length);
  return Array.from(value);
}

export function isTruthy(value: Value): boolean {
  if (isNumeric(value)) return compareNumbers(value, 0) !== 0;
  if (value instanceof Table) return value.entries.size > 0;
  const sized = value instanceof Tuple ? value.items : value;
  if (typeof sized === 'string' || Array.isArray(sized) || sized instanceof Range) return sized.length > 0;
  return value !== null;
}

export function iterate(value: Value, budget: Budget): Iterable<Value> {
  const source = iteratorOf(value, budget);
  const next = (): IteratorResult<Value> => {
    budget.spend();
    return source.next();
  };
  return { [Symbol.iterator]: () => ({ next }) };
}

function iteratorOf(value: Value, budget: Budget): Iterator<Value, void> {
  if (value instanceof Stream) return value.source;
  if (value instanceof Range) return counting(value, budget);
  if (value instanceof Table) return keysOf(value);
  const items = itemsOf(value, budget);
  if (items) return items.values();
  throw typeError('cannot iterate over', value);
}

function* counting({ start, step, length }: Range, budget: Budget): Generator<Value, void> {
  const weight = weightOf(start + length * step) + weightOf(start);
  for (let index = 0n; index < length; index++) {
    budget.spend(weight);
    yield start + index * step;
  }
}

function* keysOf({ entries }: Table): Generator<Value, void> {
  for (const [key] of entries.values()) yield key;
}

/** The steps that handling a value costs beyond the first: a large integer or a long string is dear. */
export function weightOf(value: Value): number {
  if (typeof value === 'string') return value.length >> 4;
  return typeof value === 'bigint' && value !== BigInt.asIntN(64, value) ? value.toString(16).length >> 3 : 0;
}

/** Equal values have equal hashes, as 1, 1.0 and True do. */
function hashOf(value: Value, budget: Budget): string {
  budget.spend(1 + weightOf(value));
  if (isNumeric(value)) {
    const number = unboxed(value);
    return typeof number === 'bigint' || Number.isInteger(number) ? BigInt(number).toString(16) : `f${number}f.`;
  }
  if (value === null || typeof value === 'string') return JSON.stringify(value);
  if (value instanceof Tuple) return `(${value.items.map((item) => hashOf(item, budget)).join()})`;
  if (Array.isArray(value) || value instanceof Table) throw typeError('unhashable type:', value);
  throw new LimitExceeded(`a ${typeOf(value)} as a key is not supported`);
}
