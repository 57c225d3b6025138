/** A trace as every report tells it: who did what, and what that changed. */
import type { Trace, TraceState } from '../../../engines/evidence.js';
import { counted } from '../../../engines/kit/text.js';
import { numberAt, stepsIn } from '../../../engines/kit/trace.js';
import { formatValue, type Fields } from '../../../engines/kit/values.js';
import type { PropertyResult, Result, Verdict } from '../../verdict/result.js';
import { printable } from '../text.js';
import { callOf } from './call.js';
import { changesBetween, dialectOf, type Change, type Dialect } from './changes.js';

export interface StoryStep {
  number: number;
  state: TraceState;
  call: string;
  /** Without those that never change. */
  values: Fields;
  /** Undefined where the state before is not told, so that this one is told in full. */
  changes: Change[] | undefined;
  /** Says which steps before this one are left out. */
  skipped: string | undefined;
}

export interface Story {
  title: string;
  steps: StoryStep[];
  /** The variables that keep one value all the way. */
  constant: Fields;
  /** Both are numbers of steps. */
  last: number;
  loop: number | null;
  /** The step from the last state back to `loop`. Its call says where it leads, as in `Retry, back to state 2`. */
  closing?: StoryStep;
  /** What is wrong at its end, as in `breaks OneHolder`. */
  breach?: string;
  /** The result itself has every step, whatever is told here. */
  isWhole: boolean;
}

const TITLES: Record<Verdict, string> = {
  PASS: 'A shortest way there',
  VIOLATION: 'Counterexample',
  ERROR: 'The way to the error',
  UNPROVEN: 'One run',
};

/** Each violated property's own trace, where there are several. Of a long one, `atEachEnd` steps are told. */
export function storiesOf({ trace, properties, verdict, reason, spec }: Result, atEachEnd = Infinity): Story[] {
  const told = (title: string, each: Trace, broken: PropertyResult[]): Story => ({
    ...storyOf(title, each, dialectOf(spec), atEachEnd),
    breach: verdict === 'VIOLATION' ? breachOf(reason, broken, each) : undefined,
  });
  const violated = properties.filter(({ status }) => status === 'violated');
  const own = properties.flatMap((each) =>
    each.trace ? [told(`Counterexample to ${printable(each.name)}`, each.trace, [each])] : [],
  );
  return own.length > 0 || !trace ? own : [told(TITLES[verdict], trace, violated)];
}

/** The trace of a failed assertion or test stops before the step that fails. */
function breachOf(reason: Result['reason'], broken: PropertyResult[], { loop }: Trace): string | undefined {
  const names = broken.map(({ name }) => name).join(', ');
  if (reason === 'deadlock') return 'deadlock: no step is possible';
  if (reason === 'assertion-failed') return 'an assertion fails from here';
  if (!names) return undefined;
  if (reason === 'test-failed') return `${names} fails from here`;
  return loop === null ? `breaks ${names}` : `the loop breaks ${names}`;
}

/** The variables that have one value in all of several states. */
export function constantIn([first = {}, ...others]: Fields[]): Fields {
  const isConstant = ([name, value]: [string, Fields[string]]): boolean => {
    const text = formatValue(value);
    return others.every((values) => Object.hasOwn(values, name) && formatValue(values[name] ?? '') === text);
  };
  return others.length > 0 ? Object.fromEntries(Object.entries(first).filter(isConstant)) : {};
}

export function without(values: Fields, constant: Fields): Fields {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !Object.hasOwn(constant, name)));
}

export function storyOf(name: string, trace: Trace, dialect: Dialect, atEachEnd: number): Story {
  const { states, loop, omitted } = trace;
  const last = stepsIn(trace);
  // Nothing is known of a variable in the states that are gone.
  const constant = omitted ? {} : constantIn(states.map(({ values }) => values));
  const shown = states.flatMap((given, place) => {
    const state = given.call ? { ...given, ...given.call } : given;
    const number = numberAt(place, omitted);
    return number < atEachEnd || number > last - atEachEnd || number === loop ? { number, state } : [];
  });
  const steps = shown.map(({ number, state }, place): StoryStep => {
    const previous = shown[place - 1];
    const follows = previous?.number === number - 1;
    return {
      number,
      state,
      call: callOf(state),
      values: without(state.values, constant),
      changes: follows ? changesBetween(previous.state.values, state.values, dialect) : undefined,
      skipped: previous && !follows ? `${counted(number - previous.number - 1, 'step')} left out` : undefined,
    };
  });
  return {
    title: last > 0 ? `${name}, ${counted(last, 'step')}` : name,
    steps,
    constant,
    last,
    loop,
    closing: closingOf(trace, steps, dialect),
    isWhole: !omitted,
  };
}

/** A result of an earlier version does not say which step it is. */
function closingOf({ loop, loopStep }: Trace, steps: StoryStep[], dialect: Dialect): StoryStep | undefined {
  const end = steps.at(-1);
  if (!end || loop === null || (loop === end.number && !loopStep)) return undefined;
  const start = steps.find(({ number }) => number === loop);
  const state = { action: null, ...loopStep, ...loopStep?.call, values: start?.state.values ?? {} };
  return {
    number: end.number + 1,
    state,
    call: `${state.action === null ? '' : `${callOf(state)}, `}back to state ${loop}`,
    values: start?.values ?? {},
    changes: start && changesBetween(end.state.values, state.values, dialect),
    skipped: undefined,
  };
}
