/** Works out how a search got from one state to the next, and tells it in the author's words. */
import type { Trace, TraceState } from '../../evidence.js';
import { boundedTrace } from '../../kit/trace.js';
import { asFailure } from '../ir/failure.js';
import type { Label, State, System } from '../system.js';
import type { StateTable } from './state-table.js';

/** States in a row, which may be too many to hold at once. */
export interface Run {
  length: number;
  at: (place: number) => State;
}

/** The states with these numbers, and then `last`, which need not be stored. */
export function runOf(table: StateTable, numbers: number[], last?: State): Run {
  return {
    length: numbers.length + Number(Boolean(last)),
    at: (place) => (place < numbers.length ? table.state(numbers[place]!) : last!),
  };
}

/** `loop` is the place in the run that follows the last. */
export function traceOf(system: System, run: Run, loop: number | null = null): Trace {
  const stateAt = (index: number): TraceState => {
    const state = run.at(index);
    const label = labelOf(system, index === 0 ? undefined : run.at(index - 1), state);
    return {
      action: index === 0 ? null : (label?.action ?? null),
      ...(label && Object.keys(label.picks).length > 0 && { picks: label.picks }),
      values: system.show(state),
    };
  };
  return boundedTrace(run.length, system.width, stateAt, loop);
}

/** The first step that leads from one state to the other. */
function labelOf(system: System, from: State | undefined, to: State): Label | undefined {
  let found: Label | undefined;
  system.steps(from, (target, label) => {
    if (target.every((word, at) => word === to[at])) found = label();
    return !found;
  });
  return found;
}

/** The action in which taking the steps from a state fails. */
export function failingAction(system: System, from: State): string | undefined {
  try {
    system.steps(from, () => true);
    return undefined;
  } catch (error) {
    return asFailure(error).action;
  }
}
