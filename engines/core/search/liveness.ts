/** Checks a temporal property on the graph of a search, and tells whether it holds for an empty reason. */
import { IntList } from '../memory.js';
import { leavesOf, type FairAction, type Leaf, type Property } from '../property.js';
import { BEFORE_START, type BreadthFirstSearch } from './breadth-first.js';
import { isMachineClosed, type Fairness } from './fair-loop.js';
import type { Graph } from './graph.js';
import { LeafEvaluator } from './leaves.js';
import { findBehaviour, junction, not, test, type Formula } from './temporal.js';

export interface Behaviour {
  /** With no stuttering. */
  states: number[];
  /** The place in `states` that follows the last. */
  loop: number;
}

interface EvaluatedAction extends Fairness {
  /** In some state, the action is enabled and no step takes it. */
  outrunsStep: boolean;
  isEverTaken: boolean;
}

/** What a LeafEvaluator has given for one leaf, by state and by edge. A leaf may need only one of the two. */
interface Truths {
  inState: Uint8Array;
  onEdge: Uint8Array;
}

/**
 * Evaluates leaves in states before their turn comes. `write` gives a LeafEvaluator's rows for one of the states.
 * `has` is asked of each in turn, and if it is true, the state's values start at `place` in `output`.
 */
export type LeafLookahead = (
  leaves: Leaf[],
  states: number,
  write: (state: number, rows: IntList) => void,
) => { has(state: number): boolean; output: Int32Array; place: number };

export class Liveness {
  /** The state that is being looked at, for when an evaluation fails. */
  at = BEFORE_START;
  private readonly graph: Graph;
  private readonly formulas = new Map<Property, Formula>();
  private readonly truths = new Map<Leaf, Truths>();
  private readonly actions = new Map<FairAction, EvaluatedAction>();

  constructor(
    private readonly search: BreadthFirstSearch,
    private readonly lookahead?: LeafLookahead,
  ) {
    this.graph = search.graph;
  }

  counterexampleTo(property: Property): Behaviour | undefined {
    const lasso = findBehaviour(this.graph, not(this.formulaOf(property)), this.search.memory);
    if (!lasso) return undefined;
    const visited = (start: number, edges: number[]): number[] =>
      [start, ...edges.map((edge) => this.graph.targets[edge]!)].filter((state, at, all) => state !== all[at - 1]);
    const stem = visited(lasso.stem.start, lasso.stem.edges);
    return { states: [...stem, ...visited(lasso.stem.end, lasso.loop).slice(1, -1)], loop: stem.length - 1 };
  }

  /** Whether a behaviour that stops short could fail to count against it, as when it assumes that steps go on. */
  assumesProgress(property: Property): boolean {
    const demands = (each: Formula, underAlways: boolean): boolean => {
      if (each.op === 'test' || 'fairness' in each) return each.op !== 'test';
      if ('parts' in each) return each.parts.some((part) => demands(part, underAlways));
      return (each.op === 'eventually' && underAlways) || demands(each.part, underAlways || each.op === 'always');
    };
    return demands(not(this.formulaOf(property)), false);
  }

  /**
   * An action outside the step that the property assumes to be fair. Such fairness makes nothing happen: it only
   * rules out the behaviours in which the action waits, and with them the counterexamples.
   */
  fairActionOutsideStep(property: Property): FairAction | undefined {
    const assumed = assumptionsOf(property, true).map((each) => ({ each, ...this.evaluated(each) }));
    const suspects = assumed.filter(({ outrunsStep }) => outrunsStep);
    const neverTaken = suspects.find(({ isEverTaken }) => !isEverTaken);
    // Under a constraint, some states have no fair future whatever the actions are.
    const rulesOut =
      suspects.length > 0 && !neverTaken && !this.search.isConstrained && !isMachineClosed(this.graph, assumed);
    return (rulesOut ? suspects[0] : neverTaken)?.each;
  }

