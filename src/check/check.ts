/** Checks one spec: plans it, has it examined, and judges the evidence. */
import { impurityOf, type Mode } from '../../engines/checker.js';
import { combine, type Evidence, type Problem } from '../../engines/evidence.js';
import { argvOf } from '../../engines/kit/flags.js';
import { withoutLeak } from '../spec/confinement.js';
import { assertAppendable } from '../spec/overwriting.js';
import { judge } from '../verdict/judge.js';
import { problemOf } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import { reconcile, type Opinion } from './cross-check.js';
import { examine, type Examination } from './examine.js';
import { withMarkedLine, type Reading } from './marked-line.js';
import { modelOf } from './model-identity.js';
import type { Settings } from './options.js';
import { digestsOf, plan, type Plan } from './plan.js';
import { leavesOpen, seeking, withRequiredStates } from './required-states.js';
import { variableTypesIn } from './variable-types.js';

/** Never rejects: every failure is a result with the verdict ERROR. */
export async function checkSpec(path: string, mode: Mode, given: Settings = {}): Promise<Result> {
  const started = performance.now();
  const planned = await plan(path, mode, given);
  const { settings } = planned;
  const identity = { spec: path || null, ...modelOf(planned), standsInFor: planned.standsInFor };
  const commands: string[][] = [];
  const written = await actionsIn(planned);
  const judged = (evidence: Evidence, engine: Result['engine'], cached: boolean): Result =>
    withMarkedLine(
      judge(evidence, {
        ...identity,
        actions: settings.listsActions ? (written ?? evidence.actions) : undefined,
        engine,
        strict: settings.strict,
        durationMs: performance.now() - started,
        cached,
      }),
      readingOf(planned),
    );
  const opinionOf = async (each: Plan): Promise<Opinion> => {
    const { evidence: found, cached, keep } = await examineOrExplain(each, each.settings, commands);
    const { name, remarks } = each;
    const evidence = combine({ warnings: remarks.warnings }, found, { gaps: remarks.gaps });
    const result = judged(evidence, name ? { name, version: evidence.version ?? null } : null, cached);
    if (result.verdict === 'PASS' || result.verdict === 'VIOLATION') keep?.();
    return { evidence, result };
  };
  const checkProperties = async (): Promise<Opinion> => {
    const first = await opinionOf(planned);
    if (planned.fault || planned.others.length === 0) return first;
    const opinions = [first];
    for (const engine of planned.others) {
      opinions.push(await opinionOf(await plan(path, mode, { ...settings, engine, findsProject: false })));
    }
    const listed = (key: 'name' | 'version'): string =>
      opinions.map(({ result }) => result.engine?.[key] ?? '?').join();
    const cached = opinions.every(({ result }) => result.cached);
    const evidence = reconcile(opinions);
    return { evidence, result: judged(evidence, { name: listed('name'), version: listed('version') }, cached) };
  };
  const decide = async (): Promise<Result> => {
    if (planned.fault || planned.required.length === 0) return (await checkProperties()).result;
    const seekRequired = async (): Promise<Opinion> =>
      opinionOf(await plan(path, mode, await seeking(planned, performance.now() - started)));
    if (settings.mutant?.only !== undefined) return (await seekRequired()).result;
    const checked = await checkProperties();
    if (!leavesOpen(checked)) return checked.result;
    const sought = await seekRequired();
    const { engine, cached } = checked.result;
    return judged(withRequiredStates(checked, sought.evidence), engine, cached && sought.result.cached);
  };
  const conclude = async (): Promise<Result> => {
    const result = await decide();
    const varTypes = result.trace && !settings.mutant && (await variableTypesIn(planned));
    return varTypes ? { ...result, varTypes } : result;
  };
  if (settings.audit === undefined) return conclude();

  try {
    const [{ appendEntries }, { recordCheck }] = await Promise.all([
      import('../audit/append.js'),
      import('../audit/record.js'),
    ]);
    assertAppendable(settings.audit, planned.inputs.files);
    // A chain that cannot be continued is better found before a long search than after it.
    await appendEntries(settings.audit, []);
    const provenance = {
      mode,
      inputs: digestsOf(planned),
      inputs_unlisted: impurityOf(planned.inputs),
      argv: argvOf(planned.flags),
      commands,
      project: settings.project,
      strict: settings.strict ?? false,
    };
    const result = await conclude();
    return { ...result, audit: await recordCheck(settings.audit, result, provenance) };
  } catch (error) {
    return judge({ fault: problemOf(error) }, { ...identity, engine: null });
  }
}

/** A spec that cannot be read has none, and its check says why. */
async function actionsIn(planned: Plan): Promise<string[] | undefined> {
  if (planned.fault || !planned.settings.listsActions || planned.settings.mutant) return undefined;
  return planned.language.actions?.(planned.task).catch(() => undefined);
}

function readingOf(planned: Plan): Reading {
  const { confinement } = planned.settings;
  if (planned.fault) return { sources: planned.sources, confinement };
  return { sources: planned.task.sources, files: planned.inputs.files, confinement };
}

async function examineOrExplain(planned: Plan, settings: Settings, commands: string[][]): Promise<Examination> {
  const failed = (problem: Problem): Examination => {
    const cancelled: Problem = { reason: 'interrupted', message: 'the check was cancelled' };
    const fault = settings.signal?.aborted ? cancelled : withoutLeak(problem, settings.confinement);
    return { evidence: { fault }, cached: false };
  };
  if (planned.fault) return failed(planned.fault);
  return examine(planned, settings, (argv) => commands.push(argv)).catch((error: unknown) => failed(problemOf(error)));
}
