/** Says why a line of a log fits no step. */
import type { Counterexample, Problem } from '../../engines/evidence.js';
import type { Entry } from './log.js';
import { lacking } from './model.js';
import { agrees } from './plain.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Position } from './tracker.js';
import type { Impossibility } from './types.js';

const MOST_ALLOWED = 20;

/** A name that the model lacks is a fault of the log, and no evidence against the program. */
export function unknownIn(
  model: StateSpace,
  { action, picks = {}, state = {} }: Entry,
): Omit<Problem, 'reason'> | undefined {
  const variable = Object.keys(state).find((name) => !model.variables.has(name));
  if (variable !== undefined) return lacking('variable', variable, model.variables);
  if (action !== undefined && !model.actions.has(action)) return lacking('action', action, model.actions);
  if (action !== undefined && model.deadActions.includes(action)) return undefined;
  const known = model.picksOf(action);
  const pick = Object.keys(picks).find((name) => !known.has(name));
  return pick === undefined
    ? undefined
    : lacking(action === undefined ? 'pick' : `pick of ${action} called`, pick, known);
}

export function explained(
  model: StateSpace,
  from: Position,
  { action, picks = {}, state }: Entry,
): Pick<Counterexample, 'message' | 'advice'> & Pick<Impossibility, 'allowed'> {
  const likeness = (edge: Edge): number =>
    action === undefined || action === edge.action ? 1 + Number(agrees(edge.picks, picks)) : 0;
  const nearest = from.edges.toSorted((a, b) => likeness(b) - likeness(a));
  const allowed = new Map<string, Impossibility['allowed'][number]>();
  for (const edge of nearest) {
    if (allowed.size === MOST_ALLOWED) break;
    const step = { ...model.plainStep(edge), state: model.plainState(edge.to) };
    allowed.set(`${edge.label} ${edge.to}`, step);
  }

  const hasOtherPicks = Object.keys(picks).length > 0 && nearest.some((edge) => likeness(edge) === 1);
  const hasSuchStep = nearest.some((edge) => likeness(edge) === 2);
  const names = [...new Set(nearest.map((edge) => edge.action))]
    .map((name) => (name === action && !hasSuchStep ? `${name} with other picks` : name))
    .join(', ');
  const what = hasSuchStep
    ? `${action === undefined ? 'no step leads' : `${action} does not lead`} to this state`
    : `${action ?? 'a step'}${hasOtherPicks ? ' with these picks' : ''} is not possible here`;
  const isNoStep = action === undefined && state && from.states.some((each) => agrees(model.valuesIn(each), state));
  return {
    message: `${what}; the model allows ${names || 'no further step'}`,
    advice: isNoStep
      ? 'The run is in this state already. Log only steps: not the initial state, nor one twice.'
      : undefined,
    allowed: [...allowed.values()],
  };
}
