/** Takes a program's first action in every way, as a test must be taken, and tells of a way that fails. */
import type { Trace, TraceState } from '../../evidence.js';
import { boundedTrace } from '../../kit/trace.js';
import { CompiledSystem } from '../emit/compiled-system.js';
import { Journal } from '../emit/journal.js';
import type { Mark } from '../emit/runtime.js';
import { asFailure, Failure } from '../ir/failure.js';
import type { Program } from '../ir/program.js';
import { withStepNames } from '../ir/step-names.js';
import type { Coverage } from '../system.js';
import { itfOf, shown } from '../values/print.js';

export interface FailedWay {
  failure: Failure;
  /** Each pick on the way, as in `k = 7`. */
  choices: string[];
  trace: Trace | null;
}

/** Undefined if no way fails. `allowance` is the runtime's. */
export function failureOf(program: Program, allowance: number): Failure | undefined {
  const system = new CompiledSystem(program);
  system.runtime.allowance = allowance;
  return failureIn(() => system.initial(() => true));
}

/** Slower, so it is for a program that is known to fail. */
export function failedWay(program: Program, allowance: number): FailedWay | undefined {
  const named = withStepNames({ ...program, step: program.init }, { inSequences: true });
  const system = new CompiledSystem({ ...named, init: named.step });
  const { runtime } = system;
  const journal = (runtime.journal = new Journal(runtime.trail));
  runtime.allowance = allowance;
  const failure = failureIn(() => system.steps(undefined, () => true));
  if (!failure) return undefined;

  const { way, marks: pending } = journal;
  const picksAmong = (marks: Mark[]): Mark[] => marks.filter(({ action }) => action === undefined);
  const choices = picksAmong([...way.flatMap(({ marks }) => marks), ...pending]).flatMap(
    ({ symbols: [symbol], values: [value] }) =>
      value === undefined || typeof value === 'function'
        ? []
        : `${named.names[symbol!]!.name} = ${shown(runtime.store, value)}`,
  );
  // Where it fails before any state, the trace still has the choices.
  const moments = way.length === 0 && choices.length > 0 ? [{ state: [], marks: pending }] : way;
  const stateAt = (index: number): TraceState => {
    const { state, marks } = moments[index]!;
    const { action, picks } = system.label(index === 0 ? picksAmong(marks) : marks);
    const values = program.variables.flatMap((name, at) =>
      state[at] === undefined ? [] : [[name, itfOf(runtime.store, state[at])] as const],
    );
    return {
      action: index === 0 ? null : action,
      ...(Object.keys(picks).length > 0 && { picks }),
      values: Object.fromEntries(values),
    };
  };
  return { failure, choices, trace: moments.length > 0 ? boundedTrace(moments.length, system.width, stateAt) : null };
}

function failureIn(take: () => Coverage): Failure | undefined {
  try {
    const coverage = take();
    return coverage instanceof Failure ? coverage : undefined;
  } catch (error) {
    return asFailure(error);
  }
}
