/** What the shards of a sweep and of a replay have in common: their places, and the reports that are merged. */
import { Refusal } from '../../engines/evidence.js';

export interface ShardPlace {
  /** Counted from 1. */
  index: number;
  count: number;
}

/** A report that nobody has checked yet, and what to call it in a message. */
export interface ShardReport {
  file: string;
  content: unknown;
}

export function assertShardPlace({ index, count }: ShardPlace): void {
  if (!Number.isSafeInteger(index) || !Number.isSafeInteger(count) || index < 1 || index > count)
    throw new Refusal('bad-usage', `--shard takes i/n with i from 1 to n, not ${index}/${count}`);
}

/** Returns the first part, if all have one digest and each shard is there once. `digested` says what that covers. */
export function vetWhole<Part extends { file: string; shard: ShardPlace }>(
  [first, ...others]: Part[],
  digestOf: (part: Part) => string,
  digested: string,
): Part {
  if (!first) throw new Refusal('bad-usage', 'no report to merge');
  const { count } = first.shard;
  const files = new Map([[first.shard.index, first.file]]);
  for (const part of others) {
    const { file, shard } = part;
    if (shard.count !== count) throw misfit(`${first.file} is one of ${count} shards, but ${file} of ${shard.count}`);
    if (digestOf(part) !== digestOf(first))
      throw misfit(`${first.file} and ${file} differ in ${digested}, their options or rsm's version`);
    const twin = files.get(shard.index);
    if (twin !== undefined) throw misfit(`shard ${shard.index}/${count} is given twice: ${twin} and ${file}`);
    files.set(shard.index, file);
  }
  for (let index = 1; index <= count; index++)
    if (!files.has(index)) throw misfit(`shard ${index}/${count} is missing`);
  return first;
}

interface Schema {
  safeParse(content: unknown): { error?: { issues: { path: PropertyKey[] }[] } };
}

/** `kind` is what the report should be of. */
export function assertShape({ file, content }: ShardReport, schema: Schema, kind: string): void {
  const field = schema.safeParse(content).error?.issues[0]?.path.join('.');
  if (field !== undefined) throw misfit(`${file} is not the JSON report of ${kind}: ${field} is missing or wrong`);
}

export function misfit(message: string): Refusal {
  return new Refusal('bad-input', message);
}
