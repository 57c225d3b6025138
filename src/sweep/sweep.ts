import { availableParallelism } from 'node:os';
import { Refusal } from '../../engines/evidence.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import { counted } from '../../engines/kit/text.js';
import { durationKey, readDurations, saveDurations } from '../cache/durations.js';
import { validateOptions } from '../check/options.js';
import { assertShardPlace } from '../check/shards.js';
import { defaultJobs } from '../run/jobs.js';
import { ServicePool } from '../run/services.js';
import { discover, type Discovery } from '../spec/discovery.js';
import { rulesOf } from '../spec/foreign-flags.js';
import { listedIn } from '../spec/listed.js';
import { assertAppendable } from '../spec/overwriting.js';
import { identityOf, labelOf } from '../verdict/label.js';
import { problemOf } from '../verdict/problem.js';
import { entryFor } from './entry.js';
import { runsOf, type Run } from './runs.js';
import { runAll } from './schedule.js';
import { takeShard } from './shard.js';
import { checksNothing, failedSweep, summarise } from './summary.js';
import type { SweepEntry, SweepResult, SweepSettings } from './types.js';

const NAMES_SHOWN = 12;

/** Checks every spec under a folder against what is expected of it. */
export async function sweep(folder: string, options: SweepSettings = {}): Promise<SweepResult> {
  const result = await checkAll(resolveDotDot(folder), options);
  if (options.audit === undefined) return result;
  try {
    assertAppendable(options.audit, []);
    const { record } = await import('../audit/record.js');
    const { verdict, message, results, skipped } = result;
    const specs = results.map(({ expected, asExpected, audit, ...entry }) => ({
      ...identityOf(entry),
      expected,
      asExpected,
      seq: audit?.seq,
    }));
    return {
      ...result,
      audit: await record(options.audit, { phase: 'sweep', folder, verdict, message, specs, skipped }),
    };
  } catch (error) {
    return { ...failedSweep(problemOf(error), result), results: result.results };
  }
}

async function checkAll(folder: string, options: SweepSettings): Promise<SweepResult> {
  let discovery: Discovery | undefined;
  try {
    validateOptions(options);
    await validateSplit(options);
    discovery = await discover(folder, options);
    const runs = await runsOf(discovery, options);
    const { project } = discovery;
    if (runs.length === 0 && project && listedIn(folder, { project }).skipped.length > 0 && !options.exclude?.length)
      throw new Refusal('bad-input', checksNothing(project.path));
    assertCount(folder, runs, options.count);

    if (!options.shard) return summarise(await checkEach(runs, options), discovery, options.strict);
    const { specs, shard } = await takeShard(folder, runs, discovery.skipped, options.shard, options);
    const summary = summarise(await checkEach(specs, options), discovery, options.strict);
    // A twin may be in another shard.
    return { ...summary, message: `shard ${shard.index}/${shard.count}, ${summary.message}`, withoutTwin: [], shard };
  } catch (error) {
    return failedSweep(problemOf(error), discovery);
  }
}

async function checkEach(specs: Run[], options: SweepSettings): Promise<SweepEntry[]> {
  const { jobs = defaultJobs(options.heap), cache = true, mode = 'check', signal } = options;
  const services = new ServicePool(signal);
  const cancelled = new Refusal('interrupted', 'the sweep was cancelled');
  let done = 0;
  const cores = (): number => Math.ceil(availableParallelism() / Math.min(jobs, specs.length - done));
  try {
    options.onDone?.(done, specs.length);
    const results = await runAll({
      paths: specs.map(({ path }) => path),
      keys: specs.map(({ identity }) => durationKey(identity)),
      engines: specs.map(({ settings }) => settings.engine),
      jobs,
      durations: cache ? readDurations() : new Map(),
      async run(index) {
        const spec = specs[index] as Run;
        if (signal?.aborted) throw cancelled;
        const settings = { ...spec.settings, services, cores };
        const entry = options.known?.(labelOf(spec.identity)) ?? (await entryFor({ ...spec, settings }, mode));
        options.onDone?.(++done, specs.length);
        return entry;
      },
      onResult: (entry) => options.onResult?.(entry),
    });
    if (signal?.aborted) throw cancelled;
    if (cache) saveDurations(results);
    return results;
  } finally {
    await services.close();
  }
}

async function validateSplit({ args = [], jobs = 1, shard }: SweepSettings): Promise<void> {
  const refused = (await Promise.all(args.map(rulesOf))).flat().find(({ notInSweep }) => notInSweep)?.notInSweep;
  if (refused) throw new Refusal('bad-usage', refused);
  if (!Number.isSafeInteger(jobs) || jobs < 1)
    throw new Refusal('bad-usage', `--jobs takes a whole number from 1, not ${jobs}`);
  if (shard) assertShardPlace(shard);
}

function assertCount(folder: string, specs: Run[], count: number | undefined): void {
  if (specs.length === 0) throw new Refusal('bad-input', `${folder} holds no specs`);
  if (count === undefined || count === specs.length) return;
  const names = specs.map(({ identity }) => labelOf(identity));
  const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), '...'] : names;
  const message = `expected ${counted(count, 'spec')} in ${folder}, but found ${specs.length}: ${shown.join(', ')}`;
  throw new Refusal('bad-input', message);
}
