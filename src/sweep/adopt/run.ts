/** Runs an entry just as a sweep will, so that the sweep finds its result in the cache. */
import { checkSpec } from '../../check/check.js';
import type { Settings } from '../../check/options.js';
import { plan, type SoundPlan } from '../../check/plan.js';
import { expectationOf, type Expectation } from '../../spec/expectation.js';
import { loadSpec } from '../../spec/load.js';
import { underWholeHeader } from '../../spec/whole-header.js';
import { judge } from '../../verdict/judge.js';
import { problemOf } from '../../verdict/problem.js';
import type { Result } from '../../verdict/result.js';
import type { Entry } from './types.js';

export interface Run {
  result: Result;
  /** What the spec's header or name expects. */
  declared: Expectation;
  /** Two runs on the same files may count differently. */
  mayVary: boolean;
}

export async function runEntry(entry: Entry, projectFile: string, shared: Settings): Promise<Run> {
  const { spec, config, name, engine, args } = entry;
  const modelArgs = args && { tokens: args, location: { file: projectFile, line: 1 } };
  const settings = { ...shared, config, name, engine, modelArgs, constants: {}, inSweep: true, listsActions: true };
  try {
    const planned = await plan(spec, 'verify', settings);
    const declared = planned.fault ? expectationOf(spec) : await declaredBy(planned, settings);
    const mayVary = planned.inputs.unrepeatable !== undefined;
    return { result: await checkSpec(spec, 'verify', settings), declared, mayVary };
  } catch (error) {
    const result = judge({ fault: problemOf(error) }, { spec, engine: null });
    return { result, declared: expectationOf(spec), mayVary: false };
  }
}

async function declaredBy({ task, sources }: SoundPlan, { engine, config, modelArgs }: Settings): Promise<Expectation> {
  const { path } = task.spec;
  const surroundings = { sources, libraries: task.libraries };
  const { request } = await underWholeHeader(
    await loadSpec(path, sources),
    'verify',
    { engine, config, modelArgs },
    surroundings,
  );
  return expectationOf(path, request.header);
}
