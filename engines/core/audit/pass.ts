/**
 * Has a second evaluator check a search that found nothing. The initial states, and the successors of each state that
 * is audited, must be exactly those that the search stored, and the properties must hold there.
 */
import { mixed } from '../hash.js';
import { asFailure } from '../ir/failure.js';
import { holdsOfAll, type SmallGraph } from '../reference/behaviours.js';
import { textOf, type Plain } from '../reference/values.js';
import { BEFORE_START } from '../search/breadth-first.js';
import type { State } from '../system.js';
import { ReferenceAuditor, type Auditor } from './auditor.js';
import { storedState, type SearchedModel } from './decode.js';

/** A search of up to this many states is audited whole. Of a larger one, one state in so many is, and at least so many. */
const SMALL_SEARCH = 1000;
const STATES_PER_SAMPLE = 32_000;
const SMALLEST_SAMPLE = 24;
/** Where there are more successors than this, they are not compared. */
const MOST_COMPARED = 5000;
const SEED = 0x5eed;

export interface Disagreement {
  auditor: string;
  /** BEFORE_START if it is about the initial states, or about a temporal property. */
  state: number;
  /** A clause whose subject is the auditor. */
  objection: string;
}

export interface Agreement {
  auditor: string;
  states: number;
}

/** Asks each auditor in turn until one has checked all that it was given. Undefined if none could check a state. */
export function auditSearch(model: SearchedModel, auditors: Auditor[]): Agreement | Disagreement | undefined {
  const chosen = statesToAudit(model.search.table.count);
  let best: Agreement | undefined;
  for (const auditor of auditors) {
    const outcome = auditStates(model, auditor, chosen);
    if ('objection' in outcome) return outcome;
    if (outcome.states > (best?.states ?? 0)) best = outcome;
    if (outcome.states === chosen.length) break;
  }
  return best;
}

/** One from each of as many equal stretches of the search's order, so that every depth has its share. */
function statesToAudit(count: number): number[] {
  const size = count <= SMALL_SEARCH ? count : Math.max(SMALLEST_SAMPLE, Math.floor(count / STATES_PER_SAMPLE));
  const startOf = (stretch: number): number => Math.floor((stretch * count) / size);
  const chosen = Array.from(
    { length: size },
    (_, at) => startOf(at) + ((mixed(SEED, at) >>> 0) % (startOf(at + 1) - startOf(at))),
  );
  // An auditor may give up part of the way, and should have seen deep states by then.
  return chosen.sort((a, b) => mixed(SEED, a) - mixed(SEED, b));
}

export function auditStates(model: SearchedModel, auditor: Auditor, chosen: number[]): Agreement | Disagreement {
  // Constraints, symmetry and views are no part of any language's own evaluator.
  const reference = auditor instanceof ReferenceAuditor ? auditor : new ReferenceAuditor(model.system.program);
  reference.refuel();
  const decoded = new Map(chosen.map((number) => [number, storedState(model, number)]));
  auditor.expect?.([...decoded].flatMap(([number, state]) => (number < model.search.firstAtBound ? [state] : [])));
  // In a small search, each state is the successor of several.
  const keys = new Map<number, string>();
  const keyOf = (number: number): string => {
    if (!keys.has(number)) keys.set(number, reference.keyOf(decoded.get(number) ?? storedState(model, number)));
    return keys.get(number)!;
  };
  let states = 0;
  for (const state of [BEFORE_START, ...chosen]) {
    let objection: string | undefined;
    try {
      objection = objectionTo(model, auditor, reference, keyOf, state, decoded.get(state));
    } catch (error) {
      const failure = asFailure(error);
      if (failure.kind !== 'too-large') objection = `fails where the search did not: ${failure.message}`;
      // An initial condition may sift far more candidates than any step does.
      else if (state === BEFORE_START) reference.refuel();
      else break;
    }
    if (objection !== undefined) return { auditor: auditor.name, state, objection };
    if (state !== BEFORE_START) states++;
  }
  return { auditor: auditor.name, states };
}

