/**
 * Whether a temporal property is true of every behaviour of a small graph. It builds no automaton and finds no
 * components, as the real search does: it tries every guess at which temporal parts are true, and strikes out the steps
 * that cannot lie on an endless, fair path.
 */
import { fail } from '../ir/failure.js';
import { READS_NEXT_STATE, TEMPORAL, type Term } from '../ir/program.js';
import { bound, NO_LOCALS, type Interpreter, type Locals } from './interpreter.js';
import { equal, membersOf, type Plain, type PlainSet } from './values.js';

export interface SmallGraph {
  states: Plain[][];
  initial: number[];
  /** With one from each state to itself. */
  edges: { from: number; to: number }[];
}

/** By edge: whether it is true of a behaviour that starts with that step. */
type Truth = boolean[];

interface Fair {
  op: 'fair';
  strong: boolean;
  enabled: Truth;
  taken: Truth;
}

type Formula =
  { op: 'step'; truth: Truth } | { op: 'not' | 'eventually'; part: Formula } | { op: 'and'; parts: Formula[] } | Fair;

const MOST_GUESSED_STEPS = 200_000;

const not = (part: Formula): Formula => (part.op === 'not' ? part.part : { op: 'not', part });
const and = (...parts: Formula[]): Formula => ({ op: 'and', parts });
const or = (...parts: Formula[]): Formula => not(and(...parts.map(not)));
const eventually = (part: Formula): Formula => ({ op: 'eventually', part });
const always = (part: Formula): Formula => not(eventually(not(part)));

export function holdsOfAll(interpreter: Interpreter, property: Term, graph: SmallGraph): boolean {
  const [claim, ...fairness] = [property, ...interpreter.program.fairness.map(({ body }) => body)].map((term) =>
    formulaOf(interpreter, term, NO_LOCALS, graph),
  );
  return !casesOf(and(not(claim!), ...fairness)).some((each) => isSatisfiable(each, graph, interpreter));
}

function formulaOf(interpreter: Interpreter, term: Term, locals: Locals, graph: SmallGraph): Formula {
  const { states, edges } = graph;
  const part = (each: Term, names = locals): Formula => formulaOf(interpreter, each, names, graph);
  const either = (condition: Formula, yes: Formula, no: Formula): Formula =>
    or(and(condition, yes), and(not(condition), no));
  const anywhen = { now: [], next: [] };
  if (!(term.traits & (TEMPORAL | READS_NEXT_STATE))) {
    const inState = states.map((now) => interpreter.holds(term, locals, { now, next: interpreter.unassigned }));
    return { op: 'step', truth: edges.map(({ from }) => inState[from]!) };
  }
  if (!(term.traits & TEMPORAL))
    return {
      op: 'step',
      truth: edges.map(({ from, to }) => interpreter.holds(term, locals, { now: states[from]!, next: states[to]! })),
    };
  switch (term.kind) {
    case 'and':
    case 'or':
      return (term.kind === 'and' ? and : or)(...term.parts.map((each) => part(each)));
    case 'implies':
      return or(not(part(term.premise)), part(term.conclusion));
    case 'if':
      return either(part(term.condition), part(term.whenTrue), part(term.whenFalse));
    case 'primitive': {
      const [first, second] = term.args.map((each) => part(each));
      return second ? either(first!, second, not(second)) : not(first!);
    }
    case 'always':
    case 'eventually':
      return (term.kind === 'always' ? always : eventually)(part(term.body));
    case 'binder': {
      const members = membersOf(interpreter.value(term.set, locals, anywhen) as PlainSet);
      return (term.binder === 'forall' ? and : or)(
        ...members.map((member) => part(term.body, bound(locals, [term.symbol], [member]))),
      );
    }
    case 'fair': {
      const ways = states.map((now) => [
        ...interpreter.ways(term.action, locals, { now, next: interpreter.unassigned }),
      ]);
      const taken = edges.map(({ from, to }) =>
        term.taken
          ? interpreter.holds(term.taken, locals, { now: states[from]!, next: states[to]! })
          : ways[from]!.some(({ next }) =>
              next.every((value, at) => value === undefined || equal(value, states[to]![at]!)),
            ),
      );
      return { op: 'fair', strong: term.strong, taken, enabled: edges.map(({ from }) => ways[from]!.length > 0) };
    }
    default:
      return part(...interpreter.entered(term, locals, anywhen, false));
  }
}

/** The formula is true if all the parts of one of these are. */
function casesOf(formula: Formula): Formula[][] {
  if (formula.op === 'not' && formula.part.op === 'and')
    return formula.part.parts.flatMap((part) => casesOf(not(part)));
  if (formula.op !== 'and') return [[formula]];
  const extend = (cases: Formula[][], part: Formula): Formula[][] => {
    if (cases.length > 2 ** 8) fail('the property has too many cases', undefined, 'too-large');
    return casesOf(part).flatMap((added) => cases.map((each) => [...each, ...added]));
  };
  return formula.parts.reduce(extend, [[]]);
}

