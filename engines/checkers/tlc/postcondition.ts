/** A POSTCONDITION is a claim about the whole search. TLC evaluates it last, and reports it as it does an assumption. */
import type { Evidence, Property } from '../../evidence.js';
import { hasFlag, type Flag } from '../../kit/flags.js';
import { locationOf } from '../../kit/source.js';
import { namesIn } from '../../languages/tla/config.js';
import { stepInto } from '../../languages/tla/meanings.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { meaningOf, scopeOf } from '../../languages/tla/terms.js';
import { locationIn } from './diagnosis.js';
import { CODES, type Message } from './messages.js';

const SEARCH_BEGUN: number[] = [CODES.computingInitialStates, CODES.initialStates, CODES.initialStatesWithRepeats];
const FALSE: number[] = [CODES.assumptionFalse, CODES.postconditionFalse];
const FAILED: number[] = [CODES.assumptionFailed, CODES.postconditionFailed];

export function postconditionsOf({ config }: TlaModel, flags: Flag[]): Property[] {
  const skipped = hasFlag(flags, '-dfid') ? { why: 'is not evaluated under -dfid', advice: 'Drop -dfid.' } : undefined;
  return namesIn(config, 'POSTCONDITION').map((name) => ({ name, ...(skipped && { skipped }) }));
}

/** Whether the error says that a postcondition is false. Assumptions are evaluated before the search begins. */
export function isFalsePostcondition(error: Message, messages: Message[]): boolean {
  const isFalse = FALSE.includes(error.code) || (FAILED.includes(error.code) && error.nested.includes(CODES.assert));
  return isFalse && messages.slice(0, messages.indexOf(error)).some(({ code }) => SEARCH_BEGUN.includes(code));
}

/** After a search that sampled or was stopped, a false postcondition shows nothing about the model. */
export function falsePostcondition(error: Message, model: TlaModel, wasWhole: boolean): Evidence {
  const location = locationIn(error.text, model);
  const listed = namesIn(model.config, 'POSTCONDITION');
  const atThatPlace = listed.filter((name) =>
    placesOf(name, model).some(({ file, line }) => file === location?.file && line === location.line),
  );
  const violated = (listed.length > 1 ? atThatPlace : listed).slice(0, 1);
  const message = 'the postcondition is false at the end of the search';
  if (wasWhole) return { counterexample: { reason: 'assertion-failed', message, violated, trace: null, location } };
  const partial = `${[...violated, message].join(': ')}, but that search did not cover every state`;
  return { gaps: [{ reason: 'search-cut', message: partial, advice: 'Check it on a whole search.', location }] };
}

/** Where its body starts, and the body of the definition that it may only rename. */
function placesOf(name: string, model: TlaModel): { file: string; line: number }[] {
  const body = meaningOf(name, scopeOf(model.modules, model.root));
  const bodies = body ? [body, stepInto(model, body) ?? body] : [];
  return bodies.map(({ node, scope }) => locationOf(scope.module.file, node.start));
}
