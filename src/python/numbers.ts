/** Python's arithmetic. An int is a bigint, a float is a number, and a bool counts as an int. */
import { LimitExceeded, PythonError } from './syntax.js';

export type Numeric = bigint | number | boolean;

export const LARGEST_INT_BITS = 65_536;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'bigint' || typeof value === 'number' || typeof value === 'boolean';
}

export function unboxed(value: Numeric): bigint | number {
  return typeof value === 'boolean' ? BigInt(value) : value;
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function bitLength(value: bigint): number {
  const hex = magnitude(value).toString(16);
  return 4 * (hex.length - 1) + 32 - Math.clz32(parseInt(hex.charAt(0), 16));
}

export function toFloat(value: Numeric): number {
  if (typeof value === 'number' || Number.isFinite(Number(value))) return Number(value);
  throw new PythonError('OverflowError', 'int too large to convert to float');
}

export function arithmetic(operator: string, left: Numeric, right: Numeric): Numeric {
  const [a, b] = [unboxed(left), unboxed(right)];
  if (['/', '//', '%'].includes(operator) && Number(b) === 0)
    throw new PythonError('ZeroDivisionError', 'division by zero');
  if (typeof a === 'number' || typeof b === 'number') return floatArithmetic(operator, toFloat(a), toFloat(b));
  const result = integerArithmetic(operator, a, b);
  return typeof left === 'boolean' && typeof right === 'boolean' && '&|^'.includes(operator) ? result === 1n : result;
}

export function signed(operator: string, operand: Numeric): Numeric {
  const value = unboxed(operand);
  if (operator !== '~') return operator === '-' ? -value : value;
  if (typeof value === 'bigint') return ~value;
  throw new PythonError('TypeError', "bad operand type for unary ~: 'float'");
}

/** Negative, zero or positive; NaN if either is. JavaScript compares a bigint with a number exactly, as Python does. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  const [a, b] = [unboxed(left), unboxed(right)];
  if (a < b) return -1;
  return a > b ? 1 : a <= b ? 0 : NaN;
}

export function ordered(operator: string, order: number): boolean {
  return (
    { '<': order < 0, '<=': order <= 0, '>': order > 0, '>=': order >= 0, '==': order === 0 }[operator] ?? order !== 0
  );
}

/** Refuses a result before the work of computing it is done. */
export function demandBits(bits: number): void {
  if (bits > LARGEST_INT_BITS) throw new LimitExceeded(`an integer would have more than ${LARGEST_INT_BITS} bits`);
}

function integerArithmetic(operator: string, a: bigint, b: bigint): bigint | number {
  if (b < 0n && (operator === '<<' || operator === '>>')) throw new PythonError('ValueError', 'negative shift count');
  const roundsUp = (): boolean => a % b !== 0n && a < 0n !== b < 0n;
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      demandBits(bitLength(a) + bitLength(b));
      return a * b;
    case '/':
      return quotient(a, b);
    case '//':
      return a / b - (roundsUp() ? 1n : 0n);
    case '%':
      return (a % b) + (roundsUp() ? b : 0n);
    case '**':
      if (b < 0n) return floatArithmetic('**', toFloat(a), toFloat(b));
      if (magnitude(a) <= 1n) return a ** (b > 2n ? 2n + (b % 2n) : b);
      demandBits((bitLength(a) - 1) * Number(b));
      return a ** b;
    case '<<':
      if (a !== 0n) demandBits(bitLength(a) + Number(b));
      return a === 0n ? a : a << b;
    case '>>':
      return a >> (b > 2n ** 30n ? 2n ** 30n : b);
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    default:
      throw new PythonError('TypeError', `unsupported operand types for ${operator}: 'int' and 'int'`);
  }
}

/** Rounded once, also where the operands are too large for a float. */
function quotient(a: bigint, b: bigint): number {
  const shift = 64 + bitLength(b) - bitLength(a);
  const [top, bottom] = [magnitude(a) << BigInt(Math.max(shift, 0)), magnitude(b) << BigInt(Math.max(-shift, 0))];
  const scaled = Number((top / bottom) | (top % bottom === 0n ? 0n : 1n));
  const half = Math.trunc(shift / 2);
  const result = scaled * 2 ** -half * 2 ** (half - shift);
  if (result === Infinity) throw new PythonError('OverflowError', 'integer division result too large for a float');
  return a < 0n !== b < 0n ? -result : result;
}

function floatArithmetic(operator: string, a: number, b: number): number {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
    case '//':
      return floatDivision(a, b)[operator === '%' ? 1 : 0];
    case '**':
      return floatPower(a, b);
    default:
      throw new PythonError('TypeError', `unsupported operand type for ${operator}: 'float'`);
  }
}

function floatDivision(a: number, b: number): [quotient: number, remainder: number] {
  const rest = a % b;
  const carries = rest !== 0 && rest < 0 !== b < 0;
  const whole = Math.round((a - rest) / b) - (carries ? 1 : 0);
  // A zero takes its sign from the divisor, or from the true quotient.
  const zeroLike = (value: number): number => (value < 0 || Object.is(value, -0) ? -0 : 0);
  return [whole === 0 ? zeroLike(a / b) : whole, rest === 0 ? zeroLike(b) : rest + (carries ? b : 0)];
}

function floatPower(a: number, b: number): number {
  if (a === 1 || (a === -1 && Math.abs(b) === Infinity)) return 1;
  const finite = Number.isFinite(a) && Number.isFinite(b);
  if (finite && a === 0 && b < 0)
    throw new PythonError('ZeroDivisionError', '0.0 cannot be raised to a negative power');
  if (finite && a < 0 && !Number.isInteger(b)) throw new LimitExceeded('complex numbers are not supported');
  if (finite && !Number.isFinite(a ** b)) throw new PythonError('OverflowError', 'result too large');
  return a ** b;
}
