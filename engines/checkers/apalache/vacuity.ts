/** Shows that a search which found nothing had something to search: an initial state, a step, and each witness. */
import type { Evidence, Gap, VacuitySigns } from '../../evidence.js';
import { noFirstStepGap } from '../../kit/first-step.js';
import { flagValue, hasFlag, withFlag, type Flag } from '../../kit/flags.js';
import { attempt, type StoredAttempt } from '../quint/attempt.js';
import { checkingOnly } from '../quint/properties.js';
import { readSampling, readVerification, usesTlc } from '../quint/read.js';
import { unsampledWitnesses, witnessesOf } from '../quint/vacuity.js';
import { logIn, TLC_LOG } from './logs.js';
import { tookStep } from './tlc-backend.js';
import { verifyOnce, type Verifier } from './verifier.js';

const MODEL_FLAGS = ['--main', '--init', '--step'];
const NO_STEP = noFirstStepGap();

/** TLC passes a model that has no states at all. The simulator is the quick way to see one; Apalache is the sure way. */
export async function initialStateEvidence(verifier: Verifier): Promise<Evidence> {
  const model = verifier.job.flags.filter(({ name }) => MODEL_FLAGS.includes(name));
  const flags = withFlag(checkingOnly(model, []), '--max-steps', '0');
  const sampled = readSampling(await attempt(verifier, 'run', simulating(flags), {}));
  if (sampled.hasInitialState) return { hasInitialState: true };
  const { hasInitialState, failure, gaps, finished } = readVerification(await verifyOnce(verifier, flags));
  return finished ? { hasInitialState } : { hasInitialState, failure, gaps };
}

/** Apalache's search of one step or more calls a step that is never possible a deadlock. Every other search passes it. */
export async function stepGaps(verifier: Verifier, { flags, folder }: StoredAttempt): Promise<Gap[]> {
  if (usesTlc(flags)) return tookStep(logIn(folder, TLC_LOG)) ? [] : [NO_STEP];
  if (!hasFlag(flags, '--inductive-invariant') && Number(flagValue(flags, '--max-steps')) !== 0) return [];
  const model = flags.filter(({ name }) => MODEL_FLAGS.includes(name));
  const oneStep = withFlag(checkingOnly(model, []), '--max-steps', '1');
  const { finished, counterexample, failure, gaps = [] } = readVerification(await verifyOnce(verifier, oneStep));
  if (finished) return [];
  if (counterexample?.reason === 'deadlock') return [NO_STEP];
  const why = failure?.message ?? gaps[0]?.message ?? 'it gave no answer';
  return [{ ...NO_STEP, message: `no step was seen to be possible, and the search for one failed: ${why}` }];
}

/** The simulator reaches most witnesses at once. A search for each of the rest shows whether anything does. */
export async function witnessSigns(
  verifier: Verifier,
  { flags, report, specPath }: StoredAttempt,
): Promise<VacuitySigns> {
  const witnesses = witnessesOf(flags, report, specPath);
  if (witnesses.length === 0) return { unreachedWitnesses: [] };
  const model = flags.filter(({ name }) => [...MODEL_FLAGS, '--max-steps'].includes(name));
  const unsampled = await unsampledWitnesses(verifier, simulating(model));
  const names: string[] = [];
  for (const name of unsampled ?? witnesses) {
    const { finished, counterexample } = readVerification(
      await verifyOnce(verifier, checkingOnly(flags, [`not(${name})`])),
    );
    if (finished) names.push(name);
    else if (!counterexample) return { otherSigns: [`the search for the witness ${name} gave no answer`] };
  }
  return { unreachedWitnesses: names };
}

function simulating(flags: Flag[]): Flag[] {
  return withFlag(withFlag(checkingOnly(flags, []), '--backend', 'typescript'), '--max-samples', '100');
}
