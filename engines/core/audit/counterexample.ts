/** Has a second evaluator take a counterexample's steps, and find at its end what the search found. */
import { asFailure } from '../ir/failure.js';
import type { Choice } from '../ir/program.js';
import { holdsOfAll } from '../reference/behaviours.js';
import type { Plain } from '../reference/values.js';
import type { Run } from '../search/trace.js';
import { ReferenceAuditor, type Auditor } from './auditor.js';
import { plainOf, textOfState, type SearchedModel } from './decode.js';

/** What is wrong at the end of a counterexample. Properties go by their places in the program. */
export interface Finding {
  invariants?: number[];
  stepProperty?: number;
  temporal?: number;
  isDeadlock?: boolean;
  /** An assertion fails in the last state: in this invariant, or else in a step. */
  assertion?: { invariant?: number };
}

/**
 * Why the first auditor that can take the steps refutes it, as a clause. Undefined if it does not, or none can.
 * `steps` has the places in the run whose steps are to be taken. A loop's run ends in a state that came before.
 */
export function objectionToCounterexample(
  model: Pick<SearchedModel, 'system'>,
  auditors: Auditor[],
  run: Run,
  steps: number[],
  finding: Finding,
): string | undefined {
  const stateAt = (place: number): Plain[] | undefined =>
    place < 0 ? undefined : model.system.valuesIn(run.at(place)).map(plainOf);
  const choicesTo = (place: number): Choice<Plain>[] | undefined =>
    run.chosen?.choicesTo(place).map(({ term, taken }) => ({ term, taken: plainOf(taken) }));
  const end = run.length - 1;

  const objectionOf = (auditor: Auditor): string | undefined => {
    const leadsTo = (place: number): boolean => {
      const wanted = textOfState(stateAt(place)!);
      for (const successor of auditor.successors(stateAt(place - 1), choicesTo(place)))
        if (textOfState(successor) === wanted) return true;
      return false;
    };
    const impossible = steps.find((place) => !leadsTo(place));
    if (impossible !== undefined) return `cannot take step ${impossible}`;
    if (finding.invariants?.some((invariant) => auditor.holds(invariant, stateAt(end)!, end)))
      return 'finds it true in the last state';
    if (finding.isDeadlock && [...auditor.successors(stateAt(end))].length > 0)
      return 'can take a step from the last state';
    const { assertion } = finding;
    if (!assertion) return undefined;
    try {
      if (assertion.invariant === undefined) Array.from(auditor.successors(stateAt(end), choicesTo(end + 1)));
      else auditor.holds(assertion.invariant, stateAt(end)!, end);
    } catch (error) {
      // It may take the branches in another order, and meet another failure first.
      if (asFailure(error).kind !== 'too-large') return undefined;
      throw error;
    }
    return 'meets no failed assertion in the last state';
  };

  // Only the interpreter knows what a property of steps, or of behaviours, means.
  const objectionOfInterpreter = (): string | undefined => {
    const { program } = model.system;
    const reference = new ReferenceAuditor(program);
    const [step, temporal] = [
      program.stepProperties[finding.stepProperty ?? -1],
      program.temporal[finding.temporal ?? -1],
    ];
    if (step && reference.isTrue(step, stateAt(end - 1)!, end - 1, stateAt(end)))
      return `${reference.name} finds it true of the last step`;
    if (!temporal) return undefined;
    const states = Array.from({ length: run.length }, (_, place) => stateAt(place)!);
    const places = new Map(states.map((state, place) => [textOfState(state), place]));
    const walk = states.map((state) => places.get(textOfState(state))!);
    const edges = walk.flatMap((to, at) => [{ from: to, to }, ...(at > 0 ? [{ from: walk[at - 1]!, to }] : [])]);
    const isTrue = holdsOfAll(reference.interpreter, temporal.body, { states, initial: walk.slice(0, 1), edges });
    return isTrue ? `${reference.name} finds it true of that behaviour` : undefined;
  };

  for (const auditor of auditors) {
    try {
      const objection = objectionOf(auditor);
      return objection ? `${auditor.name} ${objection}` : objectionOfInterpreter();
    } catch (error) {
      const { kind, message } = asFailure(error);
      if (kind !== 'too-large') return `${auditor.name} fails on the way: ${message}`;
    }
  }
  return undefined;
}
