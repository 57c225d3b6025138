/** A spec's state graph as a result of its own. */
import type { Evidence } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import type { ModelIdentity } from '../check/model-identity.js';
import { identityOf } from '../verdict/label.js';
import type { Result } from '../verdict/result.js';
import { mergedGraph, type Graph } from './merged-graph.js';
import { assertKnown, judgeOnModel } from './model.js';
import type { StateSpace } from './state-space.js';
import type { GraphOptions, GraphResult } from './types.js';

/** With `only`, states that agree on those variables are one. A Result says why there is no graph. */
export async function stateGraph(spec: string, options: GraphOptions, only?: string[]): Promise<GraphResult | Result> {
  let found: (Graph & { complete: boolean }) | undefined;
  let identity: ModelIdentity | undefined;
  const result = await judgeOnModel(spec, options, (model, chosen) => {
    identity = chosen;
    const edges = model.edges.map(({ from, to, action, picks }) => ({ from, to, action, picks }));
    const frontier = model.states.filter((state) => model.isFrontier(state));
    const whole = {
      states: model.states.map((state) => model.valuesIn(state)),
      initial: model.initial,
      edges,
      frontier,
    };
    if (only) assertKnown('variable', only, model.variables, '--only');
    found = { ...(only ? mergedGraph(whole, model.variables, only) : whole), complete: model.isComplete };
    return extentOf(model);
  });
  if (!found || result.verdict === 'ERROR') return result;
  const { schema, exitCode, advice, warnings } = result;
  const message = withLimits(
    `${counted(found.states.length, 'state')} and ${counted(found.edges.length, 'edge')}`,
    result,
  );
  return { schema, ...identityOf({ spec, ...identity }), exitCode, message, advice, warnings, ...found };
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
