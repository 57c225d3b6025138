/** Gets the model that a log is followed through: its program where the core can run it, and otherwise its graph. */
import { Findings } from '../../engines/checkers/builtin/findings.js';
import { Unsupported } from '../../engines/core/ir/failure.js';
import { normalise } from '../../engines/core/ir/normalise.js';
import { termsReachedFrom, type Program } from '../../engines/core/ir/program.js';
import { refusalOf } from '../../engines/core/ir/refusal.js';
import { FURTHER_ROOTS, type Specification } from '../../engines/core/ir/specification.js';
import { combine, type Evidence } from '../../engines/evidence.js';
import { builtinChecker, languageOf, type LanguageEntry } from '../../engines/registry.js';
import { planForSteps, stepsOf } from '../check/lowered.js';
import type { Settings } from '../check/options.js';
import { FollowedProgram } from './followed-program.js';
import { FollowedGraph, type Followed } from './followed.js';
import { giveAllIds, setWrittenIn, writtenIds, type Id } from './ids.js';
import { onGraph, type Inquest } from './model.js';
import type { GraphOptions } from './types.js';

type Options = GraphOptions & Settings;
type Ids = Map<string, Id[]>;
type Job = (model: Followed) => Promise<Evidence>;

/** What `job` finds out about the model, with what reading the spec has found. */
export async function onModel(spec: string, options: Options, ids: Ids, inquest: Inquest, job: Job): Promise<Evidence> {
  const language = languageOf(spec);
  const own = language && builtinChecker(language)?.name;
  const opened =
    language && own === 'builtin' && (options.engine ?? own) === own && (await open(spec, language, options, ids));
  // TLC may take a spec that the core cannot.
  const mayFallBack = language?.name === 'TLA+' && options.engine === undefined;
  if (!opened || (mayFallBack && opened.isRefused)) {
    const written = [...ids].map(([name, all]) => [name, setWrittenIn(language?.name ?? '', all)] as const);
    const constants = { ...options.constants, ...Object.fromEntries(written) };
    return onGraph(spec, { ...options, constants }, inquest, (space) => job(new FollowedGraph(space)));
  }
  const { model, evidence } = opened;
  inquest.engine = { name: 'builtin', version: evidence.version ?? null };
  if (!model) return evidence;
  const found = await job(model);
  const warnings = [...(evidence.warnings ?? []), ...(found.warnings ?? [])];
  return { hasInitialState: true, finished: !found.counterexample, ...found, warnings };
}

interface Opened {
  model?: Followed;
  evidence: Evidence;
  /** It has a construct or a flag that the core does not take. */
  isRefused?: boolean;
}

async function open(spec: string, language: LanguageEntry, options: Options, ids: Ids): Promise<Opened> {
  const settings = { ...options, findsProject: true };
  let planned = await planForSteps(spec, settings);
  if (planned.fault) return { evidence: { fault: planned.fault }, isRefused: true };
  const constants = (ids.size > 0 && planned.language.constants?.list(planned.task).map(({ name }) => name)) || [];
  const written = [...ids].flatMap(([name, all]) =>
    constants.includes(name) ? [[name, setWrittenIn(language.name, writtenIds(all))] as const] : [],
  );
  if (written.length > 0)
    planned = await planForSteps(spec, {
      ...settings,
      constants: { ...options.constants, ...Object.fromEntries(written) },
    });
  if (planned.fault) return { evidence: { fault: planned.fault } };

  const { specification, addedActions, ...evidence } = await stepsOf(planned);
  if (!specification) return { evidence, isRefused: evidence.fault?.reason === 'unsupported' };
  for (const [name, all] of ids) giveAllIds(specification, name, all, constants);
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

/** A constraint, and the size of TLC's integers, bound a search of the model and not its behaviours. */
function programOf(specification: Specification): Program {
  const roots = ['invariants', 'temporal', 'witnesses', ...FURTHER_ROOTS].filter((role) => role !== 'assumptions');
  const program = normalise({ ...specification, ...Object.fromEntries(roots.map((role) => [role, []])) });
  for (const term of termsReachedFrom(program, program.init.body, program.step.body))
    if (term.kind === 'primitive' && term.name === 'within32Bits') term.name = 'asInteger';
  return program;
}
