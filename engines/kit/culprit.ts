import type { Counterexample } from '../evidence.js';

/**
 * Names the broken property when the engine only says that one of several is. Halves the suspects with each rerun.
 * `rerun` checks just the given ones, and answers with its counterexample, or with whether they hold.
 */
export async function findCulprit(
  found: Counterexample,
  suspects: string[],
  rerun: (properties: string[]) => Promise<Counterexample | 'hold' | 'unknown'>,
): Promise<Counterexample> {
  if (suspects.length <= 1) return { ...found, violated: suspects };
  const half = suspects.slice(0, Math.floor(suspects.length / 2));
  const answer = await rerun(half);
  if (answer === 'unknown') return { ...found, message: `${found.message} (one of ${suspects.join(', ')})` };
  // The rerun's trace goes with its suspects: the first trace may break a different property.
  return answer === 'hold' ? findCulprit(found, suspects.slice(half.length), rerun) : findCulprit(answer, half, rerun);
}
