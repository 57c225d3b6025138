/** SYMMETRY and VIEW merge states, so TLC's answer about liveness under them needs a second look. */
import type { Evidence } from '../../../evidence.js';
import { namesIn } from '../../../languages/tla/config.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { withLines } from '../../../languages/tla/narrow.js';

const REDUCTIONS = ['SYMMETRY', 'VIEW'] as const;

export function reductionsIn({ config }: TlaModel): (typeof REDUCTIONS)[number][] {
  return REDUCTIONS.filter((section) => namesIn(config, section).length > 0);
}

export function withoutReductions(model: TlaModel): TlaModel {
  const { config } = model;
  const entries = config.entries.filter(({ section }) => !REDUCTIONS.some((each) => each === section));
  return { ...model, config: withLines({ ...config, entries }, []) };
}

/** Merging states can close a loop that no behaviour has, so a lasso counts only if it is found without that. */
export async function confirmLasso(
  model: TlaModel,
  evidence: Evidence,
  check: (model: TlaModel) => Promise<Evidence>,
): Promise<Evidence> {
  const whole = await check(withoutReductions(model));
  if (whole.counterexample) return whole;
  const settings = reductionsIn(model).join(' and ');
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
