/** Guesses a number that a line leaves out, where its set is too large to go through. Each guess is still tested. */
import { Compound, type Value } from '../values/value.js';
import type { Wanted } from './wanted.js';

/** Of the numbers that the line changes, of those that they replace, and of its picks. */
const MOST_NUMBERS = 8;

/** A pick is mostly a number that the line has, or what takes a number of the state to one of those. */
export function guessesFor({ picks, state }: Wanted, now: (Value | undefined)[]): Set<number> {
  const [held, told] = [new Set(now.flatMap(numbersOfValue)), new Set(numbersOfJson(state))];
  const amounts = numbersOfJson(picks).slice(0, MOST_NUMBERS);
  const changedFirst = (numbers: Set<number>, others: Set<number>): number[] =>
    [...numbers].sort((a, b) => Number(others.has(a)) - Number(others.has(b))).slice(0, MOST_NUMBERS);
  // Before the line's own step, a number may be off by one of its picks.
  const goals = changedFirst(told, held).flatMap((goal) => [goal, ...amounts.flatMap((by) => [goal - by, goal + by])]);
  const changes = changedFirst(held, told).flatMap((old) => goals.flatMap((goal) => [goal - old, old - goal]));
  return new Set([...changes, ...goals, ...amounts]);
}

function numbersOfJson(json: unknown): number[] {
  if (typeof json === 'number') return [json];
  return typeof json === 'object' && json !== null ? Object.values(json).flatMap(numbersOfJson) : [];
}

function numbersOfValue(value: Value | undefined): number[] {
  if (typeof value === 'number' || typeof value === 'bigint') return [Number(value)];
  return value instanceof Compound ? value.items.flatMap(numbersOfValue) : [];
}
