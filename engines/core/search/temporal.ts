/** Formulas of linear temporal logic about a graph, and the search for a behaviour that satisfies one. */
import { IntList, Memory } from '../memory.js';
import { findFairLoop, nodesOnFairLoops, type Fairness, type Lasso } from './fair-loop.js';
import type { Graph } from './graph.js';

/** Whether it is true of a step: the edge, and the node that it leaves. */
type Test = (node: number, edge: number) => boolean;

/** Negation is pushed down to the tests as a formula is built. */
export type Formula =
  | { op: 'test'; test: Test }
  | { op: 'and' | 'or'; parts: Formula[] }
  | { op: 'always' | 'eventually'; part: Formula }
  | { op: 'fair' | 'unfair'; fairness: Fairness };

export function test(test: Test): Formula {
  return { op: 'test', test };
}

export function junction(op: 'and' | 'or', formulas: Formula[]): Formula {
  const flat = formulas.flatMap((each) => (each.op === op ? each.parts : each));
  const tests = flat.flatMap((each) => (each.op === 'test' ? each.test : []));
  const parts = [
    ...(tests.length > 0 || flat.length === 0 ? [test(joined(op, tests))] : []),
    ...flat.filter((each) => each.op !== 'test'),
  ];
  return parts.length === 1 ? parts[0]! : { op, parts };
}

function joined(op: 'and' | 'or', tests: Test[]): Test {
  if (tests.length === 1) return tests[0]!;
  const decisive = op === 'or';
  return (node, edge) => {
    for (const each of tests) if (each(node, edge) === decisive) return decisive;
    return !decisive;
  };
}

export function not(formula: Formula): Formula {
  switch (formula.op) {
    case 'test':
      return test((node, edge) => !formula.test(node, edge));
    case 'and':
    case 'or':
      return { op: formula.op === 'and' ? 'or' : 'and', parts: formula.parts.map(not) };
    case 'always':
    case 'eventually':
      return { op: formula.op === 'always' ? 'eventually' : 'always', part: not(formula.part) };
    case 'fair':
    case 'unfair':
      return { op: formula.op === 'fair' ? 'unfair' : 'fair', fairness: formula.fairness };
  }
}

function spelledOut({ op, fairness }: Extract<Formula, { fairness: Fairness }>): Formula {
  if (op === 'unfair') return not(spelledOut({ op: 'fair', fairness }));
  const { strong, enabled, taken } = fairness;
  const often = (part: Formula): Formula => ({ op: 'always', part: { op: 'eventually', part } });
  if (!strong) return often(test((node, edge) => taken(edge) || !enabled(node)));
  return junction('or', [often(test((_, edge) => taken(edge))), not(often(test(enabled)))]);
}

/** A behaviour that satisfies the formula. To let behaviours stutter, give every node an edge to itself. */
export function findBehaviour(graph: Graph, formula: Formula, memory = new Memory()): Lasso | undefined {
  let loops: { fairness: Fairness[]; nodes: number[] } | undefined;
  for (const conjuncts of casesOf(withStartDecided(graph, formula))) {
    // The cases of a property mostly share their fairness, and few states lie on a fair loop. So most cases are ruled
    // out among those states, and need no product.
    const fairness = conjuncts.flatMap((each) => (each.op === 'fair' ? each.fairness : []));
    if (loops?.fairness.length !== fairness.length || loops.fairness.some((each, at) => each !== fairness[at]))
      loops = { fairness, nodes: nodesOnFairLoops(graph, fairness) };
    const ends = endsAmong(graph, loops.nodes, fairness, conjuncts);
    if (!ends || !conjuncts.every((each) => mayLeadTo(graph, each, ends))) continue;
    const lasso = searchProduct(graph, withOneEnding(conjuncts), ends, memory);
    if (lasso) return lasso;
  }
  return undefined;
}

/** Marks those of the nodes that a behaviour which satisfies the conjuncts might visit for ever, if there are any. */
function endsAmong(graph: Graph, nodes: number[], fairness: Fairness[], conjuncts: Formula[]): Uint8Array | undefined {
  const lasting = conjuncts.flatMap((each) => lastingTests(each));
  const staying = nodes.filter((node) => lasting.every((each) => hasEdge(graph, node, each)));
  const looping = staying.length === nodes.length ? nodes : nodesOnFairLoops(graph, fairness, staying);
  const recurring = conjuncts.flatMap((each) => oftenOf(each) ?? []);
  if (looping.length === 0 || !recurring.every((each) => looping.some((node) => hasEdge(graph, node, each))))
    return undefined;
  const ends = new Uint8Array(graph.offsets.length);
  for (const node of looping) ends[node] = 1;
  return ends;
}

