/** Traces that may be too long to hold, or may end in a loop. */
import type { Trace, TraceState, TraceStep } from '../evidence.js';

/** A trace is whole up to this many states, and this many values in all. */
const MOST = { states: 100_000, values: 300_000 };
const STATES_AT_EACH_END = 500;

/** Asks only for the states that it keeps: of a very long trace, those at each end. */
export function boundedTrace(
  length: number,
  variables: number,
  stateAt: (index: number) => TraceState,
  loop: number | null = null,
): Trace {
  const fits = length <= Math.max(2 * STATES_AT_EACH_END, Math.min(MOST.states, MOST.values / variables));
  const omitted = fits ? undefined : { from: STATES_AT_EACH_END, count: length - 2 * STATES_AT_EACH_END };
  const states = Array.from({ length: length - (omitted?.count ?? 0) }, (_, at) => stateAt(numberAt(at, omitted)));
  return { states, loop, ...(omitted && { omitted }) };
}

/** The number of the step that led to the state at this place in a trace's list. */
export function numberAt(place: number, omitted: Trace['omitted']): number {
  return omitted && place >= omitted.from ? place + omitted.count : place;
}

export function stepsIn({ states, omitted }: Trace): number {
  return states.length - 1 + (omitted?.count ?? 0);
}

/** The last of the states repeats the one at `loop`, so only its step is kept. */
export function lassoOf(states: TraceState[], loop: number): Trace {
  const { action, picks, call } = states.at(-1) as TraceState;
  const loopStep: TraceStep = { action, ...(picks && { picks }), ...(call && { call }) };
  return { states: states.slice(0, -1), loop, loopStep };
}

/** The states of a whole trace, and then the one that its loop's step comes back to. */
export function unrolled({ states, loop, loopStep }: Trace): TraceState[] {
  const values = states[loop ?? -1]?.values;
  return loopStep && values ? [...states, { ...loopStep, values }] : states;
}

/** Rewrites each step of a whole trace, the one that closes its loop too. */
export function mapSteps(trace: Trace, rewrite: (state: TraceState, at: number) => TraceState): Trace {
  const states = unrolled(trace).map(rewrite);
  return states.length > trace.states.length ? lassoOf(states, trace.loop as number) : { ...trace, states };
}

/** Keeps at most `longest` states, at the two ends. A gap that the trace has already is widened. */
export function shortenedTrace(trace: Trace, longest: number): Trace {
  const { states, omitted } = trace;
  if (states.length <= longest) return trace;
  const from = Math.min(Math.floor(longest / 2), omitted?.from ?? Infinity);
  const resumed = Math.max(states.length - Math.ceil(longest / 2), omitted?.from ?? 0);
  const count = resumed - from + (omitted?.count ?? 0);
  return { ...trace, states: states.toSpliced(from, resumed - from), omitted: { from, count } };
}
