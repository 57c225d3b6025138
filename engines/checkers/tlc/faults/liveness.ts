/** Settings under which TLC's answer about liveness needs a second look. */
import type { Evidence, Gap } from '../../../evidence.js';
import type { Workspace } from '../../../host.js';
import { blank } from '../../../kit/source.js';
import { configText, namesIn, readConfig } from '../../../languages/tla/config.js';
import { mayAskTooMuch } from '../../../languages/tla/fairness.js';
import { conjunctsOf, formulasIn, isAlways, type Formula } from '../../../languages/tla/formula.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { allParsed } from '../../../languages/tla/reach.js';
import { quoted } from '../../../languages/tla/terms.js';
import { writeWith } from './additions.js';

const REDUCTIONS = ['SYMMETRY', 'VIEW'] as const;
const PROBE = 'RsmNoFairBehaviour';
/** False of every behaviour. TLC would refuse a plain FALSE. */
const NEVER = '[]<>(~ENABLED TRUE)';

export function reductionsIn({ config }: TlaModel): (typeof REDUCTIONS)[number][] {
  return REDUCTIONS.filter((section) => namesIn(config, section).length > 0);
}

/** Merging states can close a loop that no behaviour has, so a lasso counts only if it is found without that. */
export async function confirmLasso(
  model: TlaModel,
  evidence: Evidence,
  check: (model: TlaModel) => Promise<Evidence>,
): Promise<Evidence> {
  const reductions = reductionsIn(model);
  const lines = reductions.map((section) => String.raw`\b${section}\s+(${namesIn(model.config, section).join('|')})\b`);
  const text = configText(model.config).replace(new RegExp(lines.join('|'), 'g'), blank);
  const whole = await check({ ...model, config: readConfig({ ...model.config.file, text }) });
  if (whole.counterexample) return whole;
  const settings = reductions.join(' and ');
  if (whole.finished) {
    const warning = `under ${settings} TLC reports a behaviour that does not exist, so rsm checked without it`;
    return { ...whole, warnings: [...(whole.warnings ?? []), warning] };
  }
  const message = `${settings} merges states, which can fake a liveness violation, and a search without it did not finish`;
  const advice = `Check the temporal properties in a configuration without ${settings}.`;
  return {
    ...evidence,
    counterexample: undefined,
    failure: undefined,
    gaps: [{ reason: 'unsound-setting', message, advice }],
  };
}

/**
 * If no behaviour is fair, or every fair one leaves a constraint, any liveness property passes. One that nothing
 * satisfies tells: its counterexample is a fair behaviour that stays inside.
 */
export async function someFairBehaviour(
  workspace: Workspace,
  model: TlaModel,
  check: (configText: string) => Promise<Evidence>,
): Promise<Evidence | undefined> {
  const { config, root } = model;
  const constraints = [...namesIn(config, 'CONSTRAINT'), ...namesIn(config, 'ACTION_CONSTRAINT')].join(', ');
  if (!constraints && !mayHaveNoFairBehaviour(model)) return undefined;
  for (const premise of premisesOf(model)) {
    writeWith(workspace, root, [`${PROBE} == (`, premise, `) => ${NEVER}`]);
    const probe = await check(`${configText(config, namesIn(config, 'PROPERTY'))}PROPERTY ${PROBE}\n`);
    if (probe.counterexample?.reason === 'liveness-violated') continue;
    if (probe.gaps?.length) return { gaps: probe.gaps };
    return { gaps: [constraints ? outside(constraints, probe) : neverFair(probe)] };
  }
  return undefined;
}

function outside(constraints: string, { finished }: Evidence): Gap {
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
  const advice = 'Ask for fairness only of actions that the next-state action includes.';
  return { reason: 'property-skipped', message, advice };
}

function mayHaveNoFairBehaviour(model: TlaModel): boolean {
  const premises = fairPremisesOf(model).map(({ premise }) => premise);
  return allParsed(model.modules) && mayAskTooMuch(model, [...formulasIn(model, 'SPECIFICATION'), ...premises]);
}

/** What a behaviour must satisfy, besides the specification, to be checked. Without fairness it can simply stop. */
export function premisesOf(model: TlaModel): string[] {
  const demands = (formula: Formula): boolean =>
    conjunctsOf(formula).some((part) => part.operator !== 'plain' && !isAlways(part, 'step'));
  const premises = fairPremisesOf(model).map(({ text }) => text);
  if (premises.length > 0) return [...new Set(premises)];
  return !allParsed(model.modules) || formulasIn(model, 'SPECIFICATION').some(demands) ? ['TRUE'] : [];
}

function fairPremisesOf(model: TlaModel): { premise: Formula; text: string }[] {
  return formulasIn(model, 'PROPERTY')
    .flatMap((formula) => (formula.operator === 'land' ? formula.parts : formula))
    .flatMap(({ operator, parts: [premise], node: { children }, scope }) => {
      const isVisible = scope.module === model.root && scope.bindings.size === 0;
      const isFair = premise && conjunctsOf(premise).some((part) => /^[WS]F$/.test(part.operator));
      return operator === 'implies' && isFair && isVisible && children[0]
        ? { premise, text: quoted(model.root, children[0]) }
        : [];
    });
}
