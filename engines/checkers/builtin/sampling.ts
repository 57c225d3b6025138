/** What a simulation is told to do. It is settled before the process that simulates starts, so that no limit loses the seed. */
import type { Job } from '../../checker.js';
import { Refusal, type Evidence, type SimulationTally } from '../../evidence.js';
import { flagValue, POSITIVE_NUMBER, type FlagRule } from '../../kit/flags.js';

const DEFAULTS = { samples: 10_000, steps: 100 };
/** The part of the time that is left for telling what was done, and its least and most in milliseconds. */
const RESERVE = { share: 0.15, least: 200, most: 5000 };

const NOTHING_DONE: Pick<SimulationTally, 'samples' | 'steps' | 'actions'> = { samples: 0, steps: 0, actions: [] };

export const SAMPLING_RULES = new Map<string, FlagRule>([
  ['--max-samples', { takes: 'value', valid: POSITIVE_NUMBER }],
  ['--seed', { takes: 'value' }],
]);

export interface Sampling {
  seed: string;
  maxSamples: number;
  maxSteps: number;
  /** When to stop, as `Date.now()` counts. */
  stopsAt?: number;
}

/** Undefined unless the job is a simulation. Throws a Refusal for a seed that is no number. */
export function samplingFor({ question, flags, deadline }: Job): Sampling | undefined {
  if (question?.kind !== 'simulate') return undefined;
  const seed = flagValue(flags, '--seed') ?? flagValue(flags, '-seed') ?? freshSeed();
  if (!/^(-?\d+|0x[\da-f]+)$/i.test(seed))
    throw new Refusal('bad-usage', `--seed takes a whole number, such as 7 or 0x1f, and not "${seed}"`);
  const reserve = (left: number): number => Math.min(Math.max(RESERVE.share * left, RESERVE.least), RESERVE.most);
  return {
    seed,
    maxSamples: Number(flagValue(flags, '--max-samples') ?? DEFAULTS.samples),
    maxSteps: Number(flagValue(flags, '--max-steps') ?? DEFAULTS.steps),
    stopsAt: deadline && deadline - reserve(deadline - Date.now()),
  };
}

/** What holds of a simulation however it ends. */
export function sampledBy({ seed, maxSamples, maxSteps }: Sampling, done = NOTHING_DONE): Evidence {
  const advice = 'Raise --max-samples or --max-steps to look further, or search every state with `rsm verify`.';
  return { sampled: { advice, seed }, simulation: { maxSamples, maxSteps, ...done } };
}

function freshSeed(): string {
  return `0x${Math.floor(Math.random() * 2 ** 48).toString(16)}`;
}
