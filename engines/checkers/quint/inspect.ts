/** Looks at a spec with Quint as a library, in a process that runs beside the checker. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Specification } from '../../core/ir/specification.js';
import { combine, type Evidence, type Gap } from '../../evidence.js';
import { abnormalEnd, unrecognised } from '../../kit/endings.js';
import { hasFlag, withFlag, withoutFlags, type Flag } from '../../kit/flags.js';
import { readJsonObject } from '../../kit/json.js';
import { valuesOf, type Claims } from '../../languages/quint/claims.js';
import { declaresInvariant, declaresTest, filesOf, subjectOf, type Subject } from '../../languages/quint/source.js';
import type { Exposure } from '../apalache/faults/rules.js';
import type { Signature } from './calls.js';
import { checkingOnly } from './properties.js';
import type { BriefSample } from './second-opinion.js';
import type { Session } from './session.js';
import { isNpmPackage, libraryRoot } from './tools.js';

const USE_PACKAGE = "Or unset QUINT_BIN: rsm avoids this fault with Quint's npm package.";

export interface InspectionRequest extends Subject {
  root: string;
  /** Whether this is Quint's npm package, which takes rsm's hook. */
  takesHook: boolean;
  /** Asks for a sample too, and for the faults of the checker in place of the simulator's. */
  verifying: boolean;
  /** A spec can print anything, so the reply is a file. */
  replyFile: string;
}

export interface Inspection {
  claims?: Claims;
  /** From the spec's assumptions and tests. */
  own?: Evidence;
  /** What a sample on Quint's evaluator ran into. */
  sample?: BriefSample;
  /** The signs of vacuity that show in the text. */
  signs?: string[];
  /** The known faults of the checker, or of the simulator, that can touch this spec. */
  exposures?: Exposure[];
  signatures?: Signature[];
  /** The spec as the core reads it, where it can, to explain a counterexample with. */
  specification?: Specification;
  /** Set if the inspection did not get to its end. */
  breakdown?: Evidence;
}

/** Unless it `insists`, a spec that is only sampled is left alone if nothing in it needs a look. */
export async function inspect({ job, quint }: Session, verifying: boolean, insists = verifying): Promise<Inspection> {
  const subject = subjectOf(job, job.mutant);
  if (!insists && !subject.files.some(({ text }) => /\bassume\b|Test\b/.test(text)) && !mayHideInvariants(job))
    return {};
  const replyFile = join(job.workspace.root, 'inspection');
  const request: InspectionRequest = {
    ...subject,
    root: libraryRoot(quint),
    takesHook: isNpmPackage(quint),
    verifying,
    replyFile,
  };
  const run = await job.run({
    program: process.execPath,
    args: [createRequire(import.meta.url).resolve('#quint-child')],
    input: JSON.stringify(request),
    env: { NODE_OPTIONS: undefined },
  });
  const failure = unrecognised("Quint's evaluator left no result", run);
  return readJsonObject(replyFile) ?? { breakdown: abnormalEnd("Quint's evaluator", run) ?? { failure } };
}

/** The flags that check the declared invariants too. It waits for the inspection only where they may differ. */
export async function settledFlags({ job }: Session, inspection: Promise<Inspection>): Promise<Flag[]> {
  const only = job.mutant?.only;
  if (only !== undefined) return checkingOnly(job.flags, [only], valuesOf(job.flags, '--temporal'));
  const { claims } = mayHideInvariants(job) ? await inspection : {};
  const named = valuesOf(job.flags, '--invariant', '--invariants');
  if (!claims || claims.invariants.every((name) => named.includes(name))) return job.flags;
  return withFlag(withoutFlags(job.flags, '--invariant'), '--invariants', ...claims.invariants);
}

/** The checker's evidence, with that of the spec's own checks. Where both reject the spec, the plainer words are rsm's. */
export function withOwnChecks(evidence: Evidence, { own, breakdown, signs }: Inspection): Evidence {
  const isSameCause = isRejection(evidence) && breakdown !== undefined && isRejection(breakdown);
  return combine(isSameCause ? breakdown : {}, evidence, evidence.failure ? {} : breakdown, own, {
    vacuity: { otherSigns: signs },
  });
}

export function isRejection({ failure }: Evidence): boolean {
  return failure !== undefined && ['parse-error', 'bad-usage', 'unsupported'].includes(failure.reason);
}

export function mayHaveOnlyTests({ flags, spec, sources }: Session['job']): boolean {
  const files = filesOf(spec, sources);
  return (
    !hasFlag(flags, '--invariant', '--invariants', '--temporal') && files.some(declaresTest) && !declaresInvariant(spec)
  );
}

/** Says why the checker's counterexample is one. */
export async function explained(evidence: Evidence, { specification }: Inspection): Promise<Evidence> {
  if (!evidence.counterexample || !specification) return evidence;
  return (await import('../builtin/explain.js')).withExplanation(evidence, () => specification);
}

/** The faults that can have decided a run, given whether the hook mended its model. */
export function openGaps(exposures: Exposure[] = [], isMended: boolean): Gap[] {
  return exposures.flatMap(({ gap, mendable }) => {
    if (!mendable) return gap;
    return isMended ? [] : { ...gap, advice: `${gap.advice} ${USE_PACKAGE}` };
  });
}

function mayHideInvariants({ flags, spec, sources }: Session['job']): boolean {
  return hasFlag(flags, '--invariant', '--invariants') && filesOf(spec, sources).some(declaresInvariant);
}

/** Neither is left running in a workspace that is about to be removed. */
export async function allEnded<A, B>(first: Promise<A>, second: Promise<B>): Promise<[A, B]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
