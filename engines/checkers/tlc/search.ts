/**
 * Runs TLC's search. Most specs end within a short first run, which has one worker, for the shortest trace, and measures
 * coverage. A longer one starts again on every core, and pays for coverage only if an action has yet to fire.
 */
import { availableParallelism } from 'node:os';
import { impurityOf, type Job } from '../../checker.js';
import { combine, type Evidence } from '../../evidence.js';
import type { Run } from '../../host.js';
import { hasFlag, withFlag, type Flag } from '../../kit/flags.js';
import { configText, namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import type { Stage } from './command.js';
import { extentOf, reportingOften } from './extent.js';
import { grammar } from './flags.js';
import { inputsOfModel } from './inputs.js';
import { readToolOutput } from './messages.js';
import { readRun } from './read.js';

const FIRST_RUN_SECONDS = 2;
/** Coverage can make TLC's start take for ever on some recursive definitions. */
const FIRST_RUN_LIMIT_MS = 15_000;
/** In minutes: only the closing report is wanted. */
const COVERAGE_INTERVAL = '9999';
/** It can also make TLC fail, but not in these ways. */
const PLAIN_FAILURES = /^(parse-error|module-missing|bad-config|bad-usage|assumption-false|no-initial-state)$/;

export interface SearchRun {
  run: Run;
  flags: Flag[];
  evidence: Evidence;
  /** The short first run was the whole search. */
  isBrief: boolean;
}

export async function search(job: Job, model: TlaModel, staged: Stage): Promise<SearchRun> {
  const attempt = async (flags: Flag[], stopAfter?: number): Promise<SearchRun> => {
    const command = staged.command(configText(model.config), flags, stopAfter ? { stopAfter } : undefined);
    const run = await job.run(
      stopAfter ? { ...command, timeoutMs: FIRST_RUN_LIMIT_MS, watch: skipSlowExit } : reportingOften(command),
    );
    return { run, flags, evidence: readRun(run, model, flags), isBrief: stopAfter !== undefined };
  };
  const orElse = (flags: Flag[], name: string, value: string): Flag[] =>
    hasFlag(flags, name) ? flags : withFlag(flags, name, value);
  const covered = job.mutant ? job.flags : orElse(job.flags, '-coverage', COVERAGE_INTERVAL);
  if (!isRepeatable(job, model)) return attempt(job.flags);

  const first = await attempt(covered, FIRST_RUN_SECONDS);
  const { failure, counterexample, gaps = [], vacuity } = first.evidence;
  const late = (reportedMs(first.run.stdout) ?? first.run.durationMs) >= 1000 * FIRST_RUN_SECONDS;
  const broke =
    failure && !counterexample && !(late && first.run.stoppedBy === 'signal' && failure.reason === 'engine-failed');
  const sound = !broke && first.run.stoppedBy !== 'time' && !gaps.some(({ reason }) => reason === 'out-of-memory');
  // A stop can swallow a violation and leave an empty queue, so only the clock tells that the search was whole.
  if (PLAIN_FAILURES.test(failure?.reason ?? '') || (sound && !late)) return first;

  const flags = sound && vacuity?.deadActions?.length ? covered : job.flags;
  const wide = sound && isParallel(model) ? orElse(flags, '-workers', workersOf(job)) : flags;
  const full = await attempt(wide);
  const deadActions = full.evidence.vacuity?.deadActions ?? (vacuity?.deadActions?.length === 0 ? [] : undefined);
  return { ...full, evidence: combine(full.evidence, { vacuity: { deadActions } }, furtherOf(first, full)) };
}

/** A short limit can end the second run before it has reported as much as the first. */
function furtherOf({ run, evidence: { distinctStates = 0, version } }: SearchRun, full: SearchRun): Evidence {
  if (full.run.stoppedBy !== 'time' || distinctStates <= (full.evidence.distinctStates ?? 0)) return {};
  return { ...extentOf(readToolOutput(run.stdout).messages), distinctStates, version };
}

function workersOf({ cores }: Job): string {
  return cores() < availableParallelism() ? String(cores()) : 'auto';
}

function reportedMs(stdout: string): number | undefined {
  const reported = /STARTMSG 2186:0 @!@!@\r?\nFinished in (\d+)ms/.exec(stdout)?.[1];
  return reported === undefined ? undefined : Number(reported);
}

/** A first run that ended late gives no verdict, so nobody needs its exit code. */
function skipSlowExit(text: string, stop: () => void): void {
  if ((reportedMs(text) ?? 0) >= 1000 * FIRST_RUN_SECONDS) stop();
}

function isRepeatable(job: Job, model: TlaModel): boolean {
  const writes = job.flags.some(
    ({ name, values }) => (grammar.rule(name, values) ?? { notInHeader: true }).notInHeader,
  );
  return !writes && !hasFlag(job.flags, '-simulate', '-generate', '-dfid') && !impurityOf(inputsOfModel(model, job));
}

/** Each worker has registers of its own, and a level or a view depends on which worker comes first. */
function isParallel({ modules, config }: TlaModel): boolean {
  return (
    namesIn(config, 'VIEW').length === 0 &&
    !modules.some(({ mentions }) => mentions.has('TLCGet') || mentions.has('TLCSet'))
  );
}
