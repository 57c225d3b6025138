/** Puts the reports of a replay's shards together. */
import { z } from 'zod';
import { combine, UNPROVEN_REASONS, type Gap } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { assertShape, misfit, vetWhole, type ShardReport } from '../check/shards.js';
import { judge } from '../verdict/judge.js';
import { EXIT_CODES, SCHEMA_VERSION } from '../verdict/result.js';
import type { ReplayResult, ReplayShard } from './replay-types.js';
import { summaryOf } from './replay.js';
import { unevenness } from './reported.js';

const COUNT = z.int().min(0);
const NAMES = z.array(z.string());

/** What the verdict and its rendering rest on. */
const REPORT = z.object({
  schema: z.literal(SCHEMA_VERSION),
  verdict: z.enum(['PASS', 'VIOLATION', 'ERROR', 'UNPROVEN']),
  reason: z.string(),
  message: z.string(),
  bounds: z.array(z.object({ name: z.string(), declared: z.boolean(), reached: z.boolean() })),
  trace: z.object({ states: z.array(z.object({ values: z.object({}) })) }).nullable(),
  stats: z.object({ distinctStates: COUNT.nullable(), durationMs: COUNT }),
  warnings: NAMES,
  compared: NAMES,
  coverage: z.object({ edges: COUNT, tried: COUNT, forbidden: COUNT }),
  requests: z.object({ steps: COUNT, resets: COUNT }),
  shard: z
    .object({
      index: z.int().min(1),
      count: z.int().min(1),
      edges: COUNT,
      replay: z.string(),
      forbidden: z.boolean(),
      omissions: z.array(z.object({ variable: z.string(), action: z.string(), changes: z.boolean() })),
      unseen: NAMES,
    })
    .optional(),
});

interface Part {
  file: string;
  shard: ReplayShard;
  result: Omit<ReplayResult, 'shard'>;
}

export function isReplayReport({ content }: ShardReport): boolean {
  return isObject(content) && 'coverage' in content;
}

/** Throws a Refusal unless the reports are those of one whole replay. */
export function mergeReplays(reports: ShardReport[]): ReplayResult {
  const parts = reports.map(partOf).sort((a, b) => a.shard.index - b.shard.index);
  const first = vetWhole(parts, ({ shard }) => shard.replay, 'their models');
  const results = parts.map(({ result }) => result);
  const sum = (of: (result: Part['result']) => number): number => results.reduce((all, each) => all + of(each), 0);
  const totals = {
    stats: { ...first.result.stats, durationMs: sum(({ stats }) => stats.durationMs) },
    warnings: [...new Set(results.flatMap(({ warnings }) => warnings))],
    properties: [],
    compared: [...new Set(results.flatMap(({ compared }) => compared))],
    coverage: {
      edges: sum(({ coverage }) => coverage.edges),
      tried: sum(({ coverage }) => coverage.tried),
      forbidden: sum(({ coverage }) => coverage.forbidden),
    },
    requests: { steps: sum(({ requests }) => requests.steps), resets: sum(({ requests }) => requests.resets) },
  };
  if (totals.coverage.edges !== first.shard.edges)
    throw misfit(`the shards hold ${totals.coverage.edges} edges, but the model has ${first.shard.edges}`);

  // As in one replay, a mismatch outlives a failure.
  const byLength = results.toSorted((a, b) => (a.trace?.states.length ?? 0) - (b.trace?.states.length ?? 0));
  const wrong =
    byLength.find(({ verdict }) => verdict === 'VIOLATION') ?? byLength.find(({ verdict }) => verdict === 'ERROR');
  if (wrong) return { ...wrong, exitCode: EXIT_CODES[wrong.verdict], ...totals };

  const evidence = combine(
    { finished: true, hasInitialState: true, properties: [{ name: 'conformance' }], bounds: first.result.bounds },
    { gaps: parts.flatMap((part) => gapIn(part, results)) },
    // Each shard has seen only some of the steps, so one may leave out all along what another reports.
    unevenness(
      new Set(totals.compared),
      parts.flatMap(({ shard }) => shard.omissions),
    ),
  );
  const result = judge(evidence, first.result);
  const unseen = parts.flatMap(({ shard }) => shard.unseen);
  const message =
    result.verdict === 'PASS' ? summaryOf(result, totals.coverage, first.shard.forbidden, unseen) : result.message;
  return { ...result, message, vacuity: null, ...totals, mismatch: null };
}

function partOf(report: ShardReport): Part {
  const { file, content } = report;
  assertShape(report, REPORT, 'a replay');
  const { shard, ...result } = content as ReplayResult;
  if (shard && shard.index <= shard.count) return { file, shard, result };
  if (result.coverage.edges === 0) throw misfit(`${file} reports a replay that failed: ${result.message}`);
  throw misfit(`${file} is not a shard: its replay ran without --shard`);
}

/** What all the shards say is about the model, and is said once. */
function gapIn({ shard, result: { verdict, reason, message, advice } }: Part, all: Part['result'][]): Gap[] {
  if (verdict === 'PASS') return [];
  const place =
    all.every((each) => each.message === message) && reason !== 'timeout' && reason !== 'edges-untried'
      ? ''
      : `shard ${shard.index}/${shard.count}: `;
  const known = UNPROVEN_REASONS.find((each) => each === reason) ?? 'edges-untried';
  return [{ reason: known, message: place + message, advice: advice ?? '' }];
}