/**
 * False only if no behaviour that satisfies the formula comes to one of the ends. It looks into the form "at some
 * point P, and from then on always Q", which is how "leads to" and "eventually" are broken.
 */
function mayLeadTo({ offsets, targets, initial }: Graph, formula: Formula, ends: Uint8Array): boolean {
  const body = formula.op === 'eventually' ? formula.part : formula;
  const parts = body.op === 'and' ? body.parts : [body];
  const lasting = parts
    .filter((each) => each.op === 'always' && each.part.op === 'test')
    .flatMap((each) => lastingTests(each));
  if (lasting.length === 0) return true;
  const first = [...parts.flatMap((each) => (each.op === 'test' ? each.test : [])), ...lasting];
  const [isReached, pending] = [new Uint8Array(offsets.length), [] as number[]];
  const leave = (node: number, passes: Test): void => {
    for (let edge = offsets[node]!; edge < offsets[node + 1]!; edge++) {
      if (isReached[targets[edge]!] === 1 || !passes(node, edge)) continue;
      isReached[targets[edge]!] = 1;
      pending.push(targets[edge]!);
    }
  };
  const [begins, goesOn] = [joined('and', first), joined('and', lasting)];
  if (formula.op === 'eventually') for (let node = 0; node < offsets.length - 1; node++) leave(node, begins);
  else for (const node of initial) leave(node, begins);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (ends[node] === 1) return true;
    leave(node, goesOn);
  }
  return false;
}

/** Tests that, from some point on, are true of every step of a behaviour that satisfies the formula. */
function lastingTests(formula: Formula, isAlways = false): Test[] {
  if (formula.op === 'test') return isAlways ? [formula.test] : [];
  if (formula.op === 'and') return formula.parts.flatMap((part) => lastingTests(part, isAlways));
  return 'part' in formula ? lastingTests(formula.part, formula.op === 'always') : [];
}

/** "In the end always P, and in the end always Q" is "in the end always both". Apart, each would double the automaton. */
function withOneEnding(conjuncts: Formula[]): Formula[] {
  const endingOf = (each: Formula): Formula[] =>
    each.op === 'eventually' && each.part.op === 'always' ? [each.part.part] : [];
  const endings = conjuncts.flatMap(endingOf);
  if (endings.length < 2) return conjuncts;
  const ending: Formula = { op: 'eventually', part: { op: 'always', part: junction('and', endings) } };
  return [...conjuncts.filter((each) => endingOf(each).length === 0), ending];
}

/**
 * Leaves out the alternatives that the first step decides, whichever it is. A condition on constants before each of n
 * demands for fairness would otherwise make 2^n cases.
 */
function withStartDecided(graph: Graph, formula: Formula): Formula {
  if (!('parts' in formula)) return formula;
  const parts = formula.parts.map((part) => withStartDecided(graph, part));
  if (formula.op === 'and') return { op: 'and', parts };
  const canBe = (truth: boolean, part: Formula): boolean =>
    part.op !== 'test' ||
    graph.initial.some((node) => hasEdge(graph, node, (from, edge) => part.test(from, edge) === truth));
  const isMet = parts.some((part) => !canBe(false, part));
  return isMet ? { op: 'and', parts: [] } : { op: 'or', parts: parts.filter((part) => canBe(true, part)) };
}

function hasEdge({ offsets }: Graph, node: number, passes: Test): boolean {
  for (let edge = offsets[node]!; edge < offsets[node + 1]!; edge++) if (passes(node, edge)) return true;
  return false;
}

function* casesOf(formula: Formula): Generator<Formula[]> {
  if (formula.op === 'or') for (const part of formula.parts) yield* casesOf(part);
  else if (formula.op === 'unfair') yield* casesOf(spelledOut(formula));
  else if (formula.op !== 'and') yield [formula];
  else if (formula.parts.length === 0) yield [];
  else {
    for (const first of casesOf(formula.parts[0]!)) {
      for (const rest of casesOf({ op: 'and', parts: formula.parts.slice(1) })) yield [...first, ...rest];
    }
  }
}

/** One way to meet some obligations: what must be true of this step, and what is left for the next. */
interface Move {
  tests: Test[];
  later: Formula[];
  /** The `eventually` formulas that it leaves unmet. No loop may do that to one for ever. */
  postponed: Formula[];
}

/** A tableau: an automaton whose states are sets of obligations. */
class Automaton {
  readonly eventualities = new Set<Formula>();
  private readonly numbers = new Map<Formula, number>();
  private readonly states = new Map<string, number>();
  private readonly obligations: Formula[][] = [];
  private readonly known: (Move & { target: number })[][] = [];
  private readonly spelled = new Map<Formula, Formula>();