function objectionTo(
  model: SearchedModel,
  auditor: Auditor,
  reference: ReferenceAuditor,
  keyOf: (number: number) => string,
  number: number,
  state: Plain[] | undefined,
): string | undefined {
  const { program, conditions } = model.system;
  const depth = model.search.table.pathTo(number).length - 1;
  const brokenIn = (each: Plain[], at: number): string | undefined =>
    model.search.invariants.find((one) => !auditor.holds(conditions.invariants.indexOf(one), each, at))?.name;
  const broken = state && brokenIn(state, depth);
  if (broken) return `finds ${broken} false`;
  // The steps from a state at the bound lead outside the search.
  if (number >= model.search.firstAtBound) return undefined;

  const what = state ? 'a successor' : 'an initial state';
  const numbers = successorsFound(model, number);
  if (numbers.has(-1)) return `finds that ${what} was lost from the table of states`;
  if (numbers.size > MOST_COMPARED) return undefined;
  const stored = new Map([...numbers].map((each) => [keyOf(each), each]));
  if (stored.size < numbers.size) return 'finds that two of the stored states are one';
  const unmatched = new Map(stored);
  let isStuck = true;
  for (const next of auditor.successors(state)) {
    isStuck = false;
    const isInside = reference.admits(state, next, depth + 1);
    const violated =
      (state && program.stepProperties.find((each) => !reference.isTrue(each, state, depth, next))?.name) ??
      (isInside ? undefined : brokenIn(next, depth + 1));
    if (violated) return `finds ${violated} false of ${what}: ${described(model, next)}`;
    const key = isInside && reference.keyOf(next);
    if (key && !stored.has(key)) return `finds ${what} that the search does not have: ${described(model, next)}`;
    if (key) unmatched.delete(key);
  }
  if (state && isStuck && program.forbidsDeadlock) return 'finds a deadlock';
  const [extra] = unmatched.values();
  return extra === undefined
    ? undefined
    : `does not allow ${what} that the search has: ${described(model, storedState(model, extra))}`;
}

/** The numbers under which the search's table has the successors, with -1 for one that it lacks. */
function successorsFound({ system, search }: SearchedModel, number: number): Set<number> {
  const numbers = new Set<number>();
  const from = number === BEFORE_START ? undefined : search.table.state(number);
  const depth = search.table.pathTo(number).length;
  const visit = (to: State): boolean =>
    !search.admits(from, to, depth) || numbers.add(search.table.find(to)).size <= MOST_COMPARED;
  if (from) system.successors(from, visit);
  else system.initial(visit);
  return numbers;
}

function described({ system }: SearchedModel, state: Plain[]): string {
  const text = state.map((value, at) => `${system.program.variables[at]!} = ${textOf(value)}`).join(', ');
  return text.length > 300 ? `${text.slice(0, 300)}...` : text;
}

/** For a small search whose steps have been confirmed: the interpreter takes them, and evaluates the properties itself. */
export function auditTemporal(model: SearchedModel): Disagreement | undefined {
  const { program } = model.system;
  if (program.temporal.length === 0 || model.search.cut || model.search.table.count > SMALL_SEARCH) return undefined;
  const numbers = [...Array(model.search.table.count).keys()];
  const graph: SmallGraph = {
    states: numbers.map((number) => storedState(model, number)),
    initial: numbers.slice(0, model.search.initialCount),
    edges: numbers.flatMap((from) => [...successorsFound(model, from).add(from)].map((to) => ({ from, to }))),
  };
  const { name: auditor, interpreter } = new ReferenceAuditor(program);
  for (const { name, body } of program.temporal) {
    try {
      if (!holdsOfAll(interpreter, body, graph))
        return { auditor, state: BEFORE_START, objection: `finds a behaviour that violates ${name}` };
    } catch (error) {
      const { kind, message } = asFailure(error);
      if (kind !== 'too-large') return { auditor, state: BEFORE_START, objection: `fails in ${name}: ${message}` };
    }
  }
  return undefined;
}
