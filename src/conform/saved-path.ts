/** Finds a saved path in a model, and cuts out the part of the model that it takes to replay that path. */
import type { Failure } from '../../engines/core/ir/failure.js';
import type { Label } from '../../engines/core/system.js';
import { Refusal, type GraphEdge, type StateGraph } from '../../engines/evidence.js';
import { canonical } from '../../engines/kit/itf.js';
import { readSource } from '../../engines/kit/source.js';
import type { Followed, Wanted } from './followed.js';
import { entryOf, inTermsOf, opensTrace, stepsOfTrace, type SavedStep } from './itf-log.js';
import { lacking } from './model.js';
import type { Work } from './pace.js';
import { fieldsOf, Layout } from './plain.js';
import { NOT_ALLOWED } from './trial.js';

const LARGEST_MEBIBYTES = 256;
/** An empty map is sent in the form that it has when it is full, which only states off the path may show. */
const NEARBY_STEPS = 5000;
const ADVICE =
  'If the model or its constants have changed since the path was saved, replay all of it and save a new one.';

/** A state of the path, and the step that leads there. */
export interface Stop {
  state: number;
  label?: Label;
  before?: Stop;
}

export function readPath(file: string): SavedStep[] {
  const { text } = readSource(file, LARGEST_MEBIBYTES);
  let steps: SavedStep[];
  try {
    steps = stepsOfTrace(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (opensTrace(text)) throw new Refusal('bad-input', `${file}: ${error.message}`);
    throw new Refusal('bad-input', `${file} is not an ITF trace`, { advice: 'Save one with --report itf=<file>.' });
  }
  if (steps.length > 0) return steps;
  const advice = 'A run that finds nothing wrong has no path to save.';
  throw new Refusal('bad-input', `${file} has no states, so there is nothing to replay`, { advice });
}

/** Gives its stops, or why the model cannot tell. Throws a Refusal if the model has no such path. */
export function* findPath(model: Followed, saved: SavedStep[], file: string): Work<Stop[] | Failure> {
  // A checker's state may hold more than it shows, so a saved one may stand for several.
  let ends: (Stop | undefined)[] = [undefined];
  for (const [number, step] of saved.entries()) {
    const isForbidden = number > 0 && step.action?.endsWith(NOT_ALLOWED);
    const action = isForbidden ? step.action?.slice(0, -NOT_ALLOWED.length) : step.action;
    const wanted = inTermsOf(model, entryOf({ ...step, action: action ?? null }, number));
    assertNamesKnown(model, wanted, `${file}, ${number > 0 ? `step ${number}` : 'the first state'}`);
    const next = new Map<number, Stop>();
    let doubt: Failure | undefined;
    for (const before of ends) {
      const found = stepsFrom(model, before?.state, isForbidden ? { ...wanted, state: undefined } : wanted);
      doubt ??= found.failure;
      if (!isForbidden) for (const { to, ...label } of found.steps) next.set(to, { state: to, label, before });
      else if (before && action && found.steps.length === 0 && !found.failure)
        next.set(before.state, { state: before.state, label: { action, picks: step.picks ?? {} }, before });
      yield;
    }
    if (next.size === 0 && doubt) return doubt;
    if (next.size === 0) {
      const name = `step ${number}${action ? `, ${action},` : ''}`;
      const fault = isForbidden
        ? `${name} was forbidden, and is now allowed`
        : `${name} is not possible there, or leads to another state`;
      const why = number > 0 ? fault : 'it does not start in an initial state';
      throw new Refusal('bad-input', `${file} is not a path of the model: ${why}`, { advice: ADVICE });
    }
    ends = [...next.values()];
  }
  const stops: Stop[] = [];
  for (let stop = ends[0]; stop; stop = stop.before) stops.push(stop);
  return stops.reverse();
}

/** It has every outcome of the path's steps, from every state that the program may be in by then. */
export function* excerptAround(model: Followed, [first, ...stops]: Stop[]): Work<StateGraph> {
  const start = (first as Stop).state;
  const numbers = new Map<number, number>();
  const numberOf = (state: number): number => numbers.get(state) ?? numbers.set(state, numbers.size).size - 1;
  const graph: StateGraph = { states: [], initial: [numberOf(start)], edges: [], frontier: [] };
  const add = (from: number, steps: Steps): void => {
    for (const step of steps) graph.edges.push({ ...step, from: numberOf(from), to: numberOf(step.to) });
  };

  let states = new Set([start]);
  for (const { label } of stops) {
    const { action, picks } = label as Label;
    const next = new Set<number>();
    for (const state of states) {
      const found = stepsFrom(model, state, { action, picks: fieldsOf(picks, new Layout()) });
      const steps = found.steps.filter((step) => canonical(step.picks) === canonical(picks));
      add(state, steps);
      if (found.failure) graph.frontier.push(numberOf(state));
      for (const { to } of steps.length > 0 ? steps : [{ to: state }]) next.add(to);
      yield;
    }
    states = next;
  }

  const most = graph.edges.length + NEARBY_STEPS;
  for (const state of numbers.keys()) {
    const found = stepsFrom(model, state, {}, most - graph.edges.length);
    add(state, found.steps);
    // Where steps are left out, looking for them may have taken long.
    if (found.failure ?? graph.edges.length >= most) break;
    yield;
  }
  return { ...graph, states: [...numbers.keys()].map((state) => model.valuesIn(state)) };
}

type Steps = Omit<GraphEdge, 'from'>[];

function stepsFrom(
  model: Followed,
  from: number | undefined,
  wanted: Wanted,
  most = Infinity,
): { steps: Steps; failure?: Failure } {
  const steps: Steps = [];
  const failure = model.steps(from, wanted, (to, labelOf) => {
    const { action, picks } = labelOf();
    return steps.push({ to, action, picks }) < most;
  });
  return { steps, failure };
}

function assertNamesKnown(model: Followed, { action, state = {} }: Wanted, place: string): void {
  const variable = Object.keys(state).find((name) => !model.variables.has(name));
  const unknown =
    action !== undefined && !model.actions.has(action)
      ? lacking('action', action, model.actions)
      : variable !== undefined && lacking('variable', variable, model.variables);
  if (unknown) throw new Refusal('bad-input', `${place}: ${unknown.message}`, { advice: unknown.advice });
}
