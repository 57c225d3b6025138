/** Turns the findings into evidence. */
import type { Counterexample, Evidence, Gap, ItfValue, Trace } from '../../evidence.js';
import { itfInteger, itfOpaque } from '../../kit/itf.js';
import { MORE_HEAP, outOfMemory, TIMED_OUT } from '../../kit/endings.js';
import { boundedTrace } from '../../kit/trace.js';
import type { Dropped, Findings } from './explore.js';
import type { Layout } from './layout.js';
import type { Path, Step } from './replay.js';
import {
  counterBound,
  isInteger,
  LARGEST_COUNTER,
  type Condition,
  type Machine,
  type Value,
} from '../../languages/machine/spec.js';

export const PROPERTY_ADVICE = 'Add "invariants", such as { "safe": { "forbid": { "field": 1 } } }, or a "goal".';

export function evidenceOf(machine: Machine, findings: Findings): Evidence {
  const { exhaustive, violations, goal, notInteger } = findings;
  const traces = new Map(goal?.trap && machine.goal ? [...violations, [machine.goal, goal.trap]] : violations);
  const properties = conditionsOf(machine).map((condition) => {
    const steps = traces.get(condition);
    const decided = condition === machine.goal ? goal !== undefined : exhaustive;
    return { name: nameOf(condition, machine), holds: decided && !steps, trace: steps && traceOf(machine, steps) };
  });
  return {
    properties,
    counterexample: counterexampleOf(machine, traces),
    failure: failureOf(notInteger),
    gaps: gapsOf(machine, findings),
    finished: exhaustive,
    hasInitialState: true,
    distinctStates: findings.states,
    extent: findings.extent,
    profile: findings.profile,
    vacuity: {
      deadActions: deadActionsOf(machine, findings),
      constantProperties: constantProperties(machine, findings),
    },
    warnings: impossibleValues(machine, findings.layout),
  };
}

export function failureOf(notInteger: Dropped | undefined): Evidence['failure'] {
  return (
    notInteger && {
      reason: 'evaluation-error',
      message: `${notInteger.transition.label} adds to ${notInteger.field} while it is ${JSON.stringify(notInteger.value)}, which is no whole number`,
      location: notInteger.transition.locate(),
    }
  );
}

/** Labels may repeat, and then only its place tells which transition is meant. */
function deadActionsOf({ transitions }: Machine, { neverFired }: Findings): string[] | undefined {
  const uses = new Map<string, number>();
  for (const { label } of transitions) uses.set(label, (uses.get(label) ?? 0) + 1);
  return neverFired?.map((each) =>
    uses.get(each.label) === 1 ? each.label : `${each.label} (transitions[${transitions.indexOf(each)}])`,
  );
}

/** Every condition names a field, but one that forbids an impossible value is true all the same. */
function constantProperties(machine: Machine, { layout }: Findings): string[] {
  return conditionsOf(machine)
    .filter(({ kind, terms }) => kind === 'forbid' && !layout.bits(terms))
    .map((each) => nameOf(each, machine));
}

export function conditionsOf({ invariants, goal }: Machine): Condition[] {
  return goal ? [...invariants, goal] : invariants;
}

/** The machine with one property, which keeps the name that a result gives it. */
export function withOnly(machine: Machine, name: string): Machine {
  const { invariants, goal } = machine;
  return {
    ...machine,
    invariants: invariants.filter((each) => nameOf(each, machine) === name).map((each) => ({ ...each, name })),
    goal: goal?.name === name ? goal : undefined,
  };
}

function nameOf(condition: Condition, { goal }: Machine): string {
  return goal && condition !== goal && condition.name === goal.name ? `invariants.${condition.name}` : condition.name;
}

function counterexampleOf(machine: Machine, traces: Map<Condition, Path>): Counterexample | undefined {
  const [first] = traces;
  if (!first) return undefined;
  const [condition, steps] = first;
  const invariant = traces.size > 1 ? 'these properties are violated' : 'the invariant is violated';
  return {
    reason: condition === machine.goal ? 'state-unreachable' : 'invariant-violated',
    message: condition === machine.goal ? 'from the last state, the goal can never be reached' : invariant,
    violated: [...traces.keys()].map((each) => nameOf(each, machine)),
    trace: traceOf(machine, steps),
    location: condition.locate(),
  };
}

export function gapsOf(
  machine: Machine,
  { stopped, widest, overflow }: Pick<Findings, 'stopped' | 'widest' | 'overflow'>,
): Gap[] {
  const growth = widest ? `; ${widest.field} grew the most, to ${widest.values} values or more` : '';
  const stops: Record<NonNullable<Findings['stopped']>, Gap> = {
    time: TIMED_OUT,
    memory: outOfMemory(MORE_HEAP),
    max_states: {
      reason: 'search-cut',
      message: `the search stopped at max_states ${machine.maxStates}`,
      advice: 'Raise "max_states" or --max-states, or shrink the model.',
    },
  };
  return [
    ...(stopped ? [{ ...stops[stopped], message: stops[stopped].message + growth }] : []),
    ...(overflow ? [overflowGap(machine, overflow)] : []),
  ];
}

function overflowGap(machine: Machine, { transition, field }: Dropped): Gap {
  const raisable = machine.intBound < LARGEST_COUNTER;
  return {
    reason: 'search-cut',
    message: `${transition.label} takes ${field} past ${raisable ? 'int_bound' : 'the limit of'} ${counterBound(machine)}, so what follows was not searched`,
    advice: `Give ${transition.label} a "when" that keeps ${field} finite${raisable ? ', or raise "int_bound" or --int-bound' : ''}.`,
    location: transition.locate(),
  };
}

/** Usually a misspelling, which disables a transition or makes a `forbid` hold for ever. */
export function impossibleValues(machine: Machine, layout: Layout): string[] {
  const inGuards = machine.transitions.flatMap(({ label, when }) =>
    when
      .filter((term) => layout.code(term) === undefined)
      .map(
        ({ field, value }) =>
          `${label} waits for ${String(machine.fields[field])} to be ${JSON.stringify(value)}, which it never is`,
      ),
  );
  return [...inConditions(machine, layout), ...inGuards];
}

function inConditions(machine: Machine, layout: Layout): string[] {
  return conditionsOf(machine).flatMap(({ name, kind, terms }) =>
    terms
      .filter((term) => layout.code(term) === undefined)
      .map(({ field, value }) => {
        const why =
          isInteger(value) && Math.abs(value) > machine.intBound
            ? `is outside int_bound ${machine.intBound}`
            : 'the field can never hold';
        const effect = kind === 'forbid' ? 'it is true in every state searched' : 'it is false in every state';
        return `${name} compares ${String(machine.fields[field])} with ${JSON.stringify(value)}, which ${why}, so ${effect}`;
      }),
  );
}

function traceOf(machine: Machine, steps: Path): Trace {
  return boundedTrace(steps.length, machine.fields.length, (index) => {
    const { label, state } = steps.at(index);
    return { action: label, values: valuesOf(machine, state) };
  });
}

export function valuesOf({ fields }: Machine, state: Step['state']): Record<string, ItfValue> {
  return Object.fromEntries(fields.map((name, field) => [name, itfOf(state[field] ?? null)]));
}

function itfOf(value: Value): ItfValue {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  return isInteger(value) ? itfInteger(value) : itfOpaque(JSON.stringify(value));
}
