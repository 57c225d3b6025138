/**
 * Runs TLC's search. A short run starts first, which has one worker, for the shortest trace, and measures coverage. Most
 * specs end within it. It gives way, as soon as the model proves large, to a run on every core.
 */
import { availableParallelism } from 'node:os';
import type { Job } from '../../checker.js';
import { combine, type Evidence } from '../../evidence.js';
import type { Command, Run } from '../../host.js';
import { hasFlag, withFlag, type Flag } from '../../kit/flags.js';
import { configText, namesIn } from '../../languages/tla/config.js';
import { modulesRead } from '../../languages/tla/lower/sources.js';
import type { TlaModel } from '../../languages/tla/model.js';
import type { Stage } from './command.js';
import { extentOf, reportingOften } from './extent.js';
import { grammar } from './flags.js';
import { isPure } from './inputs.js';
import { CODES, readToolOutput } from './messages.js';
import { readRun } from './read.js';
import type { Scout } from './scout.js';

const FIRST_RUN_SECONDS = 2;
/** What TLC may take to report, once it has heeded its limit. */
const STOPPING_MS = 1000;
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

export async function search(job: Job, model: TlaModel, staged: Stage, scout?: Scout): Promise<SearchRun> {
  const attempt = async (flags: Flag[], brief?: Partial<Command>): Promise<SearchRun> => {
    const command = staged.command(configText(model.config), flags, brief && { stopAfter: FIRST_RUN_SECONDS });
    const run = await job.run(brief ? { ...command, ...brief } : reportingOften(command, model, job.deadline));
    return { run, flags, evidence: readRun(run, model, flags), isBrief: brief !== undefined };
  };
  const orElse = (flags: Flag[], name: string, value: string): Flag[] =>
    hasFlag(flags, name) ? flags : withFlag(flags, name, value);
  const covered = job.mutant ? job.flags : orElse(job.flags, '-coverage', COVERAGE_INTERVAL);
  // The root's file may have more modules after it.
  const whole = { ...model, modules: modulesRead(model, job.sources) };
  const widely = (flags: Flag[]): Flag[] => (isParallel(whole) ? orElse(flags, '-workers', workersOf(job)) : flags);
  if (!isRepeatable(job, whole)) return attempt(job.flags);

  const watch = new FirstRunWatch(scout);
  const first = await attempt(covered, {
    timeoutMs: FIRST_RUN_LIMIT_MS,
    onStart: watch.onStart,
    watch: watch.onOutput,
  });
  watch.end();
  const { failure, counterexample, gaps = [], vacuity } = first.evidence;
  const isOutgrown = watch.hasStopped && first.run.stoppedBy === 'signal';
  const late = isOutgrown || (reportedMs(first.run.stdout) ?? first.run.durationMs) >= 1000 * FIRST_RUN_SECONDS;
  const broke =
    failure && !counterexample && !(late && first.run.stoppedBy === 'signal' && failure.reason === 'engine-failed');
  const sound = !broke && first.run.stoppedBy !== 'time' && !gaps.some(({ reason }) => reason === 'out-of-memory');
  // A stop can swallow a violation and leave an empty queue, so only the clock tells that the search was whole.
  if (PLAIN_FAILURES.test(failure?.reason ?? '') || (sound && !late)) return first;

  // Coverage slows a search by a quarter, so TLC measures it only if nothing else can.
  const haveAllFired = vacuity?.deadActions?.length === 0;
  const needsCoverage = sound && !haveAllFired && !(await scout?.canFollow());
  const flags = needsCoverage ? covered : job.flags;
  const full = await attempt(sound ? widely(flags) : flags);
  const deadActions = full.evidence.vacuity?.deadActions ?? (haveAllFired ? [] : undefined);
  return { ...full, evidence: combine(full.evidence, { vacuity: { deadActions } }, furtherOf(first, full)) };
}

/** Stops the short run once it is clear that it will give no verdict. */
class FirstRunWatch {
  hasStopped = false;
  private stopRun: (() => void) | undefined;
  private isOver = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly scout: Scout | undefined) {}

  readonly onStart = (): void => void (this.scout && this.heed(this.scout));

  readonly onOutput = (text: string, stop: () => void): void => {
    this.stopRun = stop;
    // A run that ended late gives no verdict, so nobody needs its exit code.
    if (this.hasStopped || (reportedMs(text) ?? 0) >= 1000 * FIRST_RUN_SECONDS) stop();
    // TLC does not heed its own time limit while it computes initial states.
    if (text.includes(`STARTMSG ${CODES.computingInitialStates}:`))
      this.timer ??= setTimeout(() => this.stop(), 1000 * FIRST_RUN_SECONDS + STOPPING_MS);
  };

  end(): void {
    this.isOver = true;
    clearTimeout(this.timer);
  }

  /** The built-in checker looks at the model while the JVM starts. */
  private async heed(scout: Scout): Promise<void> {
    const lateAt = performance.now() + 1000 * FIRST_RUN_SECONDS;
    if (await scout.isLarge()) this.stop();
    // A model with few states may still be slow to start. A late run is then of use only for its coverage.
    if (!(await scout.isSlow()) || !(await scout.canFollow()) || this.isOver || this.hasStopped) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(), Math.max(0, lateAt - performance.now()));
  }

  private stop(): void {
    if (this.isOver) return;
    this.hasStopped = true;
    this.stopRun?.();
  }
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

function isRepeatable(job: Job, model: TlaModel): boolean {
  const writes = job.flags.some(
    ({ name, values }) => (grammar.rule(name, values) ?? { notInHeader: true }).notInHeader,
  );
  return !writes && !hasFlag(job.flags, '-simulate', '-generate', '-dfid') && isPure(model, job);
}

/** Each worker has registers of its own, and a level or a view depends on which worker comes first. */
function isParallel({ modules, config }: TlaModel): boolean {
  return (
    namesIn(config, 'VIEW').length === 0 &&
    !modules.some(({ mentions }) => mentions.has('TLCGet') || mentions.has('TLCSet'))
  );
}
