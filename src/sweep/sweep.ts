import { Refusal } from '../../engines/evidence.js';
import { checkSpec } from '../check.js';
import { validateOptions } from '../options.js';
import { problemOf } from '../problem.js';
import { counted } from '../report/text.js';
import type { Result } from '../result.js';
import { discover, type Discovery, type FoundSpec } from '../spec/discovery.js';
import { contradiction, expectationOf, type Expectation } from '../spec/expectation.js';
import { judge } from '../verdict.js';
import { argumentsFor } from './routing.js';
import { failedSweep, summarise } from './summary.js';
import type { SweepEntry, SweepResult, SweepSettings } from './types.js';

const NAMES_SHOWN = 12;

/** Checks every spec under a folder against what is expected of it. */
export async function sweep(folder: string, options: SweepSettings = {}): Promise<SweepResult> {
  const result = await checkAll(folder, options);
  if (options.audit === undefined) return result;
  try {
    const { recordSweep } = await import('../audit/record.js');
    return { ...result, audit: await recordSweep(options.audit, folder, result) };
  } catch (error) {
    return { ...failedSweep(problemOf(error), result), results: result.results };
  }
}

async function checkAll(folder: string, options: SweepSettings): Promise<SweepResult> {
  let discovery: Discovery | undefined;
  try {
    validateOptions(options);
    discovery = await discover(folder, options);
    assertCount(folder, discovery.specs, options.count);

    const results: SweepEntry[] = [];
    for (const spec of discovery.specs) {
      if (options.signal?.aborted) throw new Refusal('interrupted', 'the sweep was cancelled');
      options.onDone?.(results.length, discovery.specs.length);
      const entry = options.known?.(spec.path) ?? (await entryFor(spec, options));
      results.push(entry);
      options.onResult?.(entry);
    }
    return summarise(results, discovery, options.strict);
  } catch (error) {
    return failedSweep(problemOf(error), discovery);
  }
}

function assertCount(folder: string, specs: FoundSpec[], count: number | undefined): void {
  if (specs.length === 0) throw new Refusal('bad-input', `${folder} holds no specs`);
  if (count === undefined || count === specs.length) return;
  const names = specs.map(({ path }) => path);
  const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), '...'] : names;
  const message = `expected ${counted(count, 'spec')} in ${folder}, but found ${specs.length}: ${shown.join(', ')}`;
  throw new Refusal('bad-input', message);
}

async function entryFor({ path, header }: FoundSpec, options: SweepSettings): Promise<SweepEntry> {
  let expected: Expectation;
  try {
    expected = expectationOf(path, header);
  } catch (error) {
    return compare(judge({ fault: problemOf(error) }, { spec: path, engine: null }), expectationOf(path));
  }
  const { mode = 'check', args = [] } = options;
  return compare(await checkSpec(path, mode, { ...options, args: await argumentsFor(path, mode, args) }), expected);
}

function compare(result: Result, expected: Expectation): SweepEntry {
  const mismatch = contradiction(expected, result) ?? null;
  const gapClosed = expected.verdict === 'UNPROVEN' && result.verdict === 'PASS';
  return {
    ...result,
    warnings: gapClosed ? [...result.warnings, 'it passes, although its header expects UNPROVEN'] : result.warnings,
    expected: expected.verdict,
    asExpected: !mismatch && (gapClosed || result.verdict === expected.verdict),
    mismatch,
  };
}
