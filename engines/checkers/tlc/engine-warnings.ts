/** What each of TLC's own warnings means for a verdict. One that is not listed here is passed on. */
import { IDLE_EXCEPT, lostStep } from '../../core/ir/slips.js';
import { combine, type Evidence } from '../../evidence.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { subscriptGaps } from '../../languages/tla/subscript.js';
import { locationIn, oneLine } from './diagnosis.js';
import type { Message } from './messages.js';

type Meaning = (text: string, context: { model: TlaModel; isViolated: boolean }) => Evidence;

const passedOn = (text: string): Evidence => ({ warnings: [`TLC: ${oneLine(text)}`] });
const sign = (clause: string): Evidence => ({ vacuity: { otherSigns: [clause] } });
/** rsm looks into these itself, and says what it finds. */
const settled: Meaning = () => ({});
const explainsViolation: Meaning = (text, { isViolated }) => (isViolated ? passedOn(text) : {});
const idleExcept: Meaning = (text, { model, isViolated }) =>
  isViolated ? passedOn(text) : sign(IDLE_EXCEPT + placeIn(text, model));

const MEANINGS: Record<number, Meaning> = {
  // The subscript of [][Next]_v lacks a variable.
  // TLC's own look at a subscript does not go far, so it also warns of variables that are there.
  2140: (text, { model }) => ({ gaps: subscriptGaps(model, [/state variable (\S+)/.exec(text)?.[1] ?? '']) }),
  // An EXCEPT names an index or a field that the value does not have.
  2141: idleExcept,
  2142: idleExcept,
  2144: idleExcept,
  2143: (text, { model, isViolated }) => {
    const variable = /The variable (\S+)/.exec(text)?.[1] ?? 'a variable';
    const clause = lostStep(variable) + placeIn(text, model);
    return isViolated ? passedOn(text) : sign(clause);
  },
  // A constant invariant, and a PROPERTY that is not temporal.
  2149: settled,
  2255: settled,
  // A temporal property with no SPECIFICATION, or with no fairness.
  2257: explainsViolation,
  2259: explainsViolation,
  2258: (text) => {
    const name = /The temporal formula (\S+)/.exec(text)?.[1] ?? 'the property';
    return sign(`${name} only repeats the fairness of the specification, so it holds whatever the model does`);
  },
  // Liveness under SYMMETRY, and under a constraint.
  2279: settled,
  2284: settled,
};

export function evidenceInWarnings(messages: Message[], model: TlaModel, isViolated: boolean): Evidence {
  const warnings = messages.filter(({ level }) => level === 'warning');
  return combine(...warnings.map(({ code, text }) => (MEANINGS[code] ?? passedOn)(text, { model, isViolated })));
}

function placeIn(text: string, model: TlaModel): string {
  const location = locationIn(text, model);
  return location ? ` (${location.file}:${location.line})` : '';
}