function spelledOut(formula: Formula): Formula {
  if (formula.op === 'step') return formula;
  if (formula.op === 'and') return and(...formula.parts.map(spelledOut));
  if (formula.op !== 'fair') return { op: formula.op, part: spelledOut(formula.part) };
  const [idle, taken] = [not({ op: 'step', truth: formula.enabled }), { op: 'step', truth: formula.taken } as const];
  return formula.strong ? or(eventually(always(idle)), always(eventually(taken))) : always(eventually(or(idle, taken)));
}

function eventualitiesIn(formula: Formula): Formula[] {
  const parts = 'parts' in formula ? formula.parts : 'part' in formula ? [formula.part] : [];
  return [...(formula.op === 'eventually' ? [formula] : []), ...parts.flatMap(eventualitiesIn)];
}

/** A step of the graph, with a guess at the eventualities that are true before it and after it. Nodes are numbered. */
interface GuessedStep {
  edge: number;
  guess: number;
  source: number;
  target: number;
}

function isSatisfiable(
  conjuncts: Formula[],
  { states, edges, initial }: SmallGraph,
  interpreter: Interpreter,
): boolean {
  const goal = and(...conjuncts.filter(({ op }) => op !== 'fair').map(spelledOut));
  const eventualities = [...new Set(eventualitiesIn(goal))];
  const guesses = 2 ** eventualities.length;
  if (guesses * edges.length > MOST_GUESSED_STEPS) fail('the property has too many parts', undefined, 'too-large');

  // Given the eventualities that are true after a step, the truth of every formula before it follows.
  const isTrue = (formula: Formula, edge: number, later: number): boolean => {
    if (formula.op === 'step') return formula.truth[edge]!;
    if (formula.op === 'and') return formula.parts.every((part) => isTrue(part, edge, later));
    const now = isTrue((formula as { part: Formula }).part, edge, later);
    return formula.op === 'not' ? !now : now || (later & (1 << eventualities.indexOf(formula))) !== 0;
  };
  const steps = edges.flatMap(({ from, to }, edge) =>
    Array.from({ length: guesses }, (_, guess): GuessedStep => {
      const before = eventualities.reduce((bits, each, at) => bits | (Number(isTrue(each, edge, guess)) << at), 0);
      return { edge, guess, source: from * guesses + before, target: to * guesses + guess };
    }),
  );

  /** Marks the nodes from which these steps lead to one that is wanted. */
  const leadingTo = (within: GuessedStep[], wanted: (step: GuessedStep) => boolean): Uint8Array => {
    interpreter.burn(within.length / 8);
    // The steps into each node form a chain, from the last to the first.
    const [last, earlier] = [new Int32Array(states.length * guesses).fill(-1), new Int32Array(within.length)];
    const [isMarked, marked] = [new Uint8Array(last.length), [] as number[]];
    const mark = ({ source }: GuessedStep): void => {
      if (isMarked[source] === 0) marked.push(source);
      isMarked[source] = 1;
    };
    within.forEach((step, at) => {
      earlier[at] = last[step.target]!;
      last[step.target] = at;
      if (wanted(step)) mark(step);
    });
    for (const node of marked) for (let at = last[node]!; at >= 0; at = earlier[at]!) mark(within[at]!);
    return isMarked;
  };
  // Each rule: a path that takes a step of the first kind again and again must do so with one of the second.
  type Rule = [(step: GuessedStep) => boolean, (step: GuessedStep) => boolean];
  const any = (): boolean => true;
  const rules: Rule[] = [
    [any, any],
    ...eventualities.map((each): Rule => [
      any,
      ({ edge, guess }) => !isTrue(each, edge, guess) || isTrue((each as { part: Formula }).part, edge, guess),
    ]),
    ...conjuncts
      .filter((each) => each.op === 'fair')
      .map(({ strong, enabled, taken }): Rule =>
        strong
          ? [({ edge }) => enabled[edge]!, ({ edge }) => taken[edge]!]
          : [any, ({ edge }) => taken[edge]! || !enabled[edge]],
      ),
  ];
  let remaining = steps;
  for (let count = Infinity; remaining.length < count;) {
    count = remaining.length;
    for (const [demands, meets] of rules) {
      const able = leadingTo(remaining, meets);
      remaining = remaining.filter((step) => !demands(step) || able[step.target] === 1);
    }
  }
  const endless = new Set(remaining);
  const able = leadingTo(steps, (step) => endless.has(step));
  return steps.some(
    ({ edge, guess, target }) => initial.includes(edges[edge]!.from) && isTrue(goal, edge, guess) && able[target] === 1,
  );
}
