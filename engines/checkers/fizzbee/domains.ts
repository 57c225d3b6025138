/** The limit of a symmetry domain bounds the search: at the limit, FizzBee disables whatever asks for one more value. */
import { domainsIn, type Domain } from '../../languages/fizz/symmetry.js';
import type { Ast } from './ast.js';
import { jsonOf, type Node } from './state-graph.js';
import { actionsIn, functionsOf, pythonOf, sitesIn, type Definition } from './statements.js';

export interface DomainLimit {
  /** Such as `IDS.limit`. */
  name: string;
  /** As it is written, if it is no plain number. */
  value: number | string;
  /** How many more values fit at a node. Zero, unless `isMeasured`. */
  roomAt: (node: Node) => number;
  /** The most that one step may ask for. */
  demand: number;
  /** The limit and the names of the values are written plainly enough to tell the room. */
  isMeasured: boolean;
  /** `withRoomierDomains` raises it. */
  isRaised: boolean;
}

export function domainLimitsOf(ast: Ast | undefined): DomainLimit[] {
  const domains = domainsIn((ast?.stmts ?? []).map(pythonOf).join('\n'));
  return domains.flatMap((domain) => {
    // Arithmetic makes the values of an interval too.
    const demand = domain.kind === 'interval' ? Infinity : demandOn(domain, domains, ast ?? {});
    if (domain.isMaterialized || demand === 0) return [];
    return domain.limits.map(({ name, value }) => ({
      name: `${domain.variable}.${name}`,
      value,
      demand,
      isMeasured: typeof value === 'number' && domain.prefix !== undefined,
      isRaised: domain.kind !== 'rotational',
      roomAt: (node: Node) => Math.max(0, typeof value === 'number' ? value - usageOf(name, domain, node) : 0),
    }));
  });
}

function usageOf(
  limit: string,
  { prefix, kind, limits }: Domain,
  { state, roles, threads, channel_messages }: Node,
): number {
  if (prefix === undefined) return Infinity;
  const text = jsonOf([state, roles, threads, channel_messages]);
  const ids = [
    ...new Set(
      text
        .split(prefix)
        .slice(1)
        .flatMap((rest) => /^-?\d+/.exec(rest)?.[0] ?? []),
    ),
  ].map(Number);
  const spread = ids.length > 0 ? Math.max(...ids) - Math.min(...ids) : -1;
  if (limit === 'divergence') return spread;
  // An interval's limit implies a divergence, if it has none.
  return kind === 'interval' && limits.length === 1 ? spread + 1 : ids.length;
}

/** A receiver that is no other domain, such as a segment or a parameter, may belong to this one. */
function demandOn(domain: Domain, domains: Domain[], ast: Ast): number {
  const others = domains.filter((each) => each !== domain).map(({ variable }) => variable);
  const defs = [ast, ...(ast.roles ?? [])].flatMap(({ stmts = [] }) => stmts.map(pythonOf));
  const constructors = (ast.roles ?? []).flatMap(({ name, actions = [] }) =>
    actions.filter((action) => action.name === 'Init').map((init) => ({ ...init, name })),
  );
  const routines = [...functionsOf(ast), ...constructors];

  const ofCode = (code: string, callers: string[], repeats = /\bfor\b/.test(code)): number => {
    const calls = [...code.matchAll(/(?:(\w*)\s*\.\s*)?(\w+)\s*\(/g)].map(([, receiver, name = '']) => {
      if (receiver !== undefined && /^(fresh|choices)$/.test(name)) return Number(!others.includes(receiver));
      if (callers.includes(name)) return 0;
      return Math.max(
        0,
        ...routines.filter((each) => each.name === name).map((each) => ofDefinition(each, [...callers, name])),
        ...defs.filter((def) => def.startsWith(`def ${name}(`)).map((def) => ofCode(def, [...callers, name])),
      );
    });
    const total = calls.reduce((sum, each) => sum + each, 0);
    return total > 0 && repeats ? Infinity : total;
  };
  const ofDefinition = (definition: Definition, callers: string[]): number => {
    const sites = sitesIn(definition);
    const looped = sites.flatMap(({ statement }) => sitesIn(statement.forStmt ?? statement.whileStmt ?? {}));
    return sites.reduce((sum, { statement }) => {
      // A choice is written as a loop, but is made once.
      const code = pythonOf(statement).replace(/^for\b/, '');
      return sum + ofCode(code, callers, looped.some((each) => each.statement === statement) || undefined);
    }, 0);
  };
  const steps = actionsIn(ast).filter(({ name }) => name !== 'Init');
  return Math.max(0, ...steps.map((action) => ofDefinition(action, [])));
}
