/** A spec's state graph as a result of its own. */
import type { Evidence, GraphEdge, StateGraph } from '../../engines/evidence.js';
import { canonical } from '../../engines/kit/itf.js';
import { counted } from '../../engines/kit/text.js';
import type { Result } from '../verdict/result.js';
import { assertKnown, judgeOnModel } from './model.js';
import type { StateSpace } from './state-space.js';
import type { GraphOptions, GraphResult } from './types.js';

type Drawing = Pick<GraphResult, 'states' | 'initial' | 'edges'>;

/** With `only`, states that agree on those variables are one. A Result says why there is no graph. */
export async function stateGraph(spec: string, options: GraphOptions, only?: string[]): Promise<GraphResult | Result> {
  let found: (Drawing & { complete: boolean }) | undefined;
  const result = await judgeOnModel(spec, options, (model) => {
    const edges = model.edges.map(({ from, to, action, picks }) => ({ from, to, action, picks }));
    const whole = { states: model.states.map((state) => model.valuesIn(state)), initial: model.initial, edges };
    if (only) assertKnown('variable', only, model.variables, '--only');
    found = { ...(only ? merged(whole, only) : whole), complete: model.isComplete };
    return extentOf(model);
  });
  if (!found || result.verdict === 'ERROR') return result;
  const { schema, exitCode, advice, warnings } = result;
  const message = withLimits(
    `${counted(found.states.length, 'state')} and ${counted(found.edges.length, 'edge')}`,
    result,
  );
  return { schema, spec, exitCode, message, advice, warnings, ...found };
}

/** The evidence for a claim about all of a graph. */
export function extentOf({ extent: { bounds, gaps } }: StateSpace): Evidence {
  return { bounds, gaps, properties: [{ name: 'conformance' }] };
}

/** A summary, with whatever bound or gap qualifies it. */
export function withLimits(summary: string, { verdict, bounds, message }: Result): string {
  if (verdict !== 'PASS') return `${summary}, but ${message}`;
  const limits = bounds.filter(({ reached }) => reached).map(({ name, value }) => `${name} ${value}`);
  return limits.length > 0 ? `${summary}, bounded by ${limits.join(', ')}` : summary;
}

function merged({ states, initial, edges }: Drawing, variables: string[]): Drawing {
  const groups = new Map<string, { number: number; values: StateGraph['states'][number] }>();
  const numbers = states.map((all) => {
    const values = Object.fromEntries(Object.entries(all).filter(([name]) => variables.includes(name)));
    const key = canonical(values);
    const group = groups.get(key) ?? { number: groups.size, values };
    groups.set(key, group);
    return group.number;
  });
  const renumbered = (state: number): number => numbers[state] as number;
  const distinct = new Map<string, GraphEdge>();
  for (const edge of edges) {
    const [from, to] = [renumbered(edge.from), renumbered(edge.to)];
    distinct.set(`${from} ${to} ${canonical([edge.action, edge.picks])}`, { ...edge, from, to });
  }
  return {
    states: [...groups.values()].map(({ values }) => values),
    initial: [...new Set(initial.map(renumbered))],
    edges: [...distinct.values()],
  };
}
