/** `rsm verify` on Quint: Apalache, or TLC through Apalache's translation. */
import { amend, combine, type Counterexample, type Evidence, type Gap, type VacuitySigns } from '../../evidence.js';
import { findCulprit } from '../../kit/culprit.js';
import { flagValue, withFlag, type Flag } from '../../kit/flags.js';
import { inspectJava } from '../../kit/java.js';
import { attempt, deliverTraces, type StoredAttempt } from '../quint/attempt.js';
import { replyIn } from '../quint/hooked.js';
import { allEnded, inspect, openGaps, settledFlags, withOwnChecks, type Inspection } from '../quint/inspect.js';
import { checkingOnly, claimsOf } from '../quint/properties.js';
import { readSampling, readVerification, usesTlc } from '../quint/read.js';
import type { Session } from '../quint/session.js';
import { javaNeeded } from '../quint/tools.js';
import { unsampledWitnesses, witnessesOf } from '../quint/vacuity.js';
import type { HookTask } from './faults/protocol.js';
import { undefinedOperations } from './faults/undefined-search.js';
import { depthIn, LOG_FOLDER, logIn, SERVER_LOG, serverFailure, TLC_LOG } from './logs.js';
import { prepareServer, type Server, type QuintLauncher } from './server.js';
import { fairnessGap, progressIn, readTlcText, statesIn, tlcFailure } from './tlc-backend.js';

const MODEL_FLAGS = ['--main', '--init', '--step'];
const NO_STEP: Gap = {
  reason: 'property-skipped',
  message: 'no step is possible in any initial state, so nothing that the model does was checked',
  advice: 'Look for a guard that init makes false, in each action of the step.',
};

interface Verifier extends Session {
  server: Server;
}

export async function verify(session: Session): Promise<Evidence> {
  const server = prepareServer(session.job, session.quint);
  const inspecting = inspect(session, true);
  const searching = settledFlags(session, inspecting).then((flags) =>
    search({ ...session, job: { ...session.job, flags }, server }, inspecting),
  );
  return withOwnChecks(...(await allEnded(searching, inspecting)));
}

async function search(verifier: Verifier, inspecting: Promise<Inspection>): Promise<Evidence> {
  const { job, quint } = verifier;
  const { first, unfair } = await verifyWithFairness(verifier);
  deliverTraces(first);

  const read = readVerification(first);
  const version = usesTlc(job.flags) ? quint.version : verifier.server.version();
  const searched = read.finished && !read.proof && !job.mutant;
  const vacuity = searched ? await witnessSigns(verifier, first) : undefined;
  const distinctStates = statesIn(logIn(first.folder, TLC_LOG));
  const evidence = combine(amend(read, await followUp(verifier, first, read)), {
    vacuity,
    gaps: read.finished && unfair ? [unfair] : [],
    distinctStates,
    version: version ?? undefined,
  });
  if (first.run.stoppedBy === 'time') Object.assign(evidence, progressOf(verifier, first));
  return amend(evidence, await doubts(verifier, first, evidence, await inspecting));
}

/** Where TLC stops at one of the invariants for fairness, a run without them still finds what the author asked for. */
async function verifyWithFairness(verifier: Verifier): Promise<{ first: StoredAttempt; unfair?: Gap }> {
  const { flags } = verifier.job;
  const first = await verifyOnce(verifier, flags, { checksFairness: usesTlc(flags) });
  const { fairness = [] } = replyIn(first.folder) ?? {};
  const unfair = fairnessGap(fairness, logIn(first.folder, TLC_LOG), readVerification(first));
  return unfair ? { first: await verifyOnce(verifier, flags), unfair } : { first };
}

function progressOf({ server }: Verifier, { flags, folder }: StoredAttempt): Evidence {
  if (usesTlc(flags)) return progressIn(logIn(folder, TLC_LOG));
  return { extent: { depth: depthIn(logIn(folder, SERVER_LOG) || server.log()) } };
}

/** What the checker's known faults, and Quint's own evaluator, make of its answer. */
async function doubts(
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
  if (!tookStep && evidence.hasInitialState) gaps.push(...(await stepGaps(verifier, evidence)));
  if (!reply || mayBeFaked || own.counterexample || evidence.sampled) return { gaps, secondOpinion };
  const undefinedOnes = await undefinedOperations(reply, async (watched) =>
    readVerification(await verifyOnce(verifier, verifier.job.flags, { definedness: watched })),
  );
  return combine({ gaps, secondOpinion }, undefinedOnes);
}

/** Apalache's search of one step or more calls a step that is never possible a deadlock. Every other search passes it. */
async function stepGaps(verifier: Verifier, { proof }: Evidence): Promise<Gap[]> {
  const { flags } = verifier.job;
  if (!usesTlc(flags) && !proof && Number(flagValue(flags, '--max-steps')) !== 0) return [];
  const model = flags.filter(({ name }) => MODEL_FLAGS.includes(name));
  const oneStep = withFlag(checkingOnly(model, []), '--max-steps', '1');
  const { finished, counterexample, failure, gaps = [] } = readVerification(await verifyOnce(verifier, oneStep));
  if (finished) return [];
  if (counterexample?.reason === 'deadlock') return [NO_STEP];
  const why = failure?.message ?? gaps[0]?.message ?? 'it gave no answer';
  return [{ ...NO_STEP, message: `no step was seen to be possible, and the search for one failed: ${why}` }];
}

