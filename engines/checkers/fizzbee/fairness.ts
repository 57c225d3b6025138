/**
 * FizzBee's rules of fairness, which its graph does not record. An action is as fair as it is declared, for each
 * instance of its role. A thread that has started, and each outcome of a fair choice, are strongly fair.
 */
import type { Fairness } from '../../core/search/fair-loop.js';
import type { Graph } from '../../core/search/graph.js';
import type { Ast } from './ast.js';
import { edgesFrom, labelAt, type LinkGraph } from './state-graph.js';
import { nodesAlong } from './statements.js';

/** The steps that a behaviour may repeat for ever: any but a crash, and standing still. */
export interface Loops extends Graph {
  /** By edge: the edge of the state graph, or STUTTER. */
  origins: number[];
  fairness: Fairness[];
  /** The nodes with a fair choice whose role instance is not known. */
  unowned: Set<number>;
}

export const STUTTER = -1;

interface Duty {
  key: string;
  strong: boolean;
}

/** `places` gives a node's threads' places. */
export function loopsOf(graph: LinkGraph, ast: Ast, places: (node: number) => string[]): Loops {
  const levels = levelsOf(ast);
  const loops = { offsets: [0], targets: [] as number[], origins: [] as number[], initial: [] as number[] };
  const duties = new Map<string, { id: number; strong: boolean }>();
  const dutyOf: number[] = [];
  /** For a node in the middle of a step, the role instance whose action it is. */
  const owners = new Map<number, string | undefined>();
  const unowned = new Set<number>();
  const add = (target: number, origin: number, duty?: Duty): void => {
    if (duty && !duties.has(duty.key)) duties.set(duty.key, { id: duties.size, strong: duty.strong });
    dutyOf.push(duties.get(duty?.key ?? '')?.id ?? -1);
    loops.targets.push(target);
    loops.origins.push(origin);
  };

  for (let node = 0; node < graph.size; node++) {
    const edges = edgesFrom(graph, node);
    const threads = [...new Set(edges.map((edge) => labelAt(graph, edge).Name))]
      .filter((name) => /^thread-/.test(name))
      .sort();
    const here = places(node);
    const choice = graph.resting[node] ? undefined : here.find((place) => isFairChoice(ast, place));
    const owner = choice?.startsWith('Roles') ? (choice.includes('.Actions') ? owners.get(node) : undefined) : '';
    if (choice && owner === undefined) unowned.add(node);

    for (const edge of edges) {
      const { Name, Type } = labelAt(graph, edge);
      const target = graph.targets[edge] ?? 0;
      if (Name === 'crash' || Name.startsWith('crash-role')) continue;
      if (!graph.resting[target]) owners.set(target, Type === 'action' ? /^[^.]*/.exec(Name)?.[0] : owners.get(node));
      const level = Type === 'action' ? levels.get(Name.replace(/#\d+/, '')) : undefined;
      // The graph lists threads without their slots, so a link is matched to its thread only where all can move.
      const place = threads.length === here.length ? here[threads.indexOf(Name)] : here.join();
      if (level) add(target, edge, { key: Name, strong: level === 'FAIRNESS_LEVEL_STRONG' });
      else if (threads.includes(Name)) add(target, edge, { key: `${Name} ${place}`, strong: true });
      else add(target, edge, choice ? { key: `${Name} ${choice} ${owner}`, strong: true } : undefined);
    }
    if (graph.resting[node]) {
      add(node, STUTTER);
      loops.initial.push(node);
    }
    loops.offsets.push(loops.targets.length);
  }

  const fairness = [...duties.values()].map(({ id, strong }): Fairness => {
    const offers = (node: number): boolean => {
      for (let edge = loops.offsets[node] ?? 0; edge < (loops.offsets[node + 1] ?? 0); edge++) {
        if (dutyOf[edge] === id) return true;
      }
      return false;
    };
    // The middle of another action's step is no break in being enabled.
    return {
      strong,
      enabled: (node) => (!strong && !graph.resting[node]) || offers(node),
      taken: (edge) => dutyOf[edge] === id,
    };
  });
  return { ...loops, fairness, unowned };
}

/** The fair actions, as `Act` or `Role.Act`. */
function levelsOf({ actions, roles = [] }: Ast): Map<string, string> {
  const fair = (list: Ast['actions'] = [], prefix = ''): [string, string][] =>
    list.flatMap(({ name = '', fairness: { level = '' } = {} }) =>
      /WEAK|STRONG/.test(level) ? [[prefix + name, level]] : [],
    );
  return new Map([...fair(actions), ...roles.flatMap((role) => fair(role.actions, `${role.name ?? ''}.`))]);
}

function isFairChoice(ast: Ast, place: string): boolean {
  return place.endsWith('.any') && /WEAK|STRONG/.test(nodesAlong(ast, place).at(-1)?.anyStmt?.fairness?.level ?? '');
}
