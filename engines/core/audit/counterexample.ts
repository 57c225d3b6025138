/** Has a second evaluator take a counterexample's steps, and find at its end what the search found. */
import { asFailure } from '../ir/failure.js';
import { holdsOfAll } from '../reference/behaviours.js';
import type { Plain } from '../reference/values.js';
import { ReferenceAuditor, type Auditor } from './auditor.js';
import { storedState, textOfState, type SearchedModel } from './decode.js';

export interface Finding {
  /** The states' numbers. For a loop, the last is one that came before. */
  path: number[];
  /** The places in the path whose steps are to be taken. */
  steps: number[];
  /** Invariants that are false in the last state, by their places in the program. */
  broken?: number[];
  /** An assertion fails in the last state: in this invariant, or else in a step. */
  assertion?: { invariant?: number };
  /** The temporal property that the loop violates, by its place in the program. */
  temporal?: number;
}

/** Why the first auditor that can take the steps refutes it, as a clause. Undefined if it does not, or none can. */
export function objectionToCounterexample(
  model: SearchedModel,
  auditors: Auditor[],
  finding: Finding,
): string | undefined {
  for (const auditor of auditors) {
    try {
      const objection = objectionOf(model, auditor, finding);
      return objection ? `${auditor.name} ${objection}` : objectionToLoop(model, finding);
    } catch (error) {
      const { kind, message } = asFailure(error);
      if (kind !== 'too-large') return `${auditor.name} fails on the way: ${message}`;
    }
  }
  return undefined;
}

function objectionOf(
  model: SearchedModel,
  auditor: Auditor,
  { path, steps, broken = [], assertion }: Finding,
): string | undefined {
  const stateAt = (place: number): Plain[] | undefined => (place < 0 ? undefined : storedState(model, path[place]!));
  const leadsTo = (place: number): boolean => {
    const wanted = textOfState(stateAt(place)!);
    for (const successor of auditor.successors(stateAt(place - 1))) if (textOfState(successor) === wanted) return true;
    return false;
  };
  const impossible = steps.find((place) => !leadsTo(place));
  if (impossible !== undefined) return `cannot take step ${impossible}`;

  const last = stateAt(path.length - 1);
  if (broken.some((invariant) => auditor.holds(invariant, last!))) return 'finds it true in the last state';
  if (!assertion) return undefined;
  try {
    if (assertion.invariant === undefined) Array.from(auditor.successors(last));
    else auditor.holds(assertion.invariant, last!);
  } catch (error) {
    // It may take the branches in another order, and meet another failure first.
    if (asFailure(error).kind !== 'too-large') return undefined;
    throw error;
  }
  return 'meets no failed assertion in the last state';
}

/** Only the interpreter knows what a temporal property means. */
function objectionToLoop(model: SearchedModel, { path, temporal }: Finding): string | undefined {
  const { program } = model.system;
  if (temporal === undefined) return undefined;
  const numbers = [...new Set(path)];
  const places = new Map(numbers.map((number, place) => [number, place]));
  const walk = path.map((number) => places.get(number)!);
  const edges = walk.flatMap((to, at) => [{ from: to, to }, ...(at > 0 ? [{ from: walk[at - 1]!, to }] : [])]);
  const graph = { states: numbers.map((number) => storedState(model, number)), initial: [0], edges };
  const { name, interpreter } = new ReferenceAuditor(program);
  return holdsOfAll(interpreter, program.temporal[temporal]!.body, graph)
    ? `${name} finds it true of that behaviour`
    : undefined;
}
