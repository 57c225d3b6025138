/** Puts the reports of the shards of a sweep or a replay together. The verdict is worked out anew. */
import { z } from 'zod';
import { Refusal } from '../../engines/evidence.js';
import { readSource } from '../../engines/kit/source.js';
import { counted } from '../../engines/kit/text.js';
import { assertShape, misfit, vetWhole, type ShardReport } from '../check/shards.js';
import { isReplayReport, mergeReplays } from '../conform/merge.js';
import { judge } from '../verdict/judge.js';
import { byLabel, identityOf } from '../verdict/label.js';
import { problemOf } from '../verdict/problem.js';
import { SCHEMA_VERSION, type Result } from '../verdict/result.js';
import { shareOf } from './shard.js';
import { failedSweep, summarise } from './summary.js';
import type { Shard, SweepResult } from './types.js';

const LARGEST_REPORT_MEBIBYTES = 500;

/** What the verdict and the summary rest on. */
const REPORT = z.object({
  schema: z.literal(SCHEMA_VERSION),
  reason: z.string().nullable(),
  message: z.string(),
  results: z.array(
    z.object({
      spec: z.string(),
      config: z.string().optional(),
      name: z.string().optional(),
      constants: z.record(z.string(), z.string()).optional(),
      verdict: z.enum(['PASS', 'VIOLATION', 'ERROR', 'UNPROVEN']),
      secondOpinion: z.object({ engine: z.string(), states: z.int().min(0) }).nullish(),
      asExpected: z.boolean(),
      mismatch: z.string().nullable(),
    }),
  ),
  skipped: z.array(
    z.object({
      path: z.string(),
      reason: z.string(),
      unchecked: z.literal(true).optional(),
      requested: z.literal(true).optional(),
    }),
  ),
  warnings: z.array(z.string()),
  shard: z
    .object({
      index: z.int().min(1),
      count: z.int().min(1),
      specs: z.int().min(1),
      strict: z.boolean(),
      sweep: z.string(),
    })
    .optional(),
});

type Part = SweepResult & { file: string; shard: Shard };

/** Each report is a file, or a result itself. One that does not belong gives a failed sweep, or an ERROR of a replay. */
export function merge(given: (string | object)[], count?: number): SweepResult | Result {
  const reports: ShardReport[] = [];
  try {
    for (const [at, each] of given.entries())
      reports.push(typeof each === 'string' ? read(each) : { file: `report ${at + 1}`, content: each });
    if (!reports.some(isReplayReport)) return mergeSweeps(reports, count);
    if (count !== undefined)
      throw new Refusal('bad-usage', 'the count is for the specs of a sweep, and these are replays');
    return mergeReplays(reports);
  } catch (error) {
    const fault = problemOf(error);
    return reports.some(isReplayReport) ? judge({ fault }, { spec: null, engine: null }) : failedSweep(fault);
  }
}

function read(file: string): ShardReport {
  const { text } = readSource(file, LARGEST_REPORT_MEBIBYTES);
  try {
    return { file, content: JSON.parse(text) };
  } catch (error) {
    throw misfit(`${file} is not the JSON report of a sweep or a replay: ${(error as Error).message}`);
  }
}

function mergeSweeps(reports: ShardReport[], count?: number): SweepResult {
  const parts = reports.map(partOf);
  const first = vetWhole(parts, ({ shard }) => shard.sweep, 'their specs');
  const { specs, strict } = first.shard;
  if (count !== undefined && count !== specs)
    throw misfit(`expected ${counted(count, 'spec')}, but the shards have ${specs}`);
  const results = parts.flatMap((part) => part.results).sort(byLabel);
  if (new Set(results.map((entry) => JSON.stringify(identityOf(entry)))).size !== specs)
    throw misfit('a spec is in more than one shard');
  return summarise(results, first, strict);
}

function partOf(given: ShardReport): Part {
  assertShape(given, REPORT, 'a sweep');
  const [file, report] = [given.file, given.content as SweepResult];
  const { shard, reason, message, results } = report;
  if (reason !== null) throw misfit(`${file} reports a sweep that failed: ${message}`);
  if (!shard) throw misfit(`${file} is not a shard: its sweep ran without --shard`);
  if (shard.index > shard.count || results.length !== shareOf(shard))
    throw misfit(`${file} does not hold its shard's share of the specs`);
  // The field is optional in a stored report.
  for (const entry of results) entry.secondOpinion ??= null;
  return { ...report, file, shard };
}
