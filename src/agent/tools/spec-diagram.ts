/** Checks a spec of any language that has states, and draws it. */
import { Refusal, type Trace, type TraceState } from '../../../engines/evidence.js';
import { canonical } from '../../../engines/kit/itf.js';
import { counted } from '../../../engines/kit/text.js';
import { numberAt, shortenedTrace, unrolled } from '../../../engines/kit/trace.js';
import { formatState, type Fields } from '../../../engines/kit/values.js';
import { checkSpec } from '../../check/check.js';
import type { Settings } from '../../check/options.js';
import { stateGraph } from '../../conform/graph.js';
import type { GraphResult } from '../../conform/types.js';
import { cause } from '../../report/result.js';
import { callOf } from '../../report/story/call.js';
import type { Result, Verdict } from '../../verdict/result.js';
import { VOCABULARY } from '../../verdict/vocabulary.js';
import { drawn, MOST_STATES, stepsLabel, type Diagram, type Graph } from './diagram.js';

export interface SpecDiagram extends Diagram {
  /** Null for a spec with no property. */
  verdict: Verdict | null;
  hasCounterexample: boolean;
  message: string;
}

/** A Result says why there is no diagram. */
export async function specDiagram(path: string, settings: Settings): Promise<SpecDiagram | Result> {
  const graph = await stateGraph(path, { ...settings, maxStates: MOST_STATES });
  if ('verdict' in graph) return graph;
  const result = await checkSpec(path, 'verify', settings);
  if (result.verdict === 'ERROR' && result.reason !== 'no-property') return result;
  const verdict = result.verdict === 'ERROR' ? null : result.verdict;
  const trace = verdict === 'VIOLATION' ? result.trace : null;

  const isWhole = graph.complete && graph.states.length <= MOST_STATES;
  const marked = trace && isWhole ? markedIn(graph, trace) : undefined;
  const isPathOnly = trace !== null && !marked;
  const shown = marked ?? (trace ? pathOf(trace) : firstStatesOf(graph));
  const partial = isPathOnly
    ? ['only the counterexample is drawn']
    : isWhole
      ? []
      : [`only the first ${counted(shown.states.length, 'state')} are drawn, and more may be reachable`];
  return {
    ...drawn(shown, verdict && VOCABULARY[verdict].machine, partial),
    verdict,
    hasCounterexample: trace !== null,
    message: cause(result),
  };
}

export function refusalIn(result: Result): Refusal {
  return new Refusal('bad-input', [cause(result), result.advice].filter(Boolean).join('. '));
}

function describe(values: Fields): string {
  return formatState(values).join(', ');
}

function firstStatesOf({ states, initial, edges }: GraphResult): Graph {
  return {
    states: states.slice(0, MOST_STATES).map(describe),
    initial: initial.filter((state) => state < MOST_STATES),
    edges: edges
      .filter(({ from, to }) => Math.max(from, to) < MOST_STATES)
      .map((edge) => ({ from: edge.from, to: edge.to, label: callOf(edge) })),
    marked: [],
  };
}

/** Undefined if the trace is no path of the graph, as where a checker shows its states in another form. */
function markedIn(graph: GraphResult, trace: Trace): Graph | undefined {
  const texts = graph.states.map(canonical);
  const steps = unrolled(trace);
  const marked = steps.map(({ values }) => texts.indexOf(canonical(values)));
  if (trace.omitted || marked.includes(-1) || new Set(texts).size < texts.length) return undefined;
  const shown = firstStatesOf(graph);
  for (const [at, step] of [...steps.entries()].slice(1).reverse()) {
    const between = shown.edges.filter(({ from, to }) => from === marked[at - 1] && to === marked[at]);
    const edge = between.find(({ label }) => label.endsWith(callIn(step))) ?? between[0];
    if (!edge) return undefined;
    edge.label = `${at}. ${edge.label}`;
  }
  return { ...shown, marked: [...new Set(marked)] };
}

function pathOf(whole: Trace): Graph {
  const { states, omitted, loop, loopStep } = shortenedTrace(whole, MOST_STATES);
  const numbers = states.map((_, place) => numberAt(place, omitted));
  const edges = states.slice(1).map((step, from) => ({
    from,
    to: from + 1,
    label: stepsLabel((numbers[from] ?? 0) + 1, numbers[from + 1] ?? 0, callIn(step)),
  }));
  const [last, back] = [states.length - 1, numbers.indexOf(loop ?? -1)];
  const label = loopStep ? `${(numbers[last] ?? 0) + 1}. ${callIn(loopStep)}` : 'stays here for ever';
  if (back >= 0) edges.push({ from: last, to: back, label });
  return { states: states.map(({ values }) => describe(values)), initial: [0], edges, marked: [...states.keys()] };
}

function callIn(step: Omit<TraceState, 'values'>): string {
  return callOf(step.call ?? step);
}
