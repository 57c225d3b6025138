/** The tools of rei-verify that put a claim to the test. */
import { z } from 'zod';
import { assertBreakpoints, holdVerdict, searchCounterexample } from '../../claims/helpers.js';
import { vetMarkers } from '../../claims/outcome.js';
import { runClaim, type ClaimResult, type Recording } from '../../claims/run.js';
import { compilePredicate, valueOf } from '../../python/predicate.js';
import { repr } from '../../python/repr.js';
import { DFUMT } from '../../verdict/vocabulary.js';
import { tool, type Call } from '../tool.js';
import { chainFile, CLAIM_VERDICT, claimFailure, JSON_OBJECT, MARKERS } from './chains.js';
import { OBJECT, TEXTS } from './outputs.js';
import { theoremStages } from './theorem.js';

const ON_A_CHAIN = { chain_id: z.string(), claim: z.string() };
const JUDGED = {
  ...CLAIM_VERDICT,
  claim: z.string(),
  markers: z.array(OBJECT),
  audit_hashes: TEXTS,
  duration_ms: z.number(),
};
const NEVER_CONFIRMS = 'It never confirms: holding means only that nothing was found.';
const EXPRESSIONS =
  'Expressions have the semantics of Python, with abs, min, max, sum, len, int, float, str, bool, round, any, all and range; they are interpreted, never run.';

const describe = (json: unknown): string => repr(valueOf(json));

export const CLAIM_TOOLS = [
  tool({
    name: 'refute_lean',
    title: 'Check a Lean theorem',
    effect: 'runs-code',
    output: JUDGED,
    description:
      "Checks one theorem of a Lean 4 file: confirmed if the kernel accepts its proof from allowed axioms, refuted only if its negation is proved, else holding. The source is code that runs with the user's rights.",
    input: z.object({
      ...ON_A_CHAIN,
      lean_source: z.string(),
      theorem_name: z.string(),
      allow_axioms: z
        .array(z.string())
        .nullish()
        .describe('Replaces propext, Classical.choice and Quot.sound. It never admits sorryAx.'),
      timeout_sec: z.number().default(120),
    }),
    run({ chain_id, claim, ...details }, call) {
      const { lean_source: source, theorem_name: name, allow_axioms: axioms, timeout_sec: seconds } = details;
      const stages = theoremStages(
        { source, name, axioms: axioms ?? undefined },
        { timeoutMs: 1000 * seconds, signal: call.signal },
      );
      return reply(runClaim(claim, stages, recording(chain_id, details, call)));
    },
    failure: claimFailure,
  }),
  tool({
    name: 'search_counterexample_explicit',
    title: 'Try a claim on samples',
    effect: 'appends',
    output: JUDGED,
    description: `Tries an expression over x on each sample; one for which it is true refutes the claim. ${NEVER_CONFIRMS} ${EXPRESSIONS}`,
    input: z.object({
      ...ON_A_CHAIN,
      samples: z.array(z.unknown()),
      predicate_expr: z.string(),
      max_samples: z.int().default(10_000),
      max_time_sec: z.number().default(30),
      space_description: z.string().default(''),
    }),
    run({ chain_id, claim, ...details }, call) {
      const options = recording(chain_id, details, call);
      const { samples, max_samples: maxSamples, max_time_sec: seconds, space_description: spaceDescription } = details;
      const predicate = compiled(details.predicate_expr, 'x', 'predicate');
      return reply(
        searchCounterexample(
          claim,
          { samples, predicate, maxSamples, maxTimeMs: 1000 * seconds, spaceDescription, describe },
          options,
        ),
      );
    },
    failure: claimFailure,
  }),
  tool({
    name: 'assert_breakpoints_explicit',
    title: 'Try a claim at breakpoints',
    effect: 'appends',
    output: JUDGED,
    description: `Tries each breakpoint's expression over its context, ctx; a false one refutes the claim. ${NEVER_CONFIRMS} ${EXPRESSIONS}`,
    input: z.object({
      ...ON_A_CHAIN,
      breakpoints: z.array(
        z.object({ label: z.string().min(1), assertion_expr: z.string(), context: JSON_OBJECT.nullish() }),
      ),
      stop_on_first_failure: z.boolean().default(true),
      max_time_sec: z.number().default(60),
    }),
    run({ chain_id, claim, ...details }, call) {
      const options = recording(chain_id, details, call);
      const breakpoints = details.breakpoints.map(({ label, assertion_expr: source, context }, index) => ({
        label,
        assertion: compiled(source, 'ctx', `breakpoints[${index}].assertion_expr`),
        context: context ?? {},
      }));
      const limits = { stopOnFirstFailure: details.stop_on_first_failure, maxTimeMs: 1000 * details.max_time_sec };
      return reply(assertBreakpoints(claim, { breakpoints, ...limits, describe }, options));
    },
    failure: claimFailure,
  }),
  tool({
    name: 'hold_verdict_tool',
    title: 'Keep a claim open',
    effect: 'appends',
    output: JUDGED,
    description: 'Records that a claim stays open, with markers that say what was tried and what was not.',
    input: z.object({
      ...ON_A_CHAIN,
      markers: MARKERS,
      notes: z.string().default(''),
      require_multi_dimension: z.boolean().default(false),
    }),
    run({ chain_id, claim, markers, notes, require_multi_dimension: requireMultiDimension }) {
      const audit = chainFile(chain_id);
      return reply(holdVerdict(claim, { markers: vetMarkers(markers), notes, requireMultiDimension }, { audit }));
    },
    failure: claimFailure,
  }),
];

function recording(chain: string, details: object, { signal }: Call): Recording {
  return { audit: chainFile(chain), details, assertedBy: 'rsm', signal };
}

function compiled(source: string, variable: string, what: string): (json: unknown) => boolean {
  try {
    return compilePredicate(source, variable);
  } catch (error) {
    throw new Error(`${what} rejected: ${(error as Error).message}`, { cause: error });
  }
}

async function reply(running: Promise<ClaimResult>): Promise<object> {
  const result = await running;
  return { ...result, dfumt: DFUMT[result.verdict] };
}
