/**
 * TLC labels a step `Next` where its choice depends on the state, and 1.7.4 never gives an action's arguments. The state
 * graph has both, so for a small model the steps of a counterexample are looked up there.
 */
import { impurityOf, type Job } from '../../checker.js';
import type { Evidence, StateGraph, Trace, TraceState } from '../../evidence.js';
import { canonical } from '../../kit/itf.js';
import { mapSteps, unrolled } from '../../kit/trace.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { fieldsOf } from '../../languages/tla/terms.js';
import type { Stage } from './command.js';
import { inputsOfModel } from './inputs.js';

/** The counterexample is known by now, so its names must not keep anyone waiting. */
const MOST_STATES = 5000;
const LONGEST_MS = 20_000;
const CHOICE = /\\E\b|\\exists\b|∃/;

export async function withCalls(job: Job, staged: Stage, model: TlaModel, evidence: Evidence): Promise<Evidence> {
  const { counterexample, distinctStates = Infinity, fault, sampled } = evidence;
  const trace = counterexample?.trace;
  if (!trace || fault || sampled || job.mutant || distinctStates > MOST_STATES) return evidence;
  if (!unrolled(trace).some((state) => hidesPicks(state, model)) || impurityOf(inputsOfModel(model, job)))
    return evidence;

  const { explore } = await import('./graph/index.js');
  const hurried: Job = { ...job, run: (command) => job.run({ ...command, timeoutMs: LONGEST_MS }) };
  try {
    // The graph has no SYMMETRY or VIEW, so it may take more states to get as far.
    const { graph } = await explore(hurried, staged, model, Math.min(4 * distinctStates + 100, 2 * MOST_STATES), false);
    return graph ? { ...evidence, counterexample: { ...counterexample, trace: namedFrom(graph, trace) } } : evidence;
  } catch {
    // The counterexample stands, in TLC's own words.
    return evidence;
  }
}

function hidesPicks({ action, picks }: TraceState, { modules }: TlaModel): boolean {
  const named = modules.flatMap(({ definitions }) => definitions).filter(({ name }) => name === nameIn(action));
  return !picks && named.some(({ node }) => fieldsOf(node, 'parameter').length > 0 || CHOICE.test(node.text));
}

/** Where several steps join two states, each is a true account; one of the action that TLC names comes first. */
export function namedFrom({ states, edges }: StateGraph, trace: Trace): Trace {
  const numbers = new Map(states.map((values, number) => [canonical(values), number]));
  const path = unrolled(trace).map(({ values }) => numbers.get(canonical(values)));
  return mapSteps(trace, (state, at) => {
    const ways = edges.filter(({ from, to }) => from === path[at - 1] && to === path[at]);
    const own = ways.filter(({ action }) => action === nameIn(state.action));
    if (state.picks || ways.length === 0) return state;
    const [{ action, picks }] = [...own, ...ways] as [StateGraph['edges'][number]];
    return {
      ...state,
      ...(Object.keys(picks).length > 0 && { picks }),
      ...(own.length === 0 && { call: { action, picks } }),
    };
  });
}

function nameIn(label: string | null): string | undefined {
  return label?.replace(/^(\w+!)+/, '');
}
