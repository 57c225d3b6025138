/** FizzBee's search for a fair loop never enters a state twice, and so misses some. This searches its graph again. */
import { findFairLoop } from '../../core/search/fair-loop.js';
import { shortestPath } from '../../core/search/graph.js';
import { claimsOf, isSymmetric, type Ast } from './ast.js';
import { loopsOf, STUTTER } from './fairness.js';
import { labelAt, placesOf, readLinkGraph } from './state-graph.js';
import { linksAlong, type Link } from './trace.js';

export interface MissedLoop {
  assertion: string;
  path: Link[];
  /** Where in `path` the loop starts. The last node is that one again. */
  start: number;
  /** False where the graph merges instances or threads, so that a loop may only seem fair to each. */
  certain: boolean;
}

export async function missedLoop(folder: string, ast: Ast): Promise<MissedLoop | undefined> {
  const claims = claimsOf(ast).flatMap((claim, index) =>
    claim.kind === 'liveness' ? { ...claim, index, truths: [] as boolean[] } : [],
  );
  const places: string[][] = [];
  const shared = new Map<string, string[]>();
  const graph = await readLinkGraph(folder, (node) => {
    for (const { index, truths } of claims) truths.push(node.witness?.[0]?.[index] ?? false);
    const own = placesOf(node);
    if (!shared.has(own.join())) shared.set(own.join(), own);
    places.push(shared.get(own.join()) ?? own);
  });
  const loops = loopsOf(graph, ast, (node) => places[node] ?? []);

  for (const { name, settles, truths } of claims) {
    const isFalse = (node: number): boolean => graph.resting[node] === 1 && !truths[node];
    const againAndAgain = { strong: false, enabled: (node: number) => !isFalse(node), taken: () => false };
    const within = (node: number): boolean => settles || !graph.resting[node] || isFalse(node);
    const lasso = findFairLoop(loops, [...loops.fairness, againAndAgain], within);
    // The way to the loop may have crashes in it.
    const stem = lasso && shortestPath(graph, graph.initial, (node) => node === lasso.stem.end);
    if (!lasso || !stem) continue;

    const loop = lasso.loop.map((edge) => ({ edge: loops.origins[edge] ?? STUTTER, node: loops.targets[edge] ?? 0 }));
    const steps = [...stem.edges.map((edge) => ({ edge, node: graph.targets[edge] ?? 0 })), ...loop];
    const path = await linksAlong(
      folder,
      steps.map(({ edge, node }) => ({ label: edge === STUTTER ? { Name: 'stutter' } : labelAt(graph, edge), node })),
    );
    const round = path.slice(stem.edges.length + 1);
    const swapsThreads =
      round.every(({ Node }) => Node.threads?.length) &&
      round.some(({ ThreadsMap }) => Object.entries(ThreadsMap ?? {}).some(([from, to]) => Number(from) !== to));
    const mergesChoices = loop.some(({ node }) => loops.unowned.has(node));
    const swapsValues = isSymmetric(ast) && round.some(({ Name }) => /#\d+\.|^(Any:|thread-)/.test(Name));
    return {
      assertion: name,
      path,
      start: stem.edges.length,
      certain: !swapsThreads && !mergesChoices && !swapsValues,
    };
  }
  return undefined;
}
