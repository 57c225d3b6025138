/** Starts a program, has a replay lead it, ends it, and says what all that showed. */
import type { Counterexample, Evidence, Problem } from '../../engines/evidence.js';
import { lastWords } from '../../engines/kit/endings.js';
import { timeoutOf } from '../check/options.js';
import { problemOf } from '../verdict/problem.js';
import { connect } from './driver.js';
import type { ReplayOptions, ReplayResult } from './replay-types.js';
import type { StateSpace } from './state-space.js';
import { Trial, type Discovery } from './trial.js';
import type { Driver, Mismatch } from './types.js';

const REPLY_TIMEOUT_MS = 30_000;

export type Findings = Pick<ReplayResult, 'compared' | 'coverage' | 'requests' | 'mismatch' | 'path' | 'shard'>;

/** `lead` gives where the program went wrong, or else the evidence of what it did right. */
export async function drive(
  model: StateSpace,
  driver: Driver | string,
  options: ReplayOptions,
  findings: Findings,
  lead: (trial: Trial) => Promise<Discovery | Evidence>,
): Promise<Evidence> {
  const { replyTimeoutMs = REPLY_TIMEOUT_MS, signal, onOutput, cwd } = options;
  const connection = connect(driver, { signal, onOutput }, cwd);
  const deadline = performance.now() + timeoutOf(options);
  const trial = new Trial(model, connection, { deadline, replyTimeoutMs, signal });
  const outcome = await lead(trial).catch((error: unknown): Evidence => ({ failure: problemOf(error) }));
  const { stderr, fault, death } = await connection.close();
  const quoting = (problem: Problem): Evidence => ({
    failure: { ...problem, ...(stderr && { output: lastWords({ stdout: '', stderr }) }) },
  });

  const mismatch = 'script' in outcome && !fault ? outcome.mismatch : undefined;
  const given = { ...(mismatch?.got as { state?: object } | undefined)?.state };
  findings.compared = [...model.variables].filter((name) => trial.reported.variables.has(name) || name in given);
  findings.requests = trial.requests;
  findings.mismatch = mismatch ?? null;
  // A mismatch stands, whatever the program does afterwards.
  if ('script' in outcome && mismatch)
    return { counterexample: { ...causeOf(mismatch), trace: outcome.trace, violated: [] } };
  if ('script' in outcome && outcome.failure) return { failure: placed(outcome.failure, outcome) };
  const problem = outcome.failure ?? fault ?? death;
  return problem ? quoting(problem) : outcome;
}

function placed(failure: Problem, { script: { steps }, trace }: Discovery): Problem {
  const last = steps.at(-1);
  const place = last ? `${last.action}, step ${steps.length} of the trace` : 'a reset';
  return { ...failure, message: `${failure.message} (at ${place})`, trace };
}

function causeOf({ step, expected, got }: Mismatch): Pick<Counterexample, 'reason' | 'message'> {
  if (!step) return { reason: 'state-differs', message: 'the program does not start in the state that it is given' };
  if (expected.every((reply) => 'refused' in reply) && !('refused' in got))
    return { reason: 'step-accepted', message: `the program takes ${step.action} where the model forbids it` };
  return 'refused' in got && !expected.some((reply) => 'refused' in reply)
    ? { reason: 'step-refused', message: `the program refuses ${step.action} where the model allows it` }
    : { reason: 'state-differs', message: `after ${step.action}, the program is not in the model's state` };
}
