/** TLC checks liveness on the fair behaviours, however few there are. These searches show that fairness hid none. */
import type { Evidence, Gap } from '../../../evidence.js';
import { locationOf } from '../../../kit/source.js';
import { namesIn } from '../../../languages/tla/config.js';
import { conjunctsIn, restate, type Additions, type Conjunct } from '../../../languages/tla/conjuncts.js';
import {
  boxedStepsOf,
  demandsAmong,
  fairPremisesOf,
  isConditionalStep,
  isFairness,
  namesForeignAction,
  withoutPlainFairness,
} from '../../../languages/tla/fairness.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { allParsed } from '../../../languages/tla/reach.js';
import { quoted } from '../../../languages/tla/terms.js';
import { oneLine } from '../diagnosis.js';
import { insideConstraints, type Probe, type Question } from '../probe.js';

const IS_STUCK = 'RsmIsStuck';
const NO_FAIR_BEHAVIOUR = 'RsmNoFairBehaviour';
/** False of every behaviour. TLC would refuse a plain FALSE. */
const NEVER = '[]<>(~ENABLED TRUE)';
const ONLY_STEPS = 'Add the action to the next-state action, or ask for fairness only of steps that it allows.';

interface StuckSearch {
  /** The fairness conditions that could be put to TLC. */
  asked: Conjunct[];
  answer: Evidence;
  stuck?: Conjunct;
}

/** For a model that passed. Most need no search, as their fairness is plainly for parts of the next-state action. */
export async function examineFairness(model: TlaModel, checkedLiveness: boolean, probe: Probe): Promise<Evidence> {
  const premises = fairPremisesOf(model).flatMap(({ conjuncts }) => conjuncts);
  const demands = demandsAmong(model, [...conjunctsIn(model, 'SPECIFICATION'), ...premises]);
  const doubtful = allParsed(model.modules) ? withoutPlainFairness(model, demands) : [];
  // Fairness cannot change an invariant's verdict, but it shows that an action was meant to be a step.
  const suspects = doubtful.filter((part) => isFairness(part) && (checkedLiveness || namesForeignAction(model, part)));
  const conditional = suspects.filter((part) => isConditionalStep(model, part));

  const outside = await searchForStuck(
    model,
    suspects.filter((part) => !conditional.includes(part)),
    probe,
  );
  const gaps = gapsAfter(outside);
  // Where TLC cannot be asked, an action that is foreign to the next-state action is reason enough to doubt.
  const opaque = doubtful.find(
    (part) => ![...outside.asked, ...conditional].includes(part) && namesForeignAction(model, part),
  );
  if (opaque) gaps.push(...gapsAfter({ asked: [opaque], answer: {} }));
  if (gaps.length > 0 || !checkedLiveness) return { gaps };

  const restricted = await searchForStuck(model, conditional, probe);
  const cleared = [outside, restricted].flatMap(({ asked, answer }) => (answer.finished ? asked : []));
  const isSettled = allParsed(model.modules) && doubtful.every((part) => cleared.includes(part));
  return {
    gaps: isSettled && constraintNames(model) === '' ? [] : await noFairBehaviour(model, probe),
    vacuity: { otherSigns: restricted.stuck ? [rulesOut(restricted.stuck, 'does not always allow')] : [] },
  };
}

function gapsAfter({ asked: [first], answer, stuck }: StuckSearch): Gap[] {
  if (!first || answer.finished) return [];
  if (!stuck && answer.gaps?.length) return answer.gaps;
  const { node, scope } = stuck ?? first;
  const message = stuck
    ? rulesOut(stuck, 'does not allow')
    : `rsm cannot tell whether the next-state action allows the steps that the fairness in ${oneLine(node.text)} asks for`;
  return [
    { reason: 'property-skipped', message, advice: ONLY_STEPS, location: locationOf(scope.module.file, node.start) },
  ];
}

function rulesOut({ node }: Conjunct, how: string): string {
  return `${oneLine(node.text)} asks for a step that the next-state action ${how}, so this fairness rules out behaviours that can happen`;
}

/**
 * Looks for a state in which a fair action is enabled, and the next-state action allows no step of it. If there is
 * none, every finite behaviour has a fair continuation, so fairness rules nothing out that can happen.
 */
