/**
 * Steers a search of unlogged steps towards the state that a line gives. A log may start thousands of steps into a run,
 * far beyond what going breadth first can reach. Only the order changes, so no verdict rests on a distance.
 */
import { isObject } from '../../engines/kit/json.js';
import type { Followed } from './followed.js';
import type { Entry } from './entry.js';

/** Most lines are a few steps away, and are found before any distance has been worked out. */
const FIRST_UNRANKED = 100;
const MOST_RANKED = 200;
/** How many of the steps that are like a line's it compares with the line. */
const MOST_OUTCOMES = 8;

/** Gives each state once, also those that are added on the way: in turn the oldest, and the nearest to the line. */
export function* nearestFirst(model: Followed, reached: ReadonlySet<number>, entry: Entry): Generator<number> {
  const given = new Set<number>();
  const newcomers = reached.values();
  let measured = 0;
  let ranked: { state: number; distance: number }[] = [];
  for (const oldest of reached) {
    if (given.has(oldest)) continue;
    given.add(oldest);
    yield oldest;
    if (reached.size < FIRST_UNRANKED) continue;
    for (; measured < reached.size; measured++) {
      const state = newcomers.next().value as number;
      if (!given.has(state)) ranked.push({ state, distance: distanceOf(model, state, entry) });
    }
    ranked = ranked
      .filter(({ state }) => !given.has(state))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_RANKED);
    if (!ranked[0]) continue;
    given.add(ranked[0].state);
    yield ranked[0].state;
  }
}

/** It measures from where the line's step leads, since a counter that has reached the line's value has gone too far. */
function distanceOf(model: Followed, from: number, { state = {}, ...step }: Entry): number {
  const of = (each: number): number => {
    const values = model.plainState(each);
    return Object.keys(state).reduce((sum, name) => sum + difference(values[name], state[name]), 0);
  };
  const outcomes: number[] = [];
  if (step.action !== undefined)
    model.steps(from, { ...step, isGlance: true }, (to) => outcomes.push(to) < MOST_OUTCOMES);
  return outcomes.length > 0 ? Math.min(...outcomes.map(of)) : of(from) + 1;
}

function difference(a: unknown, b: unknown): number {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b);
  if (isObject(a) && isObject(b))
    return Object.keys({ ...a, ...b }).reduce((sum, key) => sum + difference(a[key], b[key]), 0);
  if (!Array.isArray(a) || !Array.isArray(b)) return Number(a !== b);
  // An array may be a set, whose order says nothing, or a list, whose items may each be nearly right.
  const wanted = new Set(b.map((item) => JSON.stringify(item)));
  const strangers = a.reduce<number>(
    (sum, item, at) => sum + (wanted.delete(JSON.stringify(item)) ? 0 : Math.max(1, difference(item, b[at]))),
    0,
  );
  return strangers + wanted.size + Math.abs(a.length - b.length);
}
