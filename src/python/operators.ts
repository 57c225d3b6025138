/** Python's operators on all values. */
import { byCodePoint } from '../../engines/kit/text.js';
import { arithmetic, compareNumbers, isNumeric, ordered } from './numbers.js';
import { repr } from './repr.js';
import { LimitExceeded, PythonError } from './syntax.js';
import {
  integerOf,
  itemsOf,
  iterate,
  Range,
  Table,
  Tuple,
  typeError,
  typeOf,
  weightOf,
  type Budget,
  type Value,
} from './values.js';

export function binary(operator: string, left: Value, right: Value, budget: Budget): Value {
  if (isNumeric(left) && isNumeric(right)) {
    const result = arithmetic(operator, left, right);
    budget.spend(weightOf(left) + weightOf(right) + weightOf(result));
    return result;
  }
  if (operator === '*' && isNumeric(left)) return binary(operator, right, left, budget);
  if (operator === '%' && typeof left === 'string') throw new LimitExceeded('% formatting is not supported');
  if (isSet(left) && isSet(right) && /^[-&|^]$/.test(operator)) return combineSets(operator, left, right, budget);
  if (operator === '|' && typeOf(left) === 'dict' && typeOf(right) === 'dict') {
    const entries = [left, right].flatMap((each) => [...(each as Table).entries.values()]);
    return entries.reduce((merged, [key, value]) => merged.put(key, value, budget), new Table('dict'));
  }
  const [first, second] = [itemsOf(left, budget), itemsOf(right, budget)];
  if (first && second && operator === '+' && typeOf(left) === typeOf(right)) {
    budget.spend(first.length + second.length);
    return like(left, first.concat(second));
  }
  if (!first || operator !== '*') throw typeError(`unsupported operand types for ${operator}:`, left, right);
  const times = integerOf(right);
  if (times !== BigInt.asIntN(64, times)) throw new PythonError('OverflowError', 'the count is too large');
  const length = Math.max(0, Number(times)) * first.length;
  budget.spend(length);
  return like(
    left,
    Array.from({ length }, (_, index) => first[index % first.length] ?? null),
  );
}

export function comparison(operator: string, left: Value, right: Value, budget: Budget): boolean {
  if (operator === '==' || operator === '!=') return equal(left, right, budget) === (operator === '==');
  if (operator.endsWith('in')) return contains(right, left, budget) === (operator === 'in');
  if (operator.startsWith('is')) return Object.is(left, right) === (operator === 'is');
  return ordered(operator, order(left, right, budget));
}

export function equal(left: Value, right: Value, budget: Budget): boolean {
  budget.spend(1 + weightOf(left));
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right) === 0;
  if (left === right || typeof left !== 'object' || typeOf(left) !== typeOf(right)) return left === right;
  if (left instanceof Table && right instanceof Table) {
    return left.entries.size === right.entries.size && isWithin(left, right, budget);
  }
  const [a, b] = [left, right].map((each) =>
    each instanceof Range ? [...iterate(each, budget)] : itemsOf(each, budget),
  );
  return a !== undefined && a.length === b?.length && a.every((item, index) => equal(item, b[index] ?? null, budget));
}

/** Negative, zero or positive; NaN where neither comes first. */
function order(left: Value, right: Value, budget: Budget): number {
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right);
  if (isSet(left) && isSet(right)) {
    const nested = isWithin(left, right, budget) || isWithin(right, left, budget);
    return nested ? left.entries.size - right.entries.size : NaN;
  }
  const [a, b] = [itemsOf(left, budget), itemsOf(right, budget)];
  if (!a || !b || typeOf(left) !== typeOf(right)) throw typeError('no order between', left, right);
  if (typeof left === 'string') return byCodePoint(left, right as string);
  const at = a.findIndex((item, index) => index < b.length && !equal(item, b[index] ?? null, budget));
  return at < 0 ? a.length - b.length : order(a[at] ?? null, b[at] ?? null, budget);
}

function contains(container: Value, item: Value, budget: Budget): boolean {
  if (container instanceof Table) {
    return !(isSet(container) && isSet(item)) && container.get(item, budget) !== undefined;
  }
  if (container instanceof Range && typeof item === 'bigint') {
    const index = (item - container.start) / container.step;
    return (item - container.start) % container.step === 0n && index >= 0n && index < container.length;
  }
  if (typeof container === 'string') {
    if (typeof item !== 'string') throw typeError('a string contains only strings, not', item);
    budget.spend(weightOf(container));
    return container.includes(item);
  }
  for (const each of iterate(container, budget)) if (equal(each, item, budget)) return true;
  return false;
}

export function subscript(owner: Value, index: Value, budget: Budget): Value {
  if (owner instanceof Table && owner.type === 'dict') {
    const value = owner.get(index, budget);
    if (value === undefined) throw new PythonError('KeyError', repr(index, budget));
    return value;
  }
  const sequence = sequenceOf(owner, budget);
  const [wanted, length] = [integerOf(index), BigInt(sequence.length)];
  const at = wanted < 0n ? wanted + length : wanted;
  if (at < 0n || at >= length) throw new PythonError('IndexError', `${typeOf(owner)} index out of range`);
  return sequence instanceof Range ? sequence.start + at * sequence.step : (sequence[Number(at)] ?? null);
}

export function slice(owner: Value, [from = null, to = null, by = null]: Value[], budget: Budget): Value {
  const sequence = sequenceOf(owner, budget);
  const [step, length] = [by === null ? 1n : integerOf(by), BigInt(sequence.length)];
  if (step === 0n) throw new PythonError('ValueError', 'slice step cannot be zero');
  const [lowest, highest] = step > 0n ? [0n, length] : [-1n, length - 1n];
  const clamped = (limit: Value, absent: bigint): bigint => {
    const at = limit === null ? absent : integerOf(limit) + (integerOf(limit) < 0n ? length : 0n);
    return at < lowest ? lowest : at > highest ? highest : at;
  };
  const [start, stop] = [clamped(from, step > 0n ? lowest : highest), clamped(to, step > 0n ? highest : lowest)];
  if (sequence instanceof Range) {
    return new Range(
      sequence.start + start * sequence.step,
      sequence.start + stop * sequence.step,
      step * sequence.step,
    );
  }
  return like(
    owner,
    Array.from(iterate(new Range(start, stop, step), budget), (at) => sequence[Number(at)] ?? null),
  );
}

function sequenceOf(owner: Value, budget: Budget): Value[] | Range {
  const sequence = owner instanceof Range ? owner : itemsOf(owner, budget);
  if (sequence) return sequence;
  throw typeError('cannot subscript', owner);
}

/** A sequence of the same type as the model. */
function like(model: Value, items: Value[]): Value {
  return typeof model === 'string' ? (items as string[]).join('') : model instanceof Tuple ? new Tuple(items) : items;
}

function isSet(value: Value): value is Table & { type: 'set' } {
  return value instanceof Table && value.type === 'set';
}

function isWithin(part: Table, whole: Table, budget: Budget): boolean {
  for (const [key, value] of part.entries.values()) {
    const other = whole.get(key, budget);
    if (other === undefined || !equal(value, other, budget)) return false;
  }
  return true;
}

function combineSets(operator: string, left: Table, right: Table, budget: Budget): Table {
  const result = new Table('set');
  for (const key of [...iterate(left, budget), ...iterate(right, budget)]) {
    const [a, b] = [left, right].map((each) => each.get(key, budget) !== undefined);
    if ({ '|': true, '&': a && b, '-': a && !b, '^': a !== b }[operator]) result.put(key, null, budget);
  }
  return result;
}