async function searchForStuck(model: TlaModel, suspects: Conjunct[], probe: Probe): Promise<StuckSearch> {
  const additions: Additions = new Map();
  const next = suspects.length > 0 ? nextActionText(model, additions) : undefined;
  const questions = (next === undefined ? [] : suspects).flatMap((fairness, index) => {
    const [subscript, action] = fairness.node.children.map((each) => quoted(fairness.scope.module, each));
    const step = `<<\n${action ?? ''}\n>>_(\n${subscript ?? ''}\n)`;
    const name = `RsmFairIsPossible${index}`;
    const stuck = restate(
      model,
      fairness,
      { text: `${IS_STUCK}(${step})`, quantifier: '\\E', label: name, operator: IS_STUCK },
      additions,
    );
    return stuck === undefined
      ? []
      : [{ fairness, name, definition: `${name} == ~ENABLED ${insideConstraints(model, stuck)}` }];
  });
  if (questions.length === 0) return { asked: [], answer: {} };

  // This stands in the root: inside an instance, ENABLED would not see that its variables are the root's.
  // The parser takes its result for an action, which is why each invariant has one more ENABLED.
  const isStuck = `${IS_STUCK}(rsmStep) == (ENABLED rsmStep) /\\ ~ENABLED (rsmStep /\\ ${next ?? ''})`;
  const answer = await probe({
    additions,
    definitions: [isStuck, ...questions.map(({ definition }) => definition)],
    configLines: questions.map(({ name }) => `INVARIANT ${name}`),
  });
  const stuck = questions.find(({ name }) => answer.counterexample?.violated.includes(name))?.fairness;
  return { asked: questions.map(({ fairness }) => fairness), answer, stuck };
}

function nextActionText(model: TlaModel, additions: Additions): string | undefined {
  const [named] = namesIn(model.config, 'NEXT');
  if (named !== undefined) return named;
  const steps = boxedStepsOf(model).map((step, index) => {
    const text = `(\n${quoted(step.scope.module, step.node)}\n)`;
    return restate(model, step, { text, quantifier: '\\A', label: `RsmNext${index}` }, additions);
  });
  return steps.length > 0 && steps.every(Boolean) ? steps.join(' /\\ ') : undefined;
}

/**
 * If no behaviour is fair, or every fair one leaves a constraint, any liveness property passes. One that nothing
 * satisfies tells: its counterexample is a fair behaviour that stays inside.
 */
async function noFairBehaviour(model: TlaModel, probe: Probe): Promise<Gap[]> {
  const constraints = constraintNames(model);
  for (const question of fairBehaviourQuestions(model)) {
    const answer = await probe(question);
    if (answer.counterexample?.reason === 'liveness-violated') continue;
    if (answer.gaps?.length) return answer.gaps;
    return [constraints ? leavesConstraint(constraints, answer) : neverFair(answer)];
  }
  return [];
}

/** One for each premise that a behaviour must satisfy to be checked. Without any fairness it can simply stop. */
function fairBehaviourQuestions(model: TlaModel): Question[] {
  const asking = (formula: string, additions?: Additions): Question => ({
    additions,
    definitions: [`${NO_FAIR_BEHAVIOUR} == ${formula}`],
    configLines: [`PROPERTY ${NO_FAIR_BEHAVIOUR}`],
  });
  const premises = new Map(fairPremisesOf(model).map((each) => [each.premise.text, each]));
  const questions = [...premises.values()].flatMap(({ property, premise }) => {
    const additions: Additions = new Map();
    const text = `((\n${quoted(property.scope.module, premise)}\n) => ${NEVER})`;
    const formula = restate(model, property, { text, quantifier: '\\A', label: NO_FAIR_BEHAVIOUR }, additions);
    return formula === undefined ? [] : [asking(formula, additions)];
  });
  if (questions.length > 0) return questions;
  const isFair = !allParsed(model.modules) || demandsAmong(model, conjunctsIn(model, 'SPECIFICATION')).length > 0;
  return isFair ? [asking(NEVER)] : [];
}

function constraintNames({ config }: TlaModel): string {
  return [...namesIn(config, 'CONSTRAINT'), ...namesIn(config, 'ACTION_CONSTRAINT')].join(', ');
}

function leavesConstraint(constraints: string, { finished }: Evidence): Gap {
  const message = finished
    ? `every fair behaviour leaves the constraint ${constraints}, so liveness was checked on none`
    : `rsm cannot tell whether any fair behaviour stays inside the constraint ${constraints}`;
  const advice = 'Bound the model in its actions, and check the temporal properties without the constraint.';
  return { reason: 'property-skipped', message, advice };
}

function neverFair({ finished }: Evidence): Gap {
  const message = finished
    ? 'no behaviour meets the fairness conditions, so liveness was checked on none'
    : 'rsm cannot tell whether any behaviour meets the fairness conditions';
  return { reason: 'property-skipped', message, advice: ONLY_STEPS };
}
