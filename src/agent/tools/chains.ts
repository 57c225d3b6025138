/** The tools of rei-verify that keep audit chains. */
import { randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { isObject } from '../../../engines/kit/json.js';
import { appendEntries, lastWrittenTo } from '../../audit/append.js';
import { BEFORE_THE_FIRST } from '../../audit/link.js';
import { verifyChain } from '../../audit/verify.js';
import { DIMENSIONS, vetClaim, vetOutcome } from '../../claims/outcome.js';
import { confinePath } from '../../spec/confinement.js';
import { assertAppendable } from '../../spec/overwriting.js';
import { DFUMT } from '../../verdict/vocabulary.js';
import { tool } from '../tool.js';

/** An id lasts as long as the process. A file has only one. */
const pathsById = new Map<string, string>();

export const JSON_OBJECT = z.custom<Record<string, unknown>>(isObject, 'expected an object').meta({ type: 'object' });

/** Checked by vetMarkers, whose errors clients know. */
export const MARKERS = z.array(
  z.unknown().meta({
    type: 'object',
    description: `{dimension, what_was_tried, what_was_not_tried, reason}, none empty. The dimension is ${DIMENSIONS.join(', ')}.`,
  }),
);

export function chainFile(id: string): string {
  const path = pathsById.get(id);
  if (path === undefined) throw new Error(`chain not found: ${id}`);
  return path;
}

/** An error is no refutation, so it does not share that one's word. */
export function claimFailure({ message }: Error): object {
  return { error: message, dfumt: DFUMT.incomplete_frame };
}

const chainFailure = ({ message }: Error): object => ({ error: message });

const ON_A_CHAIN = { chain_id: z.string(), error: z.string() };
const APPENDED = { ...ON_A_CHAIN, seq: z.number(), hash: z.string() };
export const CLAIM_VERDICT = {
  verdict: z.enum(Object.keys(DFUMT)),
  dfumt: z.enum(Object.values(DFUMT)),
  error: z.string(),
};

export const CHAIN_TOOLS = [
  tool({
    name: 'create_audit_chain',
    title: 'Open an audit chain',
    effect: 'appends',
    output: { ...ON_A_CHAIN, path: z.string(), name: z.string(), existing_entries: z.number() },
    description:
      'Opens a tamper-evident log, or continues the one of that name, and gives the chain_id that the claim tools need.',
    input: z.object({
      name: z
        .string()
        .regex(/^[\p{L}\p{N}_-]{1,100}$/u, 'must be letters, digits, _ and -')
        .meta({ pattern: undefined, description: 'Letters, digits, _ and -.' }),
      base_dir: z.string().default('').describe('A folder under the root folder. The default is the data folder.'),
    }),
    async run({ name, base_dir: given }, { confinement: { root } }) {
      const data = resolve(process.env.REI_VERIFY_DATA_DIR || join(homedir(), '.rei-verify', 'audit'));
      const path = join(given ? resolve(root, given) : data, `${name}.jsonl`);
      if (given && resolve(root, given) !== data) confinePath(path, root);
      assertAppendable(path, []);
      await appendEntries(path, []);
      const { entryCount, brokenAt, cause } = await verifyChain(path);
      if (cause) throw new Error(`the chain is broken at line ${String(brokenAt)}: ${cause}`);
      const id = [...pathsById].find(([, each]) => each === path)?.[0] ?? `chain-${randomBytes(6).toString('hex')}`;
      pathsById.set(id, path);
      return { chain_id: id, path, name, existing_entries: entryCount };
    },
    failure: chainFailure,
  }),
  tool({
    name: 'append_audit_entry',
    title: 'Append to an audit chain',
    effect: 'appends',
    output: APPENDED,
    description: "Appends any JSON object to a chain. It counts as the caller's word, not as a check.",
    input: z.object({ chain_id: z.string(), entry: JSON_OBJECT }),
    async run({ chain_id, entry }) {
      // Other entries keep their exact content, and so the hash that a client computes for them.
      const resemblesOurs = ['phase', 'verdict', 'asserted_by'].some((key) => key in entry);
      const [head] = await appendEntries(chainFile(chain_id), [
        resemblesOurs ? { ...entry, asserted_by: 'caller' } : entry,
      ]);
      return { chain_id, ...head };
    },
    failure: chainFailure,
  }),
  tool({
    name: 'verify_audit_chain',
    title: 'Verify an audit chain',
    effect: 'reads',
    output: {
      ...ON_A_CHAIN,
      ok: z.boolean(),
      entry_count: z.number(),
      broken_at: z.number().nullable(),
      last_hash: z.string(),
      reason: z.string(),
    },
    description: 'Checks every link of a chain, and that it still has the last entry that this server wrote.',
    input: z.object({
      chain_id: z.string(),
      head: z.string().optional().describe('A hash that the chain must contain.'),
    }),
    async run({ chain_id, head }) {
      const path = chainFile(chain_id);
      const heads = [head, await lastWrittenTo(path)].filter((hash) => hash !== undefined);
      const { ok, entryCount, brokenAt, lastHash, cause } = await verifyChain(path, heads).catch((error: unknown) => ({
        ok: false,
        entryCount: 0,
        brokenAt: 0,
        lastHash: BEFORE_THE_FIRST.hash,
        cause: (error as Error).message,
      }));
      return { chain_id, ok, entry_count: entryCount, broken_at: brokenAt, last_hash: lastHash, reason: cause ?? '' };
    },
    failure: chainFailure,
  }),
  tool({
    name: 'record_verdict',
    title: 'Record a verdict',
    effect: 'appends',
    output: { ...APPENDED, ...CLAIM_VERDICT, marker_count: z.number() },
    description:
      "Logs a verdict on the caller's word: confirmed, refuted, holding or incomplete_frame. All but confirmed need a marker.",
    input: z.object({
      chain_id: z.string(),
      claim: z.string(),
      verdict: z.string(),
      markers: MARKERS.nullish(),
      notes: z.string().default(''),
    }),
    async run({ chain_id, claim, notes, ...given }) {
      const file = chainFile(chain_id);
      vetClaim(claim);
      const { verdict, markers } = vetOutcome({ verdict: given.verdict, markers: given.markers ?? [] });
      const [head] = await appendEntries(file, [
        { phase: 'verdict', claim, verdict, markers, notes, asserted_by: 'caller' },
      ]);
      // This one tool has always had the same word for both.
      const dfumt = DFUMT[verdict === 'incomplete_frame' ? 'holding' : verdict];
      return { chain_id, ...head, verdict, marker_count: markers.length, dfumt };
    },
    failure: claimFailure,
  }),
];
