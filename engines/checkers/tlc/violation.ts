/** Finds the counterexample in TLC's messages. */
import type { Counterexample, ViolationReason } from '../../evidence.js';
import { namesIn } from '../../languages/tla/config.js';
import { locationIn } from './diagnosis.js';
import { CODES, type Message } from './messages.js';
import { deadlockAdvice } from '../../languages/tla/deadlock.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { traceAt } from './trace.js';

const KINDS = new Map<number, [ViolationReason, string]>([
  [CODES.invariantInitially, ['invariant-violated', 'the invariant is false in an initial state']],
  [CODES.propertyInitially, ['invariant-violated', 'the property is false in an initial state']],
  [CODES.invariant, ['invariant-violated', 'the invariant is violated']],
  [CODES.actionProperty, ['transition-violated', 'a step violates the property']],
  [CODES.liveness, ['liveness-violated', 'a behaviour violates the temporal property']],
  [CODES.deadlock, ['deadlock', 'deadlock: the last state has no successor']],
  [CODES.assert, ['assertion-failed', 'an Assert failed']],
]);

export function counterexampleIn(messages: Message[], model: TlaModel): Counterexample | undefined {
  const start = messages.findIndex((message) => kindOf(message));
  const first = messages[start];
  const [reason, description] = (first && kindOf(first)) ?? [];
  if (!first || !reason || !description) return undefined;

  // With -continue, further violations follow with traces of their own.
  const later = messages.slice(start + 1);
  const next = later.findIndex((message) => kindOf(message) ?? message.code === CODES.counts);
  const own = next < 0 ? later : later.slice(0, next);
  const trace = traceAt(first, own, model);

  if (reason === 'assertion-failed') {
    const said = /the second argument was:\s*(.*)/.exec(first.text)?.[1];
    const stack = own
      .find(({ code }) => code === CODES.callStack)
      ?.text.trim()
      .split('\n')
      .at(-1);
    const message = said ? `${description}: ${said}` : description;
    return { reason, message, violated: [], trace, location: locationIn(stack ?? '', model) };
  }
  if (reason === 'deadlock') {
    const advice = deadlockAdvice();
    return { reason, message: description, violated: [], trace, advice };
  }
  const violated = [first, ...later].filter((message) => kindOf(message)).flatMap((each) => namedIn(each, model));
  return { reason, message: description, violated: [...new Set(violated)], trace };
}

function kindOf({ code, nested }: Message): [ViolationReason, string] | undefined {
  // An Assert in an invariant or in Init is reported as an evaluation error with the failure inside it.
  if (code === CODES.assumptionFailed || code === CODES.postconditionFailed) return undefined;
  return KINDS.get(nested.includes(CODES.assert) ? CODES.assert : code);
}

/** TLC may name a part of a property, or its position, or nothing. Only the configuration's own names count. */
function namedIn({ text }: Message, { config }: TlaModel): string[] {
  const named = /^(?:Invariant|(?:Action |Temporal )?propert(?:y|ies)) (.+) (?:is|was|were) violated/i.exec(text)?.[1];
  const listed = [...namesIn(config, 'INVARIANT'), ...namesIn(config, 'PROPERTY')];
  return named && !named.startsWith('line ') ? named.split(/,? and |, /).filter((name) => listed.includes(name)) : [];
}
