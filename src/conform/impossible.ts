/** Says why a line of a log fits no step. */
import type { Counterexample, Problem } from '../../engines/evidence.js';
import { clipped } from '../../engines/kit/text.js';
import type { Followed, Wanted } from './followed.js';
import type { Entry } from './entry.js';
import { lacking } from './model.js';
import { agrees } from './plain.js';
import type { Impossibility } from './log-types.js';

type Allowed = Impossibility['allowed'];
type Explanation = Pick<Counterexample, 'message' | 'blocked'> & { advice: string[]; allowed: Allowed };

const MOST_ALLOWED = 20;
const LONGEST_SET = 60;

/** A name that the model lacks is a fault of the log, and no evidence against the program. */
export function unknownIn(
  model: Followed,
  { action, picks = {}, state = {}, namesChoices }: Entry,
): Omit<Problem, 'reason'> | undefined {
  const variable = Object.keys(state).find((name) => !model.variables.has(name));
  if (variable !== undefined) return lacking('variable', variable, model.variables);
  if (action !== undefined && !model.actions.has(action)) return lacking('action', action, model.actions);
  const known = namesChoices ? undefined : model.picksOf(action);
  const pick = known && Object.keys(picks).find((name) => !known.has(name));
  return pick === undefined
    ? undefined
    : lacking(action === undefined ? 'pick' : `pick of ${action} called`, pick, known ?? []);
}

/** `sources` are the states that the run may be in. */
export function explained(model: Followed, sources: number[], entry: Entry): Explanation {
  const { action, picks = {}, state, namesChoices } = entry;
  const stepsLike = (wanted: Wanted, most: number): Allowed => {
    const steps: Allowed = [];
    for (const from of sources)
      if (steps.length < most)
        model.steps(
          from,
          wanted,
          (to, label) => steps.push({ ...model.plainStep(label()), state: model.plainState(to) }) < most,
        );
    return steps;
  };
  const alike = stepsLike({ action, picks, namesChoices }, MOST_ALLOWED);
  const byAction = [...model.actions]
    .sort((a, b) => Number(b === action) - Number(a === action))
    .flatMap((name) => stepsLike({ action: name, isGlance: true }, MOST_ALLOWED));
  const nearest = [...alike, ...byAction];
  const allowed = [...new Map(nearest.map((step) => [JSON.stringify(step), step])).values()].slice(0, MOST_ALLOWED);

  const hasSuchStep = alike.length > 0;
  const hasOtherPicks =
    Object.keys(picks).length > 0 && byAction.some((step) => (action ?? step.action) === step.action);
  const names = [...new Set(nearest.map((step) => step.action))]
    .map((name) => (name === action && !hasSuchStep ? `${name} with other picks` : name))
    .join(', ');
  const what = hasSuchStep
    ? `${action === undefined ? 'no step leads' : `${action} does not lead`} to this state`
    : `${action ?? 'a step'}${hasOtherPicks ? ' with these picks' : ''} is not possible here`;
  const isNoStep = action === undefined && state && sources.some((each) => agrees(model.valuesIn(each), state));
  const [first] = sources;
  const { blocked = [], lacks = [] } =
    (hasSuchStep || first === undefined ? undefined : model.guardsOf?.(first, entry)) ?? {};
  const [lack] = blocked.length === 0 ? lacks : [];
  return {
    message: `${what}; the model allows ${names || 'no further step'}`,
    advice: [
      isNoStep ? 'The run is in this state already. Log only steps: not the initial state, nor one twice.' : [],
      lack
        ? `The line has a pick that is not in ${clipped(lack.expression.replace(/\s+/g, ' '), LONGEST_SET)}. If that set stands for ids, take it from the log with --ids <set>=<pick>.`
        : [],
    ].flat(),
    blocked,
    allowed,
  };
}
