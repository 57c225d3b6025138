/** Searches again where TLC's first counterexample may not be the shortest, or does not name its property. */
import type { Job } from '../../checker.js';
import { amend, type Counterexample, type Evidence } from '../../evidence.js';
import { findCulprit } from '../../kit/culprit.js';
import { comparableTime } from '../../kit/endings.js';
import { flagValue, withoutFlags, type Flag } from '../../kit/flags.js';
import { configText, namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import type { Stage } from './command.js';
import { grammar } from './flags.js';
import { LOST_STEP, readRun } from './read.js';
import type { Scout } from './scout.js';
import type { SearchRun } from './search.js';

/** Reruns leave alone the files that the first run wrote for the user. */
export function flagsForReruns({ flags }: SearchRun): Flag[] {
  return flags.filter(({ name, values }) => name !== '-coverage' && !grammar.rule(name, values)?.notInHeader);
}

export async function withBestCounterexample(
  job: Job,
  model: TlaModel,
  staged: Stage,
  first: SearchRun,
  scout?: Scout,
): Promise<Evidence> {
  const flags = flagsForReruns(first);
  const rerun = async (withFlags: Flag[], withoutProperties: string[], timeoutMs?: number): Promise<Evidence> => {
    const command = staged.command(configText(model.config, withoutProperties), withFlags);
    return readRun(await job.run({ ...command, timeoutMs }), model, withFlags);
  };

  let { evidence } = first;
  // Several workers race, and the winner's trace need not be the shortest.
  const raced = (flagValue(first.flags, '-workers') ?? '1') !== '1';
  if (raced && !job.mutant && !evidence.sampled && evidence.counterexample?.reason !== 'liveness-violated') {
    const ours = job.wantsSecondOpinion ? await scout?.check() : undefined;
    const shortest = ours && isSameFinding(evidence, ours) ? ours : await rerun(withoutFlags(flags, '-workers'), []);
    evidence = amend(evidence, fromOneWorker(evidence, shortest));
  }

  const found = evidence.counterexample;
  if (!found || !isAboutProperty(found) || found.violated.length > 0) return evidence;
  const properties = namesIn(model.config, 'PROPERTY');
  const counterexample = await findCulprit(found, properties, async (suspects) => {
    const others = properties.filter((name) => !suspects.includes(name));
    const again = await rerun(flags, others, comparableTime(first.run));
    if (again.counterexample) return isAboutProperty(again.counterexample) ? again.counterexample : 'unknown';
    return again.finished && !again.sampled ? 'hold' : 'unknown';
  });
  return { ...evidence, counterexample };
}

function isSameFinding({ counterexample: theirs }: Evidence, { counterexample: ours, fault }: Evidence): boolean {
  if (!theirs?.trace || !ours?.trace || fault || ours.reason !== theirs.reason) return false;
  return theirs.violated.every((name) => ours.violated.includes(name));
}

/** What a search by one worker corrects in that of several. */
function fromOneWorker(raced: Evidence, { counterexample, distinctStates, warnings }: Evidence): Evidence {
  if (counterexample?.trace) return { counterexample, distinctStates };
  if (counterexample && warnings?.includes(LOST_STEP)) return { counterexample, warnings: [LOST_STEP] };
  const late = 'one worker did not get as far in time, so the trace may not be the shortest';
  return raced.counterexample?.trace ? { warnings: [late] } : {};
}

function isAboutProperty({ reason }: Counterexample): boolean {
  return reason !== 'deadlock' && reason !== 'assertion-failed';
}
