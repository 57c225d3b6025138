/** The options of a simulation. They are flags too, so a header or rsm.json can give them. */

export interface SamplingOptions<Count = number> {
  /** The number of runs. The default is 10,000. */
  maxSamples?: Count;
  /** The most steps in a run. The default is 100. */
  maxSteps?: Count;
  /** A whole number. A result's `seed` repeats its runs. */
  seed?: string | number | bigint;
}

export function samplingArgs({ maxSamples, maxSteps, seed }: SamplingOptions<number | string>): string[] {
  return Object.entries({ '--max-samples': maxSamples, '--max-steps': maxSteps, '--seed': seed }).flatMap(
    ([flag, value]) => (value === undefined ? [] : [flag, String(value)]),
  );
}
