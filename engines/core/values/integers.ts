/** Arithmetic that is exact at any size. */
import { fail } from '../ir/failure.js';
import { SMALL, type Integer } from './value.js';

const LARGEST_POWER_BITS = 2 ** 24;

export function integer(value: bigint): Integer {
  return value > -SMALL && value < SMALL ? Number(value) : value;
}

export function add(a: Integer, b: Integer): Integer {
  if (typeof a === 'number' && typeof b === 'number' && a + b < SMALL && a + b > -SMALL) return a + b;
  return integer(BigInt(a) + BigInt(b));
}

export function negate(a: Integer): Integer {
  return typeof a === 'number' ? -a | 0 : -a;
}

export function subtract(a: Integer, b: Integer): Integer {
  return add(a, negate(b));
}

export function multiply(a: Integer, b: Integer): Integer {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a * b) < SMALL) return (a * b) | 0;
  return integer(BigInt(a) * BigInt(b));
}

export function quotient(a: Integer, b: Integer, site?: number): Integer {
  if (b === 0) fail('division by zero', site);
  return typeof a === 'number' && typeof b === 'number' ? (a / b) | 0 : integer(BigInt(a) / BigInt(b));
}

export function remainder(a: Integer, b: Integer, site?: number): Integer {
  if (b === 0) fail('division by zero', site);
  return typeof a === 'number' && typeof b === 'number' ? (a % b) | 0 : integer(BigInt(a) % BigInt(b));
}

export function power(a: Integer, b: Integer, site?: number): Integer {
  if (b < 0) fail('a power with a negative exponent is undefined', site);
  if (a === 0 && b === 0) fail('0^0 is undefined', site);
  if (Math.log2(Math.abs(Number(a))) * Number(b) > LARGEST_POWER_BITS) fail('a power is too large', site, 'too-large');
  return integer(BigInt(a) ** BigInt(b));
}
