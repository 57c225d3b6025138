/** Gets the model that a log is followed through: its program where the core can run it, and otherwise its graph. */
import { Findings } from '../../engines/checkers/builtin/findings.js';
import { Unsupported } from '../../engines/core/ir/failure.js';
import { refusalOf } from '../../engines/core/ir/refusal.js';
import type { Specification } from '../../engines/core/ir/specification.js';
import { combine, type Evidence } from '../../engines/evidence.js';
import type { Lowered } from '../../engines/question.js';
import { builtinChecker, languageOf } from '../../engines/registry.js';
import { planForSteps, stepsOf } from '../check/lowered.js';
import type { Settings } from '../check/options.js';
import { plan } from '../check/plan.js';
import { FollowedProgram, programOf } from './followed-program.js';
import { FollowedGraph, type Followed } from './followed.js';
import { assertOfOneType, giveAllIds, setWrittenIn, writtenIds, type Ids } from './ids.js';
import { onGraph, type Inquest } from './model.js';
import { reservedIn, reservedInText, withoutReserved, type Reserved } from './reserved-ids.js';
import type { GraphOptions } from './types.js';

type Options = GraphOptions & Settings;
type Job = (model: Followed) => Promise<Evidence>;

/** What `job` finds out about the model, with what reading the spec has found. */
export async function onModel(
  spec: string,
  options: Options,
  given: Ids,
  inquest: Inquest,
  job: Job,
): Promise<Evidence> {
  const language = languageOf(spec);
  const hasCore = language && builtinChecker(language)?.name === 'builtin';
  const isForCore = hasCore && (options.engine ?? 'builtin') === 'builtin';
  const settings = { ...options, findsProject: true };
  // The core tells which ids are the model's own values, even where another checker makes the graph.
  const read =
    hasCore && (isForCore || given.size > 0)
      ? await lowered(spec, { ...settings, engine: undefined }, given)
      : undefined;
  const { ids, warnings } = withoutReserved(given, await reservedAmong(given, spec, settings, read));
  assertOfOneType(ids);
  const withWarnings = (evidence: Evidence): Evidence => ({
    ...evidence,
    warnings: [...warnings, ...(evidence.warnings ?? [])],
  });

  const isAsRead = [...ids].every(([name, { all }]) => all.length === given.get(name)?.all.length);
  const opened = isForCore && read && open(isAsRead ? read : await lowered(spec, settings, ids), ids);
  // TLC may take a spec that the core cannot.
  const mayFallBack = language?.name === 'TLA+' && options.engine === undefined;
  if (!opened || (mayFallBack && opened.isRefused)) {
    const written = [...ids].map(([name, { all }]) => [name, setWrittenIn(language?.name ?? '', all)] as const);
    const constants = { ...options.constants, ...Object.fromEntries(written) };
    return withWarnings(
      await onGraph(spec, { ...options, constants }, inquest, (space) => job(new FollowedGraph(space))),
    );
  }
  const { model, evidence } = opened;
  inquest.engine = { name: 'builtin', version: evidence.version ?? null };
  if (!model) return withWarnings(evidence);
  warnings.push(...(evidence.warnings ?? []));
  const found = await job(model);
  return withWarnings({ hasInitialState: true, finished: !found.counterexample, ...found });
}

interface Opened {
  model?: Followed;
  evidence: Evidence;
  /** It has a construct or a flag that the core does not take. */
  isRefused?: boolean;
}

interface Read extends Omit<Opened, 'model'>, Pick<Lowered, 'specification' | 'addedActions'> {
  /** The names of the spec's constants. */
  constants: string[];
}

/** With the first few of the ids written into it. */
async function lowered(spec: string, settings: Options, ids: Ids): Promise<Read> {
  let planned = await planForSteps(spec, settings);
  if (planned.fault) return { evidence: { fault: planned.fault }, isRefused: true, constants: [] };
  const constants = (ids.size > 0 && planned.language.constants?.list(planned.task).map(({ name }) => name)) || [];
  const written = [...ids].flatMap(([name, { all }]) =>
    constants.includes(name) ? [[name, setWrittenIn(languageOf(spec)?.name ?? '', writtenIds(all))] as const] : [],
  );
  if (written.length > 0)
    planned = await planForSteps(spec, {
      ...settings,
      constants: { ...settings.constants, ...Object.fromEntries(written) },
    });
  if (planned.fault) return { evidence: { fault: planned.fault }, constants };
  const { specification, addedActions, ...evidence } = await stepsOf(planned);
  return { specification, addedActions, evidence, constants, isRefused: evidence.fault?.reason === 'unsupported' };
}

async function reservedAmong(ids: Ids, spec: string, settings: Options, read: Read | undefined): Promise<Reserved[]> {
  if (ids.size === 0) return [];
  if (read?.specification) {
    const authored = async (): Promise<Specification | undefined> =>
      (await lowered(spec, { ...settings, engine: undefined }, new Map())).specification;
    return reservedIn(read.specification, ids, read.constants, authored);
  }
  const planned = await plan(spec, 'verify', settings);
  return planned.fault ? [] : reservedInText(planned, ids);
}

function open({ specification, addedActions, evidence, constants, isRefused }: Read, ids: Ids): Opened {
  if (!specification) return { evidence, isRefused };
  for (const [name, { all }] of ids) giveAllIds(specification, name, all, constants);
  try {
    const model = new FollowedProgram(programOf(specification), evidence.gaps, addedActions);
    // An assumption that is too large to check says nothing against a run that the model allows.
    const { fault } = new Findings(model.system.compiled, { adviceOnSize: '' }).assumptions();
    return fault ? { evidence: combine(evidence, { fault }) } : { model, evidence };
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    return { evidence: combine(evidence, { fault: refusalOf(error, specification).problem }), isRefused: true };
  }
}
