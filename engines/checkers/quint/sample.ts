/** `rsm check` on Quint: random simulation. */
import { randomBytes } from 'node:crypto';
import type { Job } from '../../checker.js';
import { amend, combine, type Evidence } from '../../evidence.js';
import type { Tool } from '../../host.js';
import { findCulprit } from '../../kit/culprit.js';
import { flagValue, hasFlag, withFlag, withoutFlags, type Flag } from '../../kit/flags.js';
import { filesOf } from '../../languages/quint/source.js';
import { attempt, deliverTraces, type StoredAttempt } from './attempt.js';
import { withCalls } from './calls.js';
import { replyIn } from './hooked.js';
import {
  allEnded,
  explained,
  inspect,
  isRejection,
  mayHaveOnlyTests,
  openGaps,
  settledFlags,
  withOwnChecks,
} from './inspect.js';
import { checkingOnly } from './properties.js';
import { readSampling } from './read.js';
import type { Session } from './session.js';
import { locateEvaluator } from './tools.js';
import { actionsLeftOutOf, unsampledWitnesses, witnessesOf } from './vacuity.js';

const DEFAULT_SAMPLES = '10000';

interface Simulation {
  evidence: Evidence;
  /** Whether rsm's hook kept Quint's evaluator from its known faults. */
  isMended: boolean;
}

export async function sample(session: Session): Promise<Evidence> {
  const inspection = inspect(session, false);
  const { own } = mayHaveOnlyTests(session.job) ? await inspection : {};
  if (own?.onlyTests) return { ...own, version: session.quint.version ?? undefined };
  const sampling = settledFlags(session, inspection).then((flags) => simulate(session, flags));
  const [{ evidence: sampled, isMended }, first] = await allEnded(sampling, inspection);
  const { counterexample: found } = sampled;
  // The inspection puts a rejection into plain words, and finds the candidates for a property.
  const needsWords =
    !first.claims &&
    !first.breakdown &&
    !session.job.mutant &&
    (isRejection(sampled) || sampled.properties?.length === 0);
  if (!found) return withOwnChecks(sampled, needsWords ? await inspect(session, false, true) : first);

  const hasPicks = !session.job.mutant && found.trace?.states.slice(1).some(({ picks }) => picks);
  const mayBeFaked =
    !isMended || filesOf(session.job.spec, session.job.sources).some(({ text }) => /\bisFinite\b/.test(text));
  const needsLook = !first.claims && (hasPicks || mayBeFaked);
  const inspected = needsLook ? await inspect(session, false, true) : first;
  const gaps = openGaps(inspected.exposures, isMended);
  if (gaps.length > 0) return withOwnChecks(amend(sampled, { counterexample: undefined, gaps }), inspected);
  const trace = hasPicks && found.trace ? withCalls(found.trace, inspected.signatures ?? []) : found.trace;
  // Of a look that is taken only to explain, nothing else may count, since it could change the verdict.
  const read = needsLook || first.claims || session.job.mutant ? inspected : await inspect(session, false, true);
  return withOwnChecks(await explained({ ...sampled, counterexample: { ...found, trace } }, read), inspected);
}

async function simulate(session: Session, given: Flag[]): Promise<Simulation> {
  const { job, quint } = session;
  const { flags, env, warnings } = samplerFor({ ...job, flags: given }, quint);
  const first = await attempt(session, 'run', flags, { env });
  deliverTraces(first);
  const evidence = { ...(await followUp(session, first, env)), version: quint.version ?? undefined, warnings };
  return { evidence, isMended: replyIn(first.folder) !== undefined };
}

/** What the first run found, and what it leaves open. */
async function followUp(session: Session, first: StoredAttempt, env: Record<string, string>): Promise<Evidence> {
  const { flags } = first;
  const evidence = readSampling(first);
  if (evidence.hasInitialState) {
    const any = witnessesOf(flags, first.report, first.specPath).length > 0;
    const unreachedWitnesses = any ? await unsampledWitnesses(session, flags, env) : [];
    const { mutant, spec, sources } = session.job;
    const otherSigns = mutant ? [] : actionsLeftOutOf(first, filesOf(spec, sources));
    return combine(evidence, { vacuity: { unreachedWitnesses, otherSigns } });
  }
  if (evidence.counterexample?.reason !== 'invariant-violated') return evidence;

  // The result file does not name the broken invariant, but it has the seed of the sample that broke it.
  const seed = first.report?.seed?.toString();
  const replay = seed
    ? withFlag(withFlag(withoutFlags(flags, '--n-traces'), '--seed', seed), '--max-samples', '1')
    : flags;
  const suspects = (evidence.properties ?? []).map(({ name }) => name);
  const counterexample = await findCulprit(evidence.counterexample, suspects, async (names) => {
    const again = readSampling(await attempt(session, 'run', checkingOnly(replay, names), { env }));
    if (again.counterexample?.reason === 'invariant-violated') return again.counterexample;
    // The sample may go on past the violation, into an error that has no bearing on these invariants.
    return (again.hasInitialState ?? again.counterexample ?? again.failure?.reason === 'evaluation-error')
      ? 'hold'
      : 'unknown';
  });
  return { ...evidence, counterexample };
}

function samplerFor(job: Job, quint: Tool): { flags: Flag[]; env: Record<string, string>; warnings: string[] } {
  const wantsRust = flagValue(job.flags, '--backend') === 'rust';
  const evaluator = wantsRust ? locateEvaluator(job, quint) : undefined;
  let flags = evaluator ? job.flags : withInline(job.flags, '--backend', 'typescript');
  // A seed of rsm's own makes the whole run repeatable. Given one, Quint would draw a single sample.
  if (!hasFlag(flags, '--seed')) flags = withInline(flags, '--seed', `0x${randomBytes(6).toString('hex')}`);
  if (!hasFlag(flags, '--max-samples')) flags = withInline(flags, '--max-samples', DEFAULT_SAMPLES);
  // It records which action each step took.
  if (!hasFlag(flags, '--mbt', '--no-mbt')) flags = withInline(flags, '--mbt', 'true');
  const missing = 'the Rust evaluator is not installed (`rsm install quint-evaluator`), so the TypeScript one ran';
  return {
    flags,
    env: evaluator ? { QUINT_HOME: evaluator.home } : {},
    warnings: wantsRust && !evaluator ? [missing] : [],
  };
}

function withInline(flags: Flag[], name: string, value: string): Flag[] {
  return [...withoutFlags(flags, name), { name, values: [value], tokens: [`${name}=${value}`] }];
}
