/** A state machine's graph in Mermaid. */
import type { Findings } from '../../../engines/checkers/machine/explore.js';
import { successors, type State } from '../../../engines/checkers/machine/interpreter.js';
import type { Path, Step } from '../../../engines/checkers/machine/replay.js';
import { counted } from '../../../engines/kit/text.js';
import type { Machine } from '../../../engines/languages/machine/spec.js';
import { mermaidText } from '../../report/mermaid.js';
import { putFirst, shortened } from '../tool.js';

export const MOST_STATES = 60;

export interface Diagram {
  diagram: string;
  note: string;
}

export interface Graph {
  /** What each one says. */
  states: string[];
  initial: number[];
  edges: { from: number; to: number; label: string }[];
  marked: number[];
}

export function diagramOf(machine: Machine, findings: Findings, verdict: string | null): Diagram {
  const trace = machine.invariants.map((each) => findings.violations.get(each)).find(Boolean);
  const large = findings.states > MOST_STATES;
  const graph = large && trace ? pathOf(machine, trace) : graphOf(machine, trace ? shortened(trace, MOST_STATES) : []);
  const shown = trace ? 'only the counterexample is drawn' : `only the first ${MOST_STATES} are drawn`;
  const partial = [
    ...(findings.exhaustive ? [] : ['the search met a limit, so more states are reachable']),
    ...(large ? [`of ${counted(findings.states, 'state')}, ${shown}`] : []),
  ];
  return drawn(graph, verdict, partial);
}

/** `partial` says what it leaves out. */
export function drawn({ states, initial, edges, marked }: Graph, verdict: string | null, partial: string[]): Diagram {
  const lines = [
    ...(verdict ? [`%% verdict: ${verdict}`] : []),
    ...partial.map((why) => `%% PARTIAL: ${why}`),
    ...initial.map((index) => `[*] --> S${index}`),
    ...states.map((state, index) => `S${index} : ${mermaidText(state)}`),
    ...edges.map(({ from, to, label }) => `S${from} --> S${to} : ${mermaidText(label)}`),
    ...marked.map((index) => `class S${index} cex`),
    ...(marked.length > 0 ? ['classDef cex stroke:#c62828,stroke-width:3px'] : []),
  ];
  const note = [...(marked.length > 0 ? ['the numbered edges are the counterexample'] : []), ...partial].join('; ');
  return { diagram: ['stateDiagram-v2', ...lines].join('\n    '), note: note || 'every reachable state is drawn' };
}

/** Mermaid takes the lines in any order, so the start of this is still a diagram. */
export function withCounterexampleFirst(diagram: string): string {
  const marked = new Set(diagram.match(/(?<=^ {4}class )S\d+/gm));
  const matters = (line: string): boolean => {
    const [, from, to] = /^ {4}(S\d+) (?:--> (S\d+) )?: /.exec(line) ?? [];
    return from === undefined || (marked.has(from) && (to === undefined || / : (\d+\.|steps) /.test(line)));
  };
  return putFirst(diagram.split('\n'), matters).join('\n');
}

function graphOf(machine: Machine, trace: Step[]): Graph {
  const states: State[] = [machine.initial];
  const indexOf = (state: State): number =>
    states.findIndex((each) => each.every((value, field) => value === state[field]));
  const edges: Graph['edges'] = [];
  for (const [from, source] of states.entries()) {
    for (const { transition, state } of successors(machine, source)) {
      if (indexOf(state) < 0 && states.length < MOST_STATES) states.push(state);
      if (indexOf(state) >= 0) edges.push({ from, to: indexOf(state), label: transition.label });
    }
  }
  const marked = trace.map(({ state }) => indexOf(state));
  for (const [step, { label }] of trace.entries()) {
    const edge = edges.find(
      (each) => each.from === marked[step - 1] && each.to === marked[step] && each.label === label,
    );
    if (edge) edge.label = `${step}. ${edge.label}`;
  }
  return { states: states.map((state) => describe(machine, state)), initial: [0], edges, marked };
}

function pathOf(machine: Machine, trace: Path): Graph {
  const steps = shortened({ length: trace.length, at: (step) => [step, trace.at(step)] as const }, MOST_STATES);
  const edges = steps.slice(1).map(([step, { label }], from) => {
    const first = (steps[from]?.[0] ?? 0) + 1;
    return { from, to: from + 1, label: stepsLabel(first, step, label ?? '') };
  });
  return {
    states: steps.map(([, { state }]) => describe(machine, state)),
    initial: [0],
    edges,
    marked: [...steps.keys()],
  };
}

/** For an arrow that may stand for the steps that a long trace has lost. */
export function stepsLabel(first: number, last: number, call: string): string {
  return first === last ? `${last}. ${call}` : `steps ${first} to ${last}`;
}

function describe({ fields }: Machine, state: State): string {
  return fields.map((name, field) => `${name}=${String(state[field])}`).join(', ');
}