/** The simulator reaches most witnesses at once. A search for each of the rest shows whether anything does. */
async function witnessSigns(verifier: Verifier, { flags, report, specPath }: StoredAttempt): Promise<VacuitySigns> {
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

async function verifyOnce(verifier: Verifier, flags: Flag[], task?: HookTask): Promise<StoredAttempt> {
  const start: QuintLauncher<StoredAttempt> = (own, { env, input }) =>
    attempt(verifier, 'verify', own, (folder) => ({ input, env: { ...env, [LOG_FOLDER]: folder } }), task);
  // Quint cannot cancel a search. After anything but an answer the server is stopped, and may have been the cause.
  const answered = ({ report }: StoredAttempt): boolean =>
    /^(ok|violation|parsing|typechecking)$/.test(report?.status ?? report?.stage ?? '');
  const shared = await verifier.server.withShared(flags, start, answered);
  return shared && (answered(shared) || shared.run.stoppedBy === 'time')
    ? shared
    : verifier.server.withOwn(flags, start);
}

/** What the first run leaves open. */
async function followUp(verifier: Verifier, first: StoredAttempt, evidence: Evidence): Promise<Evidence> {
  const { flags } = verifier.job;
  const found = evidence.counterexample;
  if (evidence.failure && !first.report) return serverFailure(logIn(first.folder, SERVER_LOG)) ?? tooOldJava(verifier);
  if (evidence.failure) return tlcFailure(logIn(first.folder, TLC_LOG));
  if (evidence.finished && usesTlc(flags)) return initialStateEvidence(verifier);
  if (!found) return {};
  if (evidence.proof) return judgeInduction(verifier, found);
  if (found.reason === 'deadlock') return {};

  const { invariants = [], temporal = [] } = claimsOf(flags, first.report, first.specPath) ?? {};
  const steps = found.trace && temporal.length === 0 ? found.trace.states.length - 1 : undefined;
  const shallow = steps === undefined ? flags : withFlag(flags, '--max-steps', String(steps));
  let witness = first;
  let named = await findCulprit(found, [...invariants, ...temporal], async (names) => {
    const rerun = await verifyOnce(verifier, checkingOnly(shallow, names, temporal));
    const again = readVerification(rerun);
    if (again.counterexample) witness = rerun;
    if (again.counterexample?.reason === 'invariant-violated') return again.counterexample;
    return again.finished && !again.sampled ? 'hold' : 'unknown';
  });

  if (usesTlc(flags)) {
    const { counterexample, failure } = readTlcText(
      logIn(witness.folder, TLC_LOG),
      flagValue(flags, '--step') ?? 'step',
    );
    if (failure) return { counterexample: undefined, failure };
    named = { ...named, trace: counterexample?.trace ?? null };
  }
  const isTemporal = named.violated.some((name) => temporal.includes(name));
  const kind = isTemporal
    ? ({ reason: 'liveness-violated', message: 'a behaviour violates the temporal property' } as const)
    : {};
  return { counterexample: { ...named, ...kind } };
}

/** Only a failure in an initial state is a counterexample. The other two checks start from states that may be unreachable. */
async function judgeInduction(verifier: Verifier, found: Counterexample): Promise<Evidence> {
  const { flags } = verifier.job;
  const name = flagValue(flags, '--inductive-invariant') ?? '';
  const oneState = found.trace?.states.length === 1 && found.reason !== 'deadlock';
  if (oneState) {
    const initially = withFlag(checkingOnly(flags, [name]), '--max-steps', '0');
    const { counterexample } = readVerification(await verifyOnce(verifier, initially));
    if (counterexample) return { counterexample: { ...counterexample, violated: [name] } };
  }
  const message = oneState ? `${name} does not imply the invariants` : `${name} is not inductive: a step can leave it`;
  const advice = `The state that shows this may be unreachable. Strengthen ${name}, or search with --max-steps instead.`;
  return { counterexample: undefined, gaps: [{ reason: 'induction-failed', message, advice }] };
}

/** TLC passes a model that has no states at all. The simulator is the quick way to see one; Apalache is the sure way. */
async function initialStateEvidence(verifier: Verifier): Promise<Evidence> {
  const model = verifier.job.flags.filter(({ name }) => MODEL_FLAGS.includes(name));
  const flags = withFlag(checkingOnly(model, []), '--max-steps', '0');
  const sampled = readSampling(await attempt(verifier, 'run', simulating(flags), {}));
  if (sampled.hasInitialState) return { hasInitialState: true };
  const { hasInitialState, failure, gaps, finished } = readVerification(await verifyOnce(verifier, flags));
  return finished ? { hasInitialState } : { hasInitialState, failure, gaps };
}

/** With `--out`, Quint discards what the server says as it fails to start. */
async function tooOldJava({ job, quint }: Verifier): Promise<Evidence> {
  const { path, version, needs } = await inspectJava(job, javaNeeded(quint));
  if (version === null || version >= needs) return {};
  const message = `Apalache did not run: it needs Java ${needs} or later, and ${path} is Java ${version}`;
  return { failure: { reason: 'engine-missing', message, advice: 'Run `rsm install java`, or set JAVA_BIN.' } };
}