  /** Whether some behaviour that the search has kept is as this says. */
  allows(property: Property): boolean {
    const formula = this.formulaOf(property);
    return (isFairness(formula) && !this.search.isConstrained) || this.isSatisfiable(formula);
  }

  /** The sites of the implications whose premise no behaviour meets. Under a quantifier, it must be so for every member. */
  unmetPremises(property: Property): number[] {
    const isMet = new Map<number, boolean>();
    const walk = (each: Property, isLater: boolean): void => {
      if (each.op === 'always') walk(each.part, true);
      else if (each.op === 'and') for (const part of each.parts) walk(part, isLater);
      else if (each.op === 'implies' || each.op === 'or') {
        const { premise, conclusions } = this.asImplication(each);
        if (!premise) return;
        const wanted: Formula = isLater ? { op: 'eventually', part: premise } : premise;

        if (!isMet.get(each.site)) isMet.set(each.site, isFairness(premise) || this.isSatisfiable(wanted));
        for (const conclusion of conclusions) walk(conclusion, isLater);
      }
    };
    walk(property, false);
    return [...isMet].flatMap(([site, met]) => (met ? [] : site));
  }

  /** `not(p) or eventually(q)` is an implication too. */
  private asImplication(property: Extract<Property, { op: 'implies' | 'and' | 'or' }>): {
    premise?: Formula;
    conclusions: Property[];
  } {
    if (property.op === 'implies')
      return { premise: this.formulaOf(property.premise), conclusions: [property.conclusion] };
    const excuses = property.parts.filter(({ op }) => op === 'state');
    const conclusions = property.parts.filter(({ op }) => op !== 'state');
    const excused = junction(
      'or',
      excuses.map((part) => this.formulaOf(part)),
    );
    return { premise: excuses.length > 0 && conclusions.length > 0 ? not(excused) : undefined, conclusions };
  }

  private isSatisfiable(formula: Formula): boolean {
    const { offsets, targets } = this.graph;
    if (formula.op !== 'eventually' || formula.part.op !== 'test')
      return findBehaviour(this.graph, formula, this.search.memory) !== undefined;
    // Every edge lies on some behaviour, so this common case needs no search.
    for (let state = 0, edge = 0; edge < targets.length; edge++) {
      while (edge >= offsets[state + 1]!) state++;
      if (formula.part.test(state, edge)) return true;
    }
    return false;
  }

  private formulaOf(property: Property): Formula {
    if (!this.formulas.has(property)) {
      this.evaluateLeaves(property);
      this.formulas.set(property, this.translated(property));
    }
    return this.formulas.get(property)!;
  }

  private translated(property: Property): Formula {
    switch (property.op) {
      case 'state': {
        const { inState } = this.truths.get(property)!;
        return test((state) => inState[state] === 1);
      }
      case 'step': {
        const { onEdge } = this.truths.get(property)!;
        return test((_, edge) => onEdge[edge] === 1);
      }
      case 'fair':
        return { op: 'fair', fairness: this.evaluated(property) };
      case 'not':
        return not(this.formulaOf(property.part));
      case 'always':
      case 'eventually':
        return { op: property.op, part: this.formulaOf(property.part) };
      case 'and':
      case 'or':
        return junction(
          property.op,
          property.parts.map((part) => this.formulaOf(part)),
        );
      case 'implies':
        return junction('or', [not(this.formulaOf(property.premise)), this.formulaOf(property.conclusion)]);
    }
  }

  private evaluated(action: FairAction): EvaluatedAction {
    if (this.actions.has(action)) return this.actions.get(action)!;
    this.evaluateLeaves(action);
    const { inState: enabled, onEdge: taken } = this.truths.get(action)!;
    const { offsets } = this.graph;
    const { isConstrained, table } = this.search;
    let [outrunsStep, isEverTaken] = [false, false];
    for (let state = 0; state < table.count; state++) {
      let isTaken = false;
      for (let edge = offsets[state]!; edge < offsets[state + 1]!; edge++) isTaken ||= taken[edge] === 1;
      if (!isTaken && enabled[state] === 1 && isConstrained && !isEverTaken) isTaken = this.takesAnyStep(action, state);
      isEverTaken ||= isTaken;
      outrunsStep ||= enabled[state] === 1 && !isTaken;
    }
    const { strong } = action;
    this.actions.set(action, {
      strong,
      outrunsStep,
      isEverTaken,
      enabled: (state) => enabled[state] === 1,
      taken: (edge) => taken[edge] === 1,
    });
    return this.actions.get(action)!;
  }

