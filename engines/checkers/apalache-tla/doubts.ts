/** Withholds an answer that may rest on something that Apalache reads otherwise than the author meant. */
import { amend, combine, type Evidence, type Gap } from '../../evidence.js';
import type { Flag } from '../../kit/flags.js';
import { locationOf } from '../../kit/source.js';
import { namesIn } from '../../languages/tla/config.js';
import { isAlwaysEnabled } from '../../languages/tla/enabled.js';
import { foreignFairness } from '../../languages/tla/fairness.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { isDefined, reach } from '../../languages/tla/reach.js';
import { oneLine } from '../tlc/diagnosis.js';
import { checksDeadlock, invariantsOf, ON_TLC } from './config.js';

/** Apalache has a placeholder for each of these. */
const TLC_OPERATORS = ['TLCGet', 'TLCSet', 'JavaTime', 'ToString', 'Any', 'RandomElement'];

const DEADLOCK: Gap = {
  reason: 'property-skipped',
  message: 'deadlock was not ruled out: Apalache sees one only when every path is stuck',
  advice: 'Put CHECK_DEADLOCK FALSE in the configuration, or pass --no-deadlock, to check the invariants alone.',
};

const ASSERT: Gap = {
  reason: 'property-skipped',
  message: 'an action can reach an Assert, which Apalache reads as a guard and so never sees fail',
  advice: 'State the condition as an invariant instead.',
};

export function doubted(evidence: Evidence, model: TlaModel, flags: Flag[], division?: Gap): Evidence {
  const { config, modules } = model;
  const reachedFrom = (roots: string[]): Set<string> =>
    reach(modules, [...roots, ...namesIn(config, 'CONSTANT')]).names;
  const behaviour = (['SPECIFICATION', 'INIT', 'NEXT'] as const).flatMap((section) => namesIn(config, section));
  const asserts = reachedFrom(behaviour).has('Assert') && !isDefined(modules, 'Assert') ? [ASSERT] : [];
  const misread = [...reachedFrom([...behaviour, ...invariantsOf(model, flags)])]
    .filter(
      (name) => isDefined(modules, `OVERRIDE_${name}`) || (TLC_OPERATORS.includes(name) && !isDefined(modules, name)),
    )
    .map((name): Gap => ({
      reason: 'checker-fault',
      message: `Apalache gives ${name} another meaning`,
      advice: ON_TLC,
    }))
    .concat(division ?? []);

  const { counterexample: found, finished } = evidence;
  if (!found) {
    const deadlock = checksDeadlock(model, flags) && !isAlwaysEnabled(model) ? [DEADLOCK] : [];
    return finished
      ? combine(evidence, { gaps: [...misread, ...asserts, ...deadlock, ...fairActionsLeftOut(model)] })
      : evidence;
  }
  const gaps = [...misread, ...(found.reason === 'deadlock' ? asserts : [])];
  // Without its constraints a model only has more behaviours, so a pass stands and a counterexample may not.
  const constraints = [...namesIn(config, 'CONSTRAINT'), ...namesIn(config, 'ACTION_CONSTRAINT')];
  if (constraints.length > 0 && (found.reason === 'deadlock' || found.trace?.states.length !== 1)) {
    gaps.push({
      reason: 'unsound-setting',
      message: `Apalache ignores the constraint ${constraints.join(', ')}, so its counterexample to ${found.violated[0] ?? 'progress'} may lie outside the model`,
      advice: `Make the constraint a guard of the actions. Or: ${ON_TLC}`,
    });
  }
  return gaps.length > 0 ? amend(evidence, { counterexample: undefined, gaps }) : evidence;
}

/** Fairness cannot change an invariant's verdict, but it shows that an action was meant to be a step. */
function fairActionsLeftOut(model: TlaModel): Gap[] {
  return foreignFairness(model).map(({ node, scope }) => ({
    reason: 'property-skipped',
    message: `${oneLine(node.text)} names an action that the next-state action does not use, so its steps were not checked`,
    advice: `Add the action to the next-state action. Or: ${ON_TLC}`,
    location: locationOf(scope.module.file, node.start),
  }));
}
