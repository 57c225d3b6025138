/** Works out how a search got from one state to the next, and tells it in the author's words. */
import type { Trace, TraceState, TraceStep } from '../../evidence.js';
import { boundedTrace } from '../../kit/trace.js';
import { asFailure } from '../ir/failure.js';
import type { Choice } from '../ir/program.js';
import type { Coverage, Label, State, System } from '../system.js';
import type { Value } from '../values/value.js';
import type { StateTable } from './state-table.js';

/** States in a row, which may be too many to hold at once. */
export interface Run {
  length: number;
  at: (place: number) => State;
  /**
   * For a random run, whose states may have too many steps to go through: the choices of the step to each place, and
   * the steps that make those. The step to the place after the last is the one that failed, if one did.
   */
  chosen?: { choicesTo: (place: number) => Choice<Value>[]; stepsTo: (place: number, visit: StepVisitor) => Coverage };
}

type StepVisitor = Parameters<System['steps']>[1];

/** The states with these numbers, and then `last`, which need not be stored. */
export function runOf(table: StateTable, numbers: number[], last?: State): Run {
  return {
    length: numbers.length + Number(Boolean(last)),
    at: (place) => (place < numbers.length ? table.state(numbers[place]!) : last!),
  };
}

/** A shortest way to the state with this number, and then a step to `next`. */
export function runTo(table: StateTable, { state, next }: { state: number; next?: State }): Run {
  return runOf(table, table.pathTo(state), next);
}

/** `loop` is the place in the run that follows the last. */
export function traceOf(system: System, run: Run, loop: number | null = null): Trace {
  const round = onceRound(run, loop);
  const stepTo = (index: number): TraceStep => {
    const label = labelOf(system, round, index);
    return {
      action: index === 0 ? null : (label?.action ?? null),
      ...(label && Object.keys(label.picks).length > 0 && { picks: label.picks }),
    };
  };
  const stateAt = (index: number): TraceState => ({ ...stepTo(index), values: system.show(run.at(index)) });
  const trace = boundedTrace(run.length, system.width, stateAt, loop);
  return round === run ? trace : { ...trace, loopStep: stepTo(run.length) };
}

/** With the step back to the place `loop`, unless the run only stays in its last state. */
export function onceRound(run: Run, loop: number | null = null): Run {
  const { length, at } = run;
  if (loop === null || loop === length - 1) return run;
  return { length: length + 1, at: (place) => at(place < length ? place : loop) };
}

/** The first step that leads to the state at this place from the one before. */
function labelOf(system: System, run: Run, place: number): Label | undefined {
  const to = run.at(place);
  let found: Label | undefined;
  let alike: Label | undefined;
  visitStepsTo(system, run, place, (target, label) => {
    if (target.every((word, at) => word === to[at])) found = label();
    // The draws early in a sequence of steps are not kept, but the other choices still tell the action.
    else if (run.chosen) alike ??= { action: label().action, picks: {} };
    return !found;
  });
  return found ?? alike;
}

/** The action in which taking the steps from the run's last state fails. */
export function failingAction(system: System, run: Run): string | undefined {
  try {
    visitStepsTo(system, run, run.length, () => true);
    return undefined;
  } catch (error) {
    return asFailure(error).action;
  }
}

function visitStepsTo(system: System, run: Run, place: number, visit: StepVisitor): void {
  if (run.chosen) run.chosen.stepsTo(place, visit);
  else system.steps(place === 0 ? undefined : run.at(place - 1), visit);
}