  stateOf(formulas: Formula[]): number {
    const distinct = [...new Set(formulas)];
    for (const each of distinct) if (!this.numbers.has(each)) this.numbers.set(each, this.numbers.size);
    const key = distinct
      .map((each) => this.numbers.get(each))
      .sort()
      .join();
    if (!this.states.has(key)) this.states.set(key, this.obligations.push(distinct) - 1);
    return this.states.get(key)!;
  }

  movesOf(state: number): (Move & { target: number })[] {
    const start = { tests: [], later: [], postponed: [] };
    return (this.known[state] ??= this.expand(this.obligations[state]!, [], start).map((move) => ({
      ...move,
      target: this.stateOf(move.later),
    })));
  }

  private expand([formula, ...rest]: Formula[], done: Formula[], move: Move): Move[] {
    if (!formula) return [move];
    const next = (added: Formula[], change: Partial<Move> = {}): Move[] =>
      this.expand([...added, ...rest], [...done, formula], { ...move, ...change });
    if (done.includes(formula)) return next([]);
    switch (formula.op) {
      case 'test':
        return next([], { tests: [...move.tests, formula.test] });
      case 'and':
        return next(formula.parts);
      case 'or':
        return formula.parts.flatMap((part) => next([part]));
      case 'always':
        return next([formula.part], { later: [...move.later, formula] });
      case 'eventually': {
        this.eventualities.add(formula);
        const unmet = formula.part.op === 'test' ? [not(formula.part)] : [];
        const waiting = { later: [...move.later, formula], postponed: [...move.postponed, formula] };
        return [...next([formula.part]), ...next(unmet, waiting)];
      }
      case 'fair':
      case 'unfair':
        if (!this.spelled.has(formula)) this.spelled.set(formula, spelledOut(formula));
        return next([this.spelled.get(formula)!]);
    }
  }
}

/** The test of which the formula says that it is true again and again. */
function oftenOf(formula: Formula): Test | undefined {
  return formula.op === 'always' && formula.part.op === 'eventually' && formula.part.part.op === 'test'
    ? formula.part.part.test
    : undefined;
}

/** Fairness would double the automaton with each condition, so the search for loops takes it directly. */
function searchProduct(graph: Graph, conjuncts: Formula[], ends: Uint8Array, memory: Memory): Lasso | undefined {
  const automaton = new Automaton();
  const first = automaton.stateOf(conjuncts.filter((each) => each.op !== 'fair' && !oftenOf(each)));

  // A node of the product is a node and a state; an edge is an edge, the node that it leaves, and a move.
  const list = (): IntList => new IntList(memory);
  const [nodes, states, offsets] = [list(), list(), list()];
  const [targets, edges, sources, choices] = [list(), list(), list(), list()];
  const numbers: Int32Array[] = [];
  const numberOf = (node: number, state: number): number => {
    const byNode = (numbers[state] ??= memory.allocate(graph.offsets.length));
    if (byNode[node] === 0) {
      nodes.push(node);
      states.push(state);
      byNode[node] = nodes.length;
    }
    return byNode[node]! - 1;
  };
  const initial = graph.initial.map((node) => numberOf(node, first));
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes.at(at);
    offsets.push(targets.length);
    const moves = automaton.movesOf(states.at(at));
    for (let choice = 0; choice < moves.length; choice++) {
      const { tests, target } = moves[choice]!;
      for (let edge = graph.offsets[node]!; edge < graph.offsets[node + 1]!; edge++) {
        if (!tests.every((each) => each(node, edge))) continue;
        targets.push(numberOf(graph.targets[edge]!, target));
        edges.push(edge);
        sources.push(at);
        choices.push(choice);
      }
    }
  }
  offsets.push(targets.length);

  const often = (taken: Fairness['taken']): Fairness => ({ strong: false, enabled: () => true, taken });
  const fairness = conjuncts.flatMap((each): Fairness[] => {
    if (each.op === 'fair') {
      const { strong, enabled, taken } = each.fairness;
      return [{ strong, enabled: (at) => enabled(nodes.at(at)), taken: (at) => taken(edges.at(at)) }];
    }
    const holds = oftenOf(each);
    return holds ? [often((at) => holds(nodes.at(sources.at(at)), edges.at(at)))] : [];
  });
  for (const each of automaton.eventualities) {
    fairness.push(
      often((at) => !automaton.movesOf(states.at(sources.at(at)))[choices.at(at)]!.postponed.includes(each)),
    );
  }
  const lasso = findFairLoop(
    { offsets: offsets.items, targets: targets.items, initial },
    fairness,
    (at) => ends[nodes.at(at)] === 1,
  );
  if (!lasso) return undefined;
  const { stem, loop } = lasso;
  return {
    stem: { start: nodes.at(stem.start), edges: stem.edges.map((at) => edges.at(at)), end: nodes.at(stem.end) },
    loop: loop.map((at) => edges.at(at)),
  };
}
