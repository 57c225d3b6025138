import { combine, type Evidence } from '../../evidence.js';
import type { StoredAttempt } from '../quint/attempt.js';
import { replyIn } from '../quint/hooked.js';
import { openGaps, type Inspection } from '../quint/inspect.js';
import { readVerification } from '../quint/read.js';
import { undefinedOperations } from './faults/undefined-search.js';
import { stepGaps } from './vacuity.js';
import { verifyOnce, type Verifier } from './verifier.js';

/** What the checker's known faults, and Quint's own evaluator, make of its answer. */
export async function doubts(
  verifier: Verifier,
  first: StoredAttempt,
  evidence: Evidence,
  inspection: Inspection,
): Promise<Evidence> {
  const { exposures = [], sample = {}, own = {} } = inspection;
  const reply = replyIn(first.folder);
  const gaps = openGaps(exposures, reply !== undefined);
  const mayBeFaked = exposures.some(({ fakes, mendable }) => fakes && !(mendable && reply));
  if (evidence.counterexample) return mayBeFaked ? { counterexample: undefined, gaps } : {};
  if (!evidence.finished || own.fault) return {};
  const { counterexample, failure, secondOpinion, tookStep } = sample;
  if (!mayBeFaked && (counterexample ?? failure)) return { counterexample, failure };
  if (!tookStep && evidence.hasInitialState) gaps.push(...(await stepGaps(verifier, first)));
  if (!reply || mayBeFaked || own.counterexample || evidence.sampled) return { gaps, secondOpinion };
  const undefinedOnes = await undefinedOperations(reply, async (watched) =>
    readVerification(await verifyOnce(verifier, verifier.job.flags, { definedness: watched })),
  );
  return combine({ gaps, secondOpinion }, undefinedOnes);
}
