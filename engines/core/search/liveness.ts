/** Checks a temporal property on the graph of a search, and tells whether it holds for an empty reason. */
import { Failure } from '../ir/failure.js';
import type { FairAction, Property } from '../property.js';
import type { State } from '../system.js';
import { BEFORE_START, type BreadthFirstSearch } from './breadth-first.js';
import { isMachineClosed, type Fairness } from './fair-loop.js';
import type { Graph } from './graph.js';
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

export class Liveness {
  /** The state that is being looked at, for when an evaluation fails. */
  at = BEFORE_START;
  private readonly graph: Graph;
  private readonly formulas = new Map<Property, Formula>();
  private readonly actions = new Map<FairAction, EvaluatedAction>();

  constructor(private readonly search: BreadthFirstSearch) {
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

  /** Evaluates the property's leaves in every state and on every edge, once. */
  private formulaOf(property: Property): Formula {
    if (!this.formulas.has(property)) this.formulas.set(property, this.translated(property));
    return this.formulas.get(property)!;
  }

  private translated(property: Property): Formula {
    switch (property.op) {
      case 'state': {
        const truth = new Uint8Array(this.search.table.count);
        this.eachState((state, row) => (truth[state] = Number(property.holds(row))));
        return test((state) => truth[state] === 1);
      }
      case 'step': {
        const [truth, to] = [new Uint8Array(this.graph.targets.length), this.newRow()];
        this.eachState((state, from) =>
          this.eachEdge(state, to, (edge) => (truth[edge] = Number(property.holds(from, to)))),
        );
        return test((_, edge) => truth[edge] === 1);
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
    const [enabled, taken] = [new Uint8Array(this.search.table.count), new Uint8Array(this.graph.targets.length)];
    const to = this.newRow();
    const { isConstrained, system } = this.search;
    let [outrunsStep, isEverTaken] = [false, false];
    this.eachState((state, from) => {
      let steps = 0;
      const coverage = action.ways(from, (leadsTo) => {
        enabled[state] = 1;
        if (action.isTaken) return;
        this.eachEdge(state, to, (edge) => leadsTo(to) && (steps += taken[edge] = 1));
        // A step that a constraint left out has no edge.
        if (steps === 0 && isConstrained && !isEverTaken)
          steps += Number(system.successors(from, (next) => !leadsTo(next)) === 'stopped');
      });
      // eslint-disable-next-line @typescript-eslint/only-throw-error
      if (coverage instanceof Failure) throw coverage;
      if (action.isTaken) this.eachEdge(state, to, (edge) => action.isTaken!(from, to) && (steps += taken[edge] = 1));
      isEverTaken ||= steps > 0;
      outrunsStep ||= enabled[state] === 1 && steps === 0;
    });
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

  private newRow(): State {
    return new Int32Array(this.search.table.width);
  }

  private eachState(visit: (state: number, row: State) => void): void {
    const { table } = this.search;
    const row = this.newRow();
    for (this.at = 0; this.at < table.count; this.at++) visit(this.at, table.state(this.at, row));
    this.at = BEFORE_START;
  }

  /** Puts each edge's target in `row`. */
  private eachEdge(state: number, row: State, visit: (edge: number) => void): void {
    const { offsets, targets } = this.graph;
    for (let edge = offsets[state]!; edge < offsets[state + 1]!; edge++) {
      this.search.table.state(targets[edge]!, row);
      visit(edge);
    }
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
