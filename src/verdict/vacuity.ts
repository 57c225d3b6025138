/** Signs that a model passed because it checks less than it seems to. */
import type { Evidence } from '../../engines/evidence.js';
import type { Vacuity } from './result.js';

export function vacuityOf({ vacuity = {}, distinctStates }: Evidence): Vacuity {
  return {
    deadActions: vacuity.deadActions ?? null,
    singleState: distinctStates === undefined ? null : distinctStates === 1,
    constantProperties: vacuity.constantProperties ?? null,
    unreachedWitnesses: vacuity.unreachedWitnesses ?? null,
  };
}

export function signsOf(evidence: Evidence): string[] {
  const { deadActions, singleState, constantProperties, unreachedWitnesses } = vacuityOf(evidence);
  return [
    ...(deadActions ?? []).map(
      (name) => `the action ${name} ${evidence.simulation ? 'fired in no run' : 'never fires'}`,
    ),
    ...(singleState ? ['the model has a single state'] : []),
    ...(constantProperties ?? []).map((name) => `${name} depends on no variable, so it holds whatever the model does`),
    ...(unreachedWitnesses ?? []).map((name) => `the witness ${name} was never reached`),
    ...(evidence.vacuity?.otherSigns ?? []),
  ];
}
