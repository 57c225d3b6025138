/** FizzBee checks a transition assertion, or a refinement, on each piece of a step, from choice to choice, and never on the whole. */
import { createHash } from 'node:crypto';
import { isObject } from '../../kit/json.js';
import { isSymmetric, stepChecksOf, type Ast } from './ast.js';
import { edgesFrom, isChoice, jsonOf, placesOf, readLinkGraph, type Node } from './state-graph.js';
import {
  actionsIn,
  functionsOf,
  lineOf,
  nodesAlong,
  pythonOf,
  sitesIn,
  type Block,
  type Definition,
  type Statement,
} from './statements.js';
import type { Link } from './trace.js';

export interface Split {
  assertion: string;
  /** Of the choice. */
  line: number;
}

/** After a pass: a step that changes what an assertion reads both before a choice and after it. */
export async function splitInGraph(folder: string, ast: Ast): Promise<Split | undefined> {
  const assertions = stepChecksOf(ast).map((each) => ({
    name: each.name ?? '',
    view: viewOf(each, ast),
    seen: [] as number[],
  }));
  const choices = new Map<number, number>();
  const graph = await readLinkGraph(folder, (node, index) => {
    for (const { view, seen } of assertions) seen.push(createHash('sha1').update(view(node)).digest().readUIntBE(0, 6));
    if (node.name !== 'yield') choices.set(index, lineOf(choiceAt(node, ast).at(-1) ?? {}));
  });
  const next = (node: number): number[] => edgesFrom(graph, node).map((edge) => graph.targets[edge] ?? 0);

  for (const { name, seen } of assertions) {
    /** The nodes in the middle of a step, by whether the step can come there with a change, or with none. */
    const [changed, unchanged] = [new Set<number>(), new Set<number>()];
    const spread = (from: number, alike: Set<number>): void => {
      for (const to of next(from)) if (!graph.resting[to]) (seen[to] === seen[from] ? alike : changed).add(to);
    };
    for (let node = 0; node < graph.size; node++) if (graph.resting[node]) spread(node, unchanged);
    for (const node of unchanged) spread(node, unchanged);
    // Under symmetry a link may also lead to a renamed state, which is no change.
    if (isSymmetric(ast)) for (const node of unchanged) changed.delete(node);
    for (const node of changed) {
      if (next(node).some((to) => seen[to] !== seen[node])) return { assertion: name, line: choices.get(node) ?? 1 };
      spread(node, changed);
    }
  }
  return undefined;
}

/** After a failure: the piece that broke the assertion, if the whole step may differ from it. */
export function splitInPath(path: Link[], ast: Ast, name: string): Split | undefined {
  const assertion = stepChecksOf(ast).find((each) => each.name === name);
  const nodes = path.map(({ Node }) => Node);
  const [from, to] = nodes.slice(-2);
  if (!assertion || !from || !to) return undefined;
  const view = viewOf(assertion, ast);
  const start = nodes[path.findLastIndex((link) => !isChoice(link)) - 1] ?? from;
  // After a broken refinement, the last node is not named "yield" even where its step has ended.
  const trail = choiceAt(to, ast);
  const isHalfWay = to.name !== 'yield' && forks(trail) && mayGoOn(trail, wordsOf(assertion, ast), ast);
  const middle = isHalfWay ? to : view(start) === view(from) ? undefined : from;
  return middle && { assertion: name, line: lineOf(choiceAt(middle, ast).at(-1) ?? {}) };
}

/** The tree's nodes down to the statement at which a step forks. */
export function choiceAt(node: Node, ast: Ast): Statement[] {
  const trails = placesOf(node).map((place) => nodesAlong(ast, place));
  return trails.find(forks) ?? trails[0] ?? [];
}

function forks(trail: (Statement & Block)[]): boolean {
  return trail.slice(-1).some(({ anyStmt, flow }) => anyStmt ?? /ONEOF|PARALLEL/.test(flow ?? ''));
}

/** Whether the rest of a step may still change one of `words`, or be called off. */
function mayGoOn(trail: Statement[], words: Set<string>, ast: Ast): boolean {
  const choice = trail.at(-1);
  const action = actionsIn(ast).find((each) => trail.includes(each));
  if (!action || !choice?.anyStmt || trail.some(({ forStmt, whileStmt }) => forStmt ?? whileStmt)) return true;
  const statements = sitesIn(action).map(({ statement }) => statement);
  return statements.slice(statements.indexOf(choice)).some((statement) => {
    const code = statement === choice ? (choice.anyStmt?.loopVars?.join() ?? '') : pythonOf(statement);
    if (statement !== choice && (statement.requireStmt ?? statement.anyStmt ?? statement.callStmt)) return true;
    // Only an assignment to a plain name cannot reach the state under another.
    const target = statement.pyStmt ? /^(\w+)\s*[-+*]?=[^(]*$/.exec(code)?.[1] : statement === choice ? code : '';
    return target === undefined || words.has(target);
  });
}

/** The words of an assertion and of the functions that it may call. */
function wordsOf(assertion: Definition, ast: Ast): Set<string> {
  const textOf = (definition: Definition): string =>
    sitesIn(definition)
      .map(({ statement }) => pythonOf(statement))
      .join('\n');
  const bodies = [
    ...functionsOf(ast).map((each) => [each.name, textOf(each)]),
    ...[ast, ...(ast.roles ?? [])]
      .flatMap(({ stmts = [] }) => stmts.map(pythonOf))
      .map((code) => [/^def (\w+)/.exec(code)?.[1], code]),
  ];
  const wordsIn = (text = ''): string[] => text.match(/[\p{L}\w]+/gu) ?? [];
  const words = new Set(wordsIn(textOf(assertion)));
  for (const word of words)
    for (const [name, body] of bodies) if (name === word) wordsIn(body).forEach((each) => words.add(each));
  return words;
}

/** The variables and fields of a node that an assertion may read, as text. One that names none reads them all. */
function viewOf(assertion: Definition, ast: Ast): (node: Node) => string {
  const words = wordsOf(assertion, ast);
  const named = (values: unknown): unknown[] =>
    isObject(values) ? Object.entries(values).filter(([key]) => words.has(key)) : [];
  return ({ state, roles }) => {
    const fields = (roles ?? []).map((role) => named(role?.fields)).filter(({ length }) => length > 0);
    const view = named(state).length > 0 ? [named(state), fields] : [state, roles];
    return jsonOf(view);
  };
}
