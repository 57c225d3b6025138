/** Tries a test on one item after another, within a budget. Trying can refute a claim, and never confirm it. */
import { setImmediate } from 'node:timers/promises';
import { describeError, incomplete, marker, type Marker, type Unconfirmed } from './outcome.js';

const SLICE_MS = 20;

export interface Plan<T> {
  items: Iterable<T>;
  refutes: (item: T) => unknown;
  goOnAfterRefutation?: boolean;
  maxItems: number;
  maxTimeMs: number;
  signal?: AbortSignal;
}

export interface Trials<T> {
  tried: number;
  refuting: T[];
  raised: number;
  firstError: string | undefined;
  /** The budget that ran out before the items did. */
  cutBy: 'the limit on their number' | 'the time limit' | undefined;
}

export async function tryEach<T>({
  items,
  refutes,
  goOnAfterRefutation,
  maxItems,
  maxTimeMs,
  signal,
}: Plan<T>): Promise<Trials<T>> {
  const trials: Trials<T> = { tried: 0, refuting: [], raised: 0, firstError: undefined, cutBy: undefined };
  const deadline = performance.now() + maxTimeMs;
  let paused = performance.now();
  for (const item of items) {
    if (trials.tried >= maxItems) return { ...trials, cutBy: 'the limit on their number' };
    if (performance.now() > deadline) return { ...trials, cutBy: 'the time limit' };
    if (performance.now() - paused > SLICE_MS) {
      await setImmediate(undefined, { signal });
      paused = performance.now();
    }
    trials.tried++;
    try {
      if (!(await refutes(item))) continue;
      trials.refuting.push(item);
      if (!goOnAfterRefutation) break;
    } catch (error) {
      trials.raised++;
      trials.firstError ??= describeError(error);
    }
  }
  return trials;
}

/** For trials that refuted nothing. `usedUp` says what lies beyond the items, and is left out if a budget came first. */
export function unrefuted(
  { tried, raised, firstError = '', cutBy }: Trials<unknown>,
  noun: string,
  usedUp?: Marker,
): Unconfirmed {
  const count = `${tried} ${noun}`;
  if (raised > 0 && raised === tried) return incomplete(`every one raised, the first with ${firstError}`, count);
  const cut = marker('compute_budget', count, `the remaining ${noun}`, `${cutBy ?? 'a limit'} was reached`);
  const frame = marker('frame', count, `the ${raised} that raised`, `the first raised ${firstError}`);
  return {
    verdict: 'holding',
    markers: [usedUp ?? cut, ...(raised > 0 ? [frame] : []), ...(usedUp && cutBy ? [cut] : [])],
  };
}
