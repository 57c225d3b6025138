/** `rsm verify` on Quint: Apalache, or TLC through Apalache's translation. */
import { amend, combine, type Counterexample, type Evidence, type Gap } from '../../evidence.js';
import { findCulprit } from '../../kit/culprit.js';
import { flagValue, withFlag } from '../../kit/flags.js';
import { inspectJava } from '../../kit/java.js';
import { deliverTraces, type StoredAttempt } from '../quint/attempt.js';
import { replyIn } from '../quint/hooked.js';
import {
  allEnded,
  explained,
  inspect,
  mayHaveOnlyTests,
  settledFlags,
  withOwnChecks,
  type Inspection,
} from '../quint/inspect.js';
import { checkingOnly, claimsOf } from '../quint/properties.js';
import { readVerification, usesTlc } from '../quint/read.js';
import type { Session } from '../quint/session.js';
import { javaNeeded } from '../quint/tools.js';
import { doubts } from './doubts.js';
import { depthIn, logIn, SERVER_LOG, serverFailure, TLC_LOG } from './logs.js';
import { prepareServer } from './server.js';
import { fairnessGap, progressIn, readTlcText, statesIn, tlcFailure } from './tlc-backend.js';
import { initialStateEvidence, witnessSigns } from './vacuity.js';
import { verifyOnce, type Verifier } from './verifier.js';

export async function verify(session: Session): Promise<Evidence> {
  // A spec that has only tests needs no Apalache, so it is looked at before that is looked for.
  const early = mayHaveOnlyTests(session.job) ? await inspect(session, true) : undefined;
  if (early?.own?.onlyTests) return early.own;
  const server = prepareServer(session.job, session.quint);
  const inspecting = early ? Promise.resolve(early) : inspect(session, true);
  const searching = settledFlags(session, inspecting).then((flags) =>
    search({ ...session, job: { ...session.job, flags }, server }, inspecting),
  );
  const [evidence, inspection] = await allEnded(searching, inspecting);
  return withOwnChecks(await explained(evidence, inspection), inspection);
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

/** With `--out`, Quint discards what the server says as it fails to start. */
async function tooOldJava({ job, quint }: Verifier): Promise<Evidence> {
  const { path, version, needs } = await inspectJava(job, javaNeeded(quint));
  if (version === null || version >= needs) return {};
  const message = `Apalache did not run: it needs Java ${needs} or later, and ${path} is Java ${version}`;
  return { failure: { reason: 'engine-missing', message, advice: 'Run `rsm install java`, or set JAVA_BIN.' } };
}
