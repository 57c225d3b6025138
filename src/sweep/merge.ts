/** Puts the reports of a sweep's shards together. The verdict is worked out anew, from every spec's result. */
import { z } from 'zod';
import { Refusal } from '../../engines/evidence.js';
import { readSource } from '../../engines/kit/source.js';
import { counted } from '../../engines/kit/text.js';
import { byLabel, identityOf } from '../verdict/label.js';
import { problemOf } from '../verdict/problem.js';
import { SCHEMA_VERSION } from '../verdict/result.js';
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

export function merge(files: string[], count?: number): SweepResult {
  try {
    const parts = files.map(readPart);
    const first = vetWhole(parts);
    const { specs, strict } = first.shard;
    if (count !== undefined && count !== specs)
      throw refusal(`expected ${counted(count, 'spec')}, but the shards have ${specs}`);
    const results = parts.flatMap((part) => part.results).sort(byLabel);
    if (new Set(results.map((entry) => JSON.stringify(identityOf(entry)))).size !== specs)
      throw refusal('a spec is in more than one shard');
    return summarise(results, first, strict);
  } catch (error) {
    return failedSweep(problemOf(error));
  }
}

function readPart(file: string): Part {
  const { text } = readSource(file, LARGEST_REPORT_MEBIBYTES);
  let report: SweepResult;
  try {
    report = JSON.parse(text) as SweepResult;
    REPORT.parse(report);
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? `${error.issues[0]?.path.join('.') ?? ''} is missing or wrong`
        : (error as Error).message;
    throw refusal(`${file} is not the JSON report of a sweep: ${cause}`);
  }
  const { shard, reason, message, results } = report;
  if (reason !== null) throw refusal(`${file} reports a sweep that failed: ${message}`);
  if (!shard) throw refusal(`${file} is not a shard: its sweep ran without --shard`);
  if (shard.index > shard.count || results.length !== shareOf(shard))
    throw refusal(`${file} does not hold its shard's share of the specs`);
  // The field is optional in a stored report.
  for (const entry of results) entry.secondOpinion ??= null;
  return { ...report, file, shard };
}

/** Returns the first part, if all are of one sweep and each shard is there once. */
function vetWhole([first, ...others]: Part[]): Part {
  if (!first) throw new Refusal('bad-usage', 'no report to merge');
  const { count } = first.shard;
  const files = new Map([[first.shard.index, first.file]]);
  for (const { file, shard } of others) {
    if (shard.count !== count) throw refusal(`${first.file} is one of ${count} shards, but ${file} of ${shard.count}`);
    if (shard.sweep !== first.shard.sweep)
      throw refusal(`${first.file} and ${file} differ in their specs, their options or rsm's version`);
    const twin = files.get(shard.index);
    if (twin !== undefined) throw refusal(`shard ${shard.index}/${count} is given twice: ${twin} and ${file}`);
    files.set(shard.index, file);
  }
  for (let index = 1; index <= count; index++)
    if (!files.has(index)) throw refusal(`shard ${index}/${count} is missing`);
  return first;
}

function refusal(message: string): Refusal {
  return new Refusal('bad-input', message);
}
