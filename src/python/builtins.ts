/** The only functions that an expression can call. */
import { arithmetic, demandBits, isNumeric, magnitude, toFloat, unboxed } from './numbers.js';
import { binary, comparison } from './operators.js';
import { repr, withinDigitLimit } from './repr.js';
import { PythonError } from './syntax.js';
import {
  integerOf,
  isTruthy,
  itemsOf,
  iterate,
  Range,
  Table,
  typeError,
  weightOf,
  type Budget,
  type Callable,
  type Value,
} from './values.js';

export interface Builtin {
  /** The fewest and the most positional arguments. */
  arity: [number, number];
  keywords?: string[];
  run(args: Value[], budget: Budget, keywords: Map<string, Value>): Value;
}

const DIGITS = String.raw`\d+(_\d+)*`;
const FLOAT = new RegExp(String.raw`^[-+]?(${DIGITS}\.?(${DIGITS})?|\.${DIGITS})(e[-+]?${DIGITS})?$`);

const extreme = (operator: string): Builtin => ({
  arity: [1, Infinity],
  keywords: ['key', 'default'],
  run(args, budget, keywords) {
    const key = keywords.get('key') ?? null;
    let best: { item: Value; rank: Value } | undefined;
    for (const item of iterate(args.length === 1 ? (args[0] ?? null) : args, budget)) {
      const rank = key === null ? item : call(key, [item]);
      if (!best || comparison(operator, rank, best.rank, budget)) best = { item, rank };
    }
    const result = best ? best.item : keywords.get('default');
    if (result === undefined) throw new PythonError('ValueError', 'the sequence is empty');
    return result;
  },
});

const search = (wanted: boolean): Builtin => ({
  arity: [1, 1],
  run([items = null], budget) {
    for (const item of iterate(items, budget)) if (isTruthy(item) === wanted) return wanted;
    return !wanted;
  },
});

export const BUILTINS = new Map(
  Object.entries<Builtin>({
    min: extreme('<'),
    max: extreme('>'),
    any: search(true),
    all: search(false),
    bool: { arity: [0, 1], run: ([value = false]) => isTruthy(value) },
    str: { arity: [0, 1], run: ([value = ''], budget) => (typeof value === 'string' ? value : repr(value, budget)) },
    int: { arity: [0, 2], run: ([value = 0n, base]) => toInt(value, base) },
    float: {
      arity: [0, 1],
      run: ([value = 0]) => (typeof value === 'string' ? parsedFloat(value) : toFloat(numberOf(value))),
    },
    len: { arity: [1, 1], run: ([value = null], budget) => lengthOf(value, budget) },
    range: { arity: [1, 3], run: (args) => rangeOf(args.map(integerOf)) },
    abs: {
      arity: [1, 1],
      run([value = null]) {
        const number = numberOf(value);
        return typeof number === 'bigint' ? magnitude(number) : Math.abs(number);
      },
    },
    round: {
      arity: [1, 2],
      keywords: ['ndigits'],
      run: ([value = null, digits], _, keywords) => rounded(numberOf(value), digits ?? keywords.get('ndigits') ?? null),
    },
    sum: {
      arity: [1, 2],
      keywords: ['start'],
      run([items = null, start], budget, keywords) {
        let total = start === undefined ? (keywords.get('start') ?? 0n) : start;
        if (typeof total === 'string') throw typeError('sum() cannot add strings');
        for (const item of iterate(items, budget)) total = binary('+', total, item, budget);
        return total;
      },
    },
  }),
);

export function callableOf(name: string, builtin: Builtin, budget: Budget): Callable {
  return (args, keywords) => {
    const [fewest, most] = builtin.arity;
    if (args.length < fewest || args.length > most) throw typeError(`${name}() cannot take ${args.length} arguments`);
    const unknown = [...keywords.keys()].find((keyword) => !builtin.keywords?.includes(keyword));
    if (unknown) throw typeError(`${name}() has no keyword argument ${unknown}`);
    const result = builtin.run(args, budget, keywords);
    budget.spend([result, ...args].reduce<number>((steps, value) => steps + weightOf(value), 0));
    return result;
  };
}