  /** A step that a constraint left out has no edge. */
  private takesAnyStep(action: FairAction, state: number): boolean {
    if (action.isTaken) return false;
    const { system, table } = this.search;
    const from = table.state((this.at = state));
    let isTaken = false;
    action.ways(from, (leadsTo) => (isTaken ||= system.successors(from, (next) => !leadsTo(next)) === 'stopped'));
    this.at = BEFORE_START;
    return isTaken;
  }

  /** Those of the property that are new, in one pass over the states and their edges. */
  private evaluateLeaves(property: Property): void {
    const leaves = [...new Set(leavesOf(property))].filter((leaf) => !this.truths.has(leaf));
    if (leaves.length === 0) return;
    const { table, memory } = this.search;
    const { offsets, targets } = this.graph;
    const truths = leaves.map(({ op }) => ({
      inState: new Uint8Array(op === 'step' ? 0 : table.count),
      onEdge: new Uint8Array(op === 'state' ? 0 : targets.length),
    }));
    const needsEdges = leaves.some(({ op }) => op !== 'state');
    const row = new Int32Array(table.width);
    const write = (state: number, rows: IntList): void => {
      const first = offsets[state]!;
      const end = needsEdges ? offsets[state + 1]! : first;
      rows.push(end - first);
      rows.append(table.state(state, row));
      for (let edge = first; edge < end; edge++) rows.append(table.state(targets[edge]!, row));
    };
    const ahead = this.lookahead?.(leaves, table.count, write);
    const [evaluator, rows, values] = [
      new LeafEvaluator(leaves, table.width),
      new IntList(memory),
      new IntList(memory),
    ];
    for (let state = 0; state < table.count; state++) {
      this.at = state;
      if (ahead?.has(state)) ahead.place = this.record(truths, state, ahead.output, ahead.place);
      else {
        rows.length = values.length = 0;
        write(state, rows);
        evaluator.evaluate(rows.room, 0, values);
        this.record(truths, state, values.room, 0);
      }
    }
    this.at = BEFORE_START;
    for (const [at, leaf] of leaves.entries()) this.truths.set(leaf, truths[at]!);
  }

  /** Gives the place after the state's values. */
  private record(truths: Truths[], state: number, values: Int32Array, start: number): number {
    const { offsets } = this.graph;
    let place = start;
    for (const { inState, onEdge } of truths) {
      if (inState.length > 0) inState[state] = values[place++]!;
      if (onEdge.length > 0)
        for (let edge = offsets[state]!; edge < offsets[state + 1]!; edge++) onEdge[edge] = values[place++]!;
    }
    return place;
  }
}

/** Fairness alone is met by some behaviour, unless it names an action outside the step. */
function isFairness(formula: Formula): boolean {
  return formula.op === 'fair' || (formula.op === 'and' && formula.parts.every(isFairness));
}

/** The fairness that a property grants itself, as against that which it claims. */
function assumptionsOf(property: Property, isClaimed: boolean): FairAction[] {
  if (property.op === 'fair') return isClaimed ? [] : [property];
  if (property.op === 'implies')
    return [...assumptionsOf(property.premise, !isClaimed), ...assumptionsOf(property.conclusion, isClaimed)];
  if ('parts' in property) return property.parts.flatMap((part) => assumptionsOf(part, isClaimed));
  return 'part' in property ? assumptionsOf(property.part, isClaimed !== (property.op === 'not')) : [];
}
