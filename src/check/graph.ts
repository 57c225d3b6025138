/** The state graph of a spec, whatever its properties say. */
import { combine, Refusal, type Evidence, type StateGraph } from '../../engines/evidence.js';
import { withBagsAsArrays } from '../../engines/kit/bags.js';
import { builtinChecker, defaultChecker, languageOf } from '../../engines/registry.js';
import { withoutLeak } from '../spec/confinement.js';
import { problemOf } from '../verdict/problem.js';
import { inquire } from './examine.js';
import { modelOf, type ModelIdentity } from './model-identity.js';
import type { Settings } from './options.js';
import { plan, type Plan, type SoundPlan } from './plan.js';

export interface Exploration {
  graph?: StateGraph;
  /** The model has more states than were asked for. */
  hasMore?: boolean;
  /** The checker that was asked. */
  engine?: string;
  /** The default checker, if it is not installed and that one took its place. */
  standsInFor?: string;
  model?: ModelIdentity;
  /** The limits that cut the graph, or why there is none. */
  evidence: Evidence;
}

/** The graph has at most `maxStates` states. Never rejects. */
export async function graphOf(path: string, maxStates: number, given: Settings = {}): Promise<Exploration> {
  let engine: string | undefined;
  try {
    const planned = await planForGraph(path, given);
    engine = planned.name;
    if (planned.fault) return { engine, evidence: { fault: withoutLeak(planned.fault, given.confinement) } };
    return { ...(await explore(planned, maxStates)), standsInFor: planned.standsInFor, model: modelOf(planned) };
  } catch (error) {
    return { engine, evidence: { fault: withoutLeak(problemOf(error), given.confinement) } };
  }
}

/** Unless the caller names a checker, rsm's own is taken where the language's default gives no graph. */
async function planForGraph(path: string, given: Settings): Promise<Plan> {
  const language = languageOf(path);
  const usual = language && (await defaultChecker(language, 'verify').load()).checker;
  const own = language && !usual?.graph ? builtinChecker(language) : undefined;
  return plan(path, 'verify', { ...given, engine: given.engine ?? own?.name });
}

async function explore(planned: SoundPlan, maxStates: number): Promise<Exploration> {
  const { checker, name, settings, remarks } = planned;
  const graphFor = checker.graph?.bind(checker);
  if (!graphFor) throw new Refusal('unsupported', `${String(name)} gives no state graph`);
  const question = {
    key: `graph ${maxStates}`,
    ask: (job: Parameters<typeof graphFor>[0]) => graphFor(job, maxStates),
  };
  const { evidence, keep } = await inquire(planned, settings, question);
  const { graph, ...rest } = evidence;
  const all = combine({ warnings: remarks.warnings }, rest, { gaps: remarks.gaps });
  if (!graph || all.fault || all.failure) return { engine: name, evidence: all };
  if (all.gaps?.length === 0) keep?.();
  const hasMore = graph.states.length > maxStates;
  const kept = hasMore ? firstStatesOf(graph, maxStates) : graph;
  const shown = kept.hasBags ? { ...kept, states: kept.states.map((state) => withBagsAsArrays(state)) } : kept;
  return { graph: shown, hasMore, engine: name, evidence: all };
}

/** A checker goes past the limit, to learn that there is more. It numbers the states as it finds them. */
function firstStatesOf(graph: StateGraph, count: number): StateGraph {
  const isKept = (state: number): boolean => state < count;
  const states = graph.states.slice(0, count);
  const leaving = graph.edges.flatMap(({ from, to }) => (isKept(to) ? [] : from));
  // With no state known to have all its steps, a reader knows that a run may also start elsewhere.
  const frontier = graph.initial.every(isKept) ? new Set([...graph.frontier, ...leaving]) : states.keys();
  return {
    ...graph,
    states,
    initial: graph.initial.filter(isKept),
    edges: graph.edges.filter(({ from, to }) => isKept(from) && isKept(to)),
    frontier: [...frontier].filter(isKept).sort((a, b) => a - b),
  };
}
