import { cpSync, existsSync } from 'node:fs';
import type { Job } from '../../checker.js';
import { amend, type Evidence, type Gap } from '../../evidence.js';
import { comparableTime } from '../../kit/endings.js';
import { flagValue, withoutFlags } from '../../kit/flags.js';
import { located } from '../../kit/source.js';
import { assertionPattern } from '../../languages/fizz/source.js';
import type { Artefacts, SearchRun } from './artefacts.js';
import { claimsOf } from './ast.js';
import { settleDefaults, settleSimulation } from './confirm.js';
import type { Doubt, Variant } from './copy.js';
import { endsAtLimit, PAST_THE_LIMITS, showsDeadlocks, trueDeadlock, WITHOUT_DEADLOCKS } from './dead-ends.js';
import { initialStatesOnly, joinsInitialStates } from './initial-states.js';
import { variantFor, withLimitOfSplit } from './mutant.js';
import { checksLiveness } from './properties.js';
import { readRun, type Reading } from './read.js';
import { doubted, doubtsAbout, withMissedLoops } from './recheck.js';
import { lostSteps } from './separation.js';
import { widened } from './settings.js';
import { Stage } from './stage.js';

const SAMPLING = ['-x', '--simulation', '--seed', '--max_runs', '--parallel', '--simulation_first_traces'];

const UNSETTLED_DEADLOCK: Gap = {
  reason: 'checker-fault',
  message:
    'FizzBee reported a deadlock at a declared limit, and it is not known whether the model itself is stuck there',
  advice: 'Raise the limit, or add "deadlock_detection: false" to the front matter.',
};

const UNCHECKED_START: Gap = {
  reason: 'checker-fault',
  message:
    'FizzBee does not compare the initial states of the specs that it joins, and the run that was to do so did not end',
  advice: 'Give each spec an "action Init", or raise --timeout.',
};

interface Examined {
  evidence: Evidence;
  artefacts: Artefacts;
}

export async function examine(job: Job): Promise<Evidence> {
  const first = await examineVariant(job, variantFor(job.mutant));
  const evidence = await settleDeadlock(job, first);
  if (!evidence.finished || evidence.counterexample || !joinsInitialStates(first.artefacts.ast)) return evidence;

  const { counterexample, finished } = (await examineVariant(job, initialStatesOnly(variantFor(job.mutant)))).evidence;
  if (!counterexample) return finished ? evidence : amend(evidence, { gaps: [UNCHECKED_START] });
  const isRefinement = counterexample.reason === 'refinement-violated';
  const message = isRefinement
    ? 'an initial state has no counterpart in the abstract spec'
    : 'an initial state violates the assertion';
  const trace = counterexample.trace && { states: counterexample.trace.states.slice(0, 1), loop: null };
  return amend(evidence, { counterexample: { ...counterexample, message, trace } });
}

/** A deadlock at a limit stands only if the model has one without that limit. Otherwise the other checks go on. */
async function settleDeadlock(job: Job, { evidence, artefacts }: Examined): Promise<Evidence> {
  const { counterexample } = evidence;
  const stuck = artefacts.parts.find(endsAtLimit);
  if (counterexample?.reason !== 'deadlock' || evidence.sampled || !stuck) return evidence;

  const stage = new Stage(job, PAST_THE_LIMITS);
  const { parts } = (await stage.firstSearch(job.flags)).artefacts;
  for (const part of parts.filter(({ graph, name }) => graph?.actions && stage.detectsDeadlock(name))) {
    const trace = await trueDeadlock(part);
    const message = counterexample.message.replace(/( in \S+\.fizz)?$/, part.name ? ` in ${part.name}.fizz` : '');
    if (trace) return amend(evidence, { counterexample: { ...counterexample, message, trace } });
  }
  const { evidence: rest } = await examineVariant(job, WITHOUT_DEADLOCKS);
  // Actions that wait for each other may be stuck for good, even if one more can start beside them.
  const isWaiting = Boolean(stuck.errorPath?.at(-1)?.Node.threads?.length);
  const isSettled = parts.length > 0 && parts.every(showsDeadlocks) && !isWaiting;
  return isSettled || rest.counterexample ? rest : amend(rest, { gaps: [UNSETTLED_DEADLOCK] });
}

async function examineVariant(job: Job, variant: Variant | undefined): Promise<Examined> {
  const { workspace, spec, mutant } = job;
  const stage = new Stage(job, variant);
  const { main, parts, yaml, version } = stage;
  const first = await stage.firstSearch(job.flags);
  if (stage.fault) return { evidence: { fault: stage.fault, version }, artefacts: first.artefacts };
  const wanted = flagValue(job.flags, '--output-dir');
  if (wanted && !mutant && (!variant || variant === WITHOUT_DEADLOCKS) && existsSync(first.folder))
    cpSync(first.folder, wanted, { recursive: true });

  const files = [main, ...parts].map(({ file }) => file);
  const read = ({ run, artefacts, flags }: SearchRun): Reading => readRun(run, artefacts, spec, { flags, yaml });
  const rechecked = async (raw: SearchRun): Promise<SearchRun> => ({
    ...raw,
    artefacts: await withMissedLoops(raw.artefacts),
  });
  const settle = async (raw: SearchRun): Promise<Evidence> => {
    const searched = await rechecked(raw);
    const reading = mutant ? withLimitOfSplit(read(searched), mutant, files) : read(searched);
    const widen = async (): Promise<Reading> => {
      workspace.write('spec/fizz.yaml', widened(yaml));
      return read(await rechecked(await stage.search(raw.flags, { timeoutMs: comparableTime(raw.run) })));
    };
    // After a pass, a wider run tells a survivor from an undecided mutant. Neither is a credit to one property.
    const isMoot = mutant?.only !== undefined && !reading.evidence.counterexample;
    const settled = isMoot ? reading.evidence : await settleDefaults(reading, widen);
    const doubts: Doubt[] = [...(await lostSteps(searched.artefacts, parts)).values()];
    for (const part of searched.artefacts.parts) {
      doubts.push(...(await doubtsAbout(part, stage.copyOf(part.name), settled)));
    }
    return doubted(settled, doubts);
  };

  let evidence = await settle(first);
  if (mayBlameUnfairly(evidence, first.artefacts)) {
    const full = await stage.search(withoutFlags(job.flags, ...SAMPLING), { timeoutMs: comparableTime(first.run) });
    evidence = settleSimulation(evidence, await settle(full));
  }
  if (mutant) evidence = { ...evidence, vacuity: undefined };
  evidence = located(stage.reported(evidence), [spec], assertionPattern);
  return { evidence, artefacts: first.artefacts };
}

/** Whether a simulation's failure may be one of liveness, whatever it is called. */
function mayBlameUnfairly({ sampled, counterexample, fault }: Evidence, { ast, parts }: Artefacts): boolean {
  if (!sampled || !counterexample || fault || !parts.some(checksLiveness)) return false;
  return claimsOf(ast).some(
    ({ name, kind }) =>
      kind === 'liveness' && (counterexample.reason === 'deadlock' || counterexample.violated.includes(name)),
  );
}
