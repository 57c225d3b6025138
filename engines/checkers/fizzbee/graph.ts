/** Reads the state graph that FizzBee writes after a pass. It is the only sign of a search that a bound cut. */
import type { DomainLimit } from './domains.js';
import { FiredActions } from './fired-actions.js';
import { limitIn, LIMIT_NAMES, type LimitName, type StateConfig } from './settings.js';
import { forEachLink, forEachNode, isResting, variablesAt, type Node } from './state-graph.js';

export interface Limit {
  name: LimitName;
  value: number;
  /** Set for an entry of `action_options`. */
  action?: string;
}

export interface Graph {
  nodes: number;
  /** The limits that some node stands at. */
  reached: Limit[];
  /** The limits of symmetry domains. One is reached if some step may have asked for more than there was room for. */
  domains: (DomainLimit & { reached: boolean })[];
  /** The assertions that some node breaks, by index. */
  failed: number[];
  /** The liveness and `exists` assertions whose body is false in some state, by index. */
  sometimesFalse: Set<number>;
  variables: Set<string>;
  /** Some step may have a choice in it. */
  forks: boolean;
  /** Those that some link takes, as `Act` or `Role.Act`. */
  actions: Set<string> | undefined;
  /** Those of them that never lead to another node. */
  idleActions: Set<string>;
}

export function limitsOf(config: StateConfig): Limit[] {
  const scopes = [[undefined, config.options] as const, ...Object.entries(config.actionOptions ?? {})];
  return scopes
    .flatMap(([action, limits]) => LIMIT_NAMES.map((name) => ({ name, value: limitIn(limits, name), action })))
    .filter(({ value }) => value !== 0);
}

export function standsAt(node: Node, { name, value, action }: Limit): boolean {
  if (name === 'max_concurrent_actions') {
    const threads = isResting(node) ? (node.threads ?? []) : [];
    // A stack names the role but not its instance, so a limit for each instance is counted over all of them.
    const counted = threads.filter(({ stack }) => !action || stack?.[0]?.name === withoutInstance(action));
    return counted.length >= value;
  }
  if (!action) return (node.stats?.totalActions ?? 0) >= value;

  // `Role#0.Act` limits one instance, `Role#.Act` each instance, and `Role.Act` all of them together.
  const counts = Object.entries(node.stats?.counts ?? {})
    .filter(([taken]) => [taken, taken.replace(/#\d+/, '#'), withoutInstance(taken)].includes(action))
    .map(([, count]) => count);
  return (action.includes('#') ? Math.max(0, ...counts) : counts.reduce((sum, count) => sum + count, 0)) >= value;
}

function withoutInstance(action: string): string {
  return action.replace(/#\d*/, '');
}

/** Undefined when the files are missing or damaged. */
export async function readGraph(
  folder: string,
  limits: Limit[],
  domainLimits: DomainLimit[],
): Promise<Graph | undefined> {
  let [nodes, forks] = [0, false];
  const reached = new Set<Limit>();
  const domains = domainLimits.map((limit) => ({ ...limit, reached: false }));
  const choices = new Set<number>();
  const failed = new Set<number>();
  const sometimesFalse = new Set<number>();
  const variables = new Set<string>();
  try {
    await forEachNode(folder, (read) => {
      const node = read();
      if (!node.stats) throw new SyntaxError('a node has no statistics');
      if (!isResting(node) && node.threads?.length) choices.add(nodes);
      nodes++;
      for (const domain of domains) domain.reached ||= domain.roomAt(node) < domain.demand;
      if (isResting(node)) node.witness?.[0]?.forEach((isTrue, index) => isTrue || sometimesFalse.add(index));
      forks ||= node.name !== 'yield';
      for (const [name] of variablesAt(node)) variables.add(name);
      for (const limit of limits) if (!reached.has(limit) && standsAt(node, limit)) reached.add(limit);
      for (const index of node.failedInvariants?.[0] ?? []) failed.add(index);
    });
  } catch {
    return undefined;
  }
  if (nodes === 0) return undefined;
  const fired = await firedActions(folder, choices);
  const idleActions = fired?.idle() ?? new Set();
  return {
    nodes,
    reached: [...reached],
    domains,
    failed: [...failed],
    sometimesFalse,
    variables,
    forks,
    actions: fired?.names,
    idleActions,
  };
}

/** Undefined when the files are missing or damaged. */
async function firedActions(folder: string, choices: Set<number>): Promise<FiredActions | undefined> {
  const fired = new FiredActions(choices);
  try {
    const found = await forEachLink(folder, (source, target, { Name, Type }) => {
      fired.add(source, target, Type === 'action' ? withoutInstance(Name) : undefined);
    });
    return found ? fired : undefined;
  } catch {
    return undefined;
  }
}
