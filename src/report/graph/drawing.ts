/** What every picture of a state graph is made from. */
import type { GraphEdge } from '../../../engines/evidence.js';
import { counted } from '../../../engines/kit/text.js';
import { formatState, formatValue, type Fields } from '../../../engines/kit/values.js';
import type { GraphResult } from '../../conform/types.js';
import { constantIn, without } from '../story/index.js';
import { markedCall } from './caveats.js';

/** The steps from one state to another. */
export interface Arrow {
  from: number;
  to: number;
  calls: string[];
}

export interface Drawing {
  /** The variables that have one value in every state. */
  constant: Fields;
  /** Each state's other variables, as `name = value`. */
  facts: string[][];
  initial: number[];
  arrows: Arrow[];
}

export interface Limits {
  states: number;
  arrows: number;
}

export function drawingOf({ states, initial, edges }: GraphResult): Drawing {
  const constant = constantIn(states);
  const arrows = new Map<string, Arrow>();
  for (const edge of edges) {
    const arrow = arrows.get(endsOf(edge)) ?? { from: edge.from, to: edge.to, calls: [] };
    arrow.calls.push(markedCall(edge));
    arrows.set(endsOf(edge), arrow);
  }
  const facts = states.map((values) => formatState(without(values, constant)));
  return { constant, facts, initial, arrows: [...arrows.values()] };
}

export function fits({ states, edges }: GraphResult, limits: Limits): boolean {
  return states.length <= limits.states && new Set(edges.map(endsOf)).size <= limits.arrows;
}

/** `purpose` is such as "to draw". */
export function tooLarge(graph: GraphResult, purpose: string, { states }: Limits): [what: string, how: string] {
  const size = `${counted(graph.states.length, 'state')} and ${counted(graph.edges.length, 'edge')}`;
  // A quarter leaves room for the arrows.
  const { variables, count } = fewerVariables(graph.states, Math.min(states / 4, graph.states.length / 2));
  const only = variables.length > 0 ? `${variables.join(',')} (${counted(count, 'state')})` : '<variables>';
  return [
    `a graph of ${size} is too large ${purpose}`,
    `Merge states with --only ${only}, or lower a constant with --const.`,
  ];
}

/** As many variables as make at most `most` states, those with the fewest values first. */
function fewerVariables(states: Fields[], most: number): { variables: string[]; count: number } {
  const columns = Object.keys(states[0] ?? {})
    // The advice is a command to paste.
    .filter((name) => /^[\p{L}\w:#.]+$/u.test(name))
    .map((name) => ({ name, ...numbered(states, (values) => formatValue(values[name] ?? '')) }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => a.count - b.count);
  const variables: string[] = [];
  let groups = numbered(states, () => '');
  for (const { name, numbers } of columns) {
    const finer = numbered(groups.numbers, (group, state) => `${group} ${numbers[state]}`);
    if (finer.count > most) continue;
    variables.push(name);
    groups = finer;
  }
  return { variables, count: groups.count };
}

/** The same number for the same text. Only one copy of each text is kept, since a value may be huge. */
function numbered<T>(items: T[], textOf: (item: T, at: number) => string): { numbers: number[]; count: number } {
  const seen = new Map<string, number>();
  const numbers = items.map((item, at) => {
    const text = textOf(item, at);
    return seen.get(text) ?? seen.set(text, seen.size).size - 1;
  });
  return { numbers, count: seen.size };
}

export function endsOf({ from, to }: Pick<GraphEdge, 'from' | 'to'>): string {
  return `${from}-${to}`;
}