export function call(callee: Value, args: Value[], keywords = new Map<string, Value>()): Value {
  if (typeof callee !== 'function') throw typeError('cannot call', callee);
  return callee(args, keywords);
}

function numberOf(value: Value): bigint | number {
  if (isNumeric(value)) return unboxed(value);
  throw typeError('a number is needed, not', value);
}

function lengthOf(value: Value, budget: Budget): bigint {
  const length =
    value instanceof Table ? value.entries.size : (value instanceof Range ? value : itemsOf(value, budget))?.length;
  if (length === undefined) throw typeError('no len() for', value);
  if (length >= 2n ** 63n) throw new PythonError('OverflowError', 'the length is too large');
  return BigInt(length);
}

function rangeOf([first = 0n, second, step = 1n]: bigint[]): Range {
  if (step === 0n) throw new PythonError('ValueError', 'the step must not be zero');
  return second === undefined ? new Range(0n, first, 1n) : new Range(first, second, step);
}

function toInt(value: Value, base: Value | undefined): bigint {
  if (typeof value === 'string') return parsedInt(value, Number(integerOf(base === undefined ? 10n : base)));
  if (base !== undefined) throw typeError('a base goes only with a string, not', value);
  const number = numberOf(value);
  if (typeof number === 'bigint') return number;
  if (Number.isFinite(number)) return BigInt(Math.trunc(number));
  throw new PythonError(Number.isNaN(number) ? 'ValueError' : 'OverflowError', `${repr(number)} is no integer`);
}

function parsedInt(text: string, base: number): bigint {
  const prefix = { 2: '0b', 8: '0o', 16: '0x' }[base] ?? '';
  const [, sign, body = '?'] =
    new RegExp(`^([-+]?)(?:${prefix})?([\\da-z]+(?:_[\\da-z]+)*)$`).exec(text.trim().toLowerCase()) ?? [];
  const digits = Array.from(withinDigitLimit(body.replaceAll('_', '')), (digit) => parseInt(digit, base));
  if (base < 2 || digits.some(Number.isNaN))
    throw new PythonError('ValueError', `${repr(text)} is no integer in base ${base}`);
  return (sign === '-' ? -1n : 1n) * digits.reduce((value, digit) => value * BigInt(base) + BigInt(digit), 0n);
}

function parsedFloat(text: string): number {
  const word = text.trim().toLowerCase();
  if (/^[-+]?inf(inity)?$/.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  if (/^[-+]?nan$/.test(word)) return NaN;
  if (word.length < 1000 && FLOAT.test(word)) return Number(word.replaceAll('_', ''));
  throw new PythonError('ValueError', `${repr(text)} is no float`);
}

/** Halves go to the even neighbour, judged on the exact value of a float. */
function rounded(value: bigint | number, digits: Value): Value {
  const places = digits === null ? 0n : integerOf(digits);
  if (typeof value === 'number' && !Number.isFinite(value)) return digits === null ? toInt(value, undefined) : value;
  if (typeof value === 'bigint' && places >= 0n) return value;
  demandBits(4 * Number(magnitude(places)));
  let [top, bottom] = [value, 1n];
  for (; typeof top === 'number' && !Number.isInteger(top); bottom *= 2n) top *= 2;
  const scale = 10n ** magnitude(places);
  const [above, below] = places >= 0n ? [BigInt(top) * scale, bottom] : [BigInt(top), bottom * scale];
  const floor = arithmetic('//', above, below) as bigint;
  const excess = 2n * (above - floor * below) - below;
  const whole = floor + (excess > 0n || (excess === 0n && floor % 2n !== 0n) ? 1n : 0n);
  if (typeof value === 'bigint' || digits === null) return whole * scale;
  return whole === 0n ? value * 0 : Number(`${whole}e${-places}`);
}
