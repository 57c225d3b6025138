/** The built-in checker for TLA+ and PlusCal. It reads the same modules, configuration and flags as TLC. */
import manifest from '../../../package.json' with { type: 'json' };
import type { Checker, Job } from '../../checker.js';
import { combine, Refusal, type Evidence, type Problem, type Property, type StateGraph } from '../../evidence.js';
import { DEADLOCK_FLAG, DEADLOCK_FREE, deadlockProperty } from '../../kit/deadlock.js';
import { flagValue, hasFlag, WHOLE_NUMBER, type FlagGrammar } from '../../kit/flags.js';
import { propertyAdvice } from '../../languages/tla/candidates.js';
import { assertsIn, initialOnlySigns, unusedActionSigns } from '../../languages/tla/caveats.js';
import { namesIn } from '../../languages/tla/config.js';
import { deadlockAdvice } from '../../languages/tla/deadlock.js';
import { javaOverrideOf } from '../../languages/tla/lower/library/java-overrides.js';
import { modulesRead } from '../../languages/tla/lower/sources.js';
import { loadModel, locatedIn, type TlaModel } from '../../languages/tla/model.js';
import { narrowedTo, withoutAsserts } from '../../languages/tla/narrow.js';
import { placeIn, withTranslations } from '../../languages/tla/pluscal/model.js';
import { TERMINATING } from '../../languages/tla/pluscal/translate.js';
import { ringModel } from '../../languages/tla/ring.js';
import { subscriptGaps } from '../../languages/tla/subscript.js';
import { unusedActions } from '../../languages/tla/unused-actions.js';
import type { Explore, Lowered } from '../../question.js';
import { atAlgorithmLines } from '../tlc/algorithm-lines.js';
import { grammar as tlcGrammar } from '../tlc/flags.js';
import { namedLibraries } from '../tlc/inputs.js';
import { asAsked } from '../tlc/mutant.js';
import { answerAtOnce } from './at-once.js';
import { builtinCheckup } from './checkup.js';
import type { LoweredRequest } from './protocol.js';
import { SAMPLING_RULES } from './sampling.js';
import { searchApart } from './searcher.js';
import { requestFor } from './tla-request.js';

/** These only tune TLC, or mean the same here. */
const SHARED_FLAGS =
  /^-(-?deadlock|-profile|inv|config|modelcheck|gzip|noGenerateSpecTE(Bin)?|noTE(Bin)?|workers|fp|fpbits|fpmem|seed|aril|maxSetSize|coverage|checkpoint|lncheck)$/;
/** A longer simulation would mostly outlast its try in this process, and be begun again. */
const MOST_STEPS_AT_ONCE = 100_000;
const USE_TLC = 'Check it with --engine tlc, which `rsm install tlc` installs.';

const grammar: FlagGrammar = {
  rule(name, values) {
    if (name === '--max-steps') return { takes: 'value', valid: WHOLE_NUMBER };
    if (SAMPLING_RULES.has(name)) return SAMPLING_RULES.get(name);
    const rule = tlcGrammar.rule(name, values);
    return !rule || rule.refused || SHARED_FLAGS.test(name)
      ? rule
      : { takes: rule.takes, refused: 'only TLC has it; use --engine tlc', steersAnother: true };
  },
};

type Explored = Evidence & { graph?: StateGraph };
type Searcher = (job: Job, request: LoweredRequest) => Promise<Explored>;

/** For a caller who decides where the search runs. */
export function examineWith(job: Job, searching: Searcher): Promise<Evidence> {
  return reported(job, examine(job, searching));
}

async function examine(given: Job, searching: Searcher): Promise<Evidence> {
  const [job, model] = asAsked(given, modelOf(given));
  const found = await searching(job, requestFor(model, job));
  const sections = ['INVARIANT', 'PROPERTY', 'POSTCONDITION'] as const;
  const names = [...sections.flatMap((section) => namesIn(model.config, section)), flagValue(job.flags, '-inv') ?? []];
  const named = [...new Set(names.flat())].map((name) => ({ name }));
  const written: Evidence = {
    properties: [
      ...(named.length > 0 ? named : assertsIn(model, found.vacuity?.deadActions)),
      ...deadlockProperty(job.flags),
    ],
    propertyAdvice: propertyAdvice(model),
    gaps: found.finished ? subscriptGaps(model) : [],
    vacuity: { otherSigns: job.mutant ? [] : [...initialOnlySigns(model), ...unusedActionSigns(model, job.sources)] },
  };
  const { counterexample } = found;
  if (counterexample?.reason === 'deadlock') counterexample.advice = deadlockAdvice(job.flags);
  // Every TLA+ model is searched for a deadlock, but only the flag makes that a property.
  const isListed = ({ name }: Property): boolean => name !== DEADLOCK_FREE || hasFlag(job.flags, DEADLOCK_FLAG);
  const listed = { ...found, properties: found.properties?.filter(isListed) };
  // The search already names the user's own lines, and what was read from the translated text does not.
  const evidence = combine(atAlgorithmLines(written, model), listed);
  return locatedIn(model, withoutTerminating(model, evidence), placeIn);
}

/** SYMMETRY and VIEW are left out, since a condition may tell apart the states that they merge. */
function reach(job: Job): Promise<Evidence> {
  return search(job, requestFor(narrowedTo(modelOf(job), undefined, ['SYMMETRY', 'VIEW']), job));
}

/** An expression has no use for the model's properties. */
function lowered(job: Job, { expression, isStepsOnly }: Explore): Lowered {
  const model = modelOf(job);
  if (isStepsOnly) {
    const { specification } = requestFor(stepsOnly(model), { ...job, flags: [] }).model;
    return { specification, addedActions: hasTerminating(model) ? [TERMINATING] : [] };
  }
  const asked = expression === undefined ? model : narrowedTo(model, undefined, ['SYMMETRY', 'VIEW']);
  return { specification: requestFor(asked, job).model.specification };
}

function answer(job: Job): Promise<Evidence> {
  const { question } = job;
  if (question?.kind === 'explore')
    return reported(
      job,
      Promise.resolve().then(() => lowered(job, question)),
    );
  return question?.kind === 'reach' ? reported(job, reach(job)) : examineWith(job, search);
}

/** A graph has every state and step, whatever the properties say. */
async function graph(job: Job, maxStates: number): Promise<Explored> {
  const model = stepsOnly(modelOf(job));
  const explored = await search(job, { ...requestFor(model, { ...job, flags: boundsIn(job) }), graphUpTo: maxStates });
  if (explored.hasInitialState === false) throw new Refusal('no-initial-state', 'the model has no initial state');
  return withoutTerminating(model, explored);
}

/** A sweep keeps a process for searching, and `--heap` can limit only such a one. */
async function search(job: Job, request: LoweredRequest): Promise<Explored> {
  const isLong = request.sampling && request.sampling.maxSamples * request.sampling.maxSteps > MOST_STEPS_AT_ONCE;
  const early = (job.services ?? job.heap ?? isLong) ? undefined : await answerAtOnce(request);
  return early ?? searchApart(job, request);
}

function stepsOnly(model: TlaModel): TlaModel {
  return withoutAsserts(narrowedTo(model, undefined, ['SYMMETRY', 'VIEW']));
}

function boundsIn({ flags }: Job): Job['flags'] {
  return flags.filter(({ name }) => name === '--max-steps');
}

function modelOf(job: Job): TlaModel {
  return withTranslations(loadModel(job.spec, job), job.mutant?.original);
}

/** The translator adds that step only so that the end of an algorithm is no deadlock. The author wrote no such action. */
function hasTerminating({ modules }: TlaModel): boolean {
  return modules.some(({ pluscal }) => pluscal?.translation?.text.includes(`${TERMINATING} ==`));
}

function withoutTerminating(model: TlaModel, explored: Explored): Explored {
  if (!hasTerminating(model)) return explored;
  const { vacuity, profile, simulation, sampleRun, graph: found } = explored;
  const actions = simulation?.actions.filter(({ name }) => name !== TERMINATING) ?? [];
  return {
    ...explored,
    simulation: simulation && { ...simulation, actions, steps: actions.reduce((sum, { steps }) => sum + steps, 0) },
    sampleRun: sampleRun && { ...sampleRun, states: sampleRun.states.filter(({ action }) => action !== TERMINATING) },
    vacuity: { ...vacuity, deadActions: vacuity?.deadActions?.filter((name) => name !== TERMINATING) },
    profile: profile && { ...profile, actions: profile.actions.filter(({ name }) => name !== TERMINATING) },
    graph: found && { ...found, edges: found.edges.filter(({ action }) => action !== TERMINATING) },
  };
}

/** Adds the version, and to a refusal the way round it. TLC answers no question. */
async function reported({ question }: Job, work: Promise<Explored>): Promise<Explored> {
  const evidence = await work.catch((error: unknown): Explored => {
    if (error instanceof Refusal) return { fault: error.problem };
    throw error;
  });
  const { fault } = evidence;
  return { ...evidence, version: manifest.version, fault: fault && !question ? advisingTlc(fault) : fault };
}

function advisingTlc(problem: Problem): Problem {
  const { reason, advice } = problem;
  if (reason !== 'unsupported' || advice?.includes('--engine tlc')) return problem;
  return { ...problem, advice: [advice ?? [], USE_TLC].flat().join('\n') };
}

export const checker: Checker = {
  grammar,
  help: `TLA+ on builtin:
  --max-steps <n>  search only runs of up to n steps`,
  inputs(task) {
    const model = loadModel(task.spec, task);
    // Whether an action counts as unused depends on its neighbours.
    const neighbours = unusedActions(model, task.sources).flatMap(({ mentionedIn }) => mentionedIn);
    const files = [...modulesRead(model, task.sources), model.config].map(({ file }) => file.path);
    const override = javaOverrideOf(model, task);
    return {
      files: [...new Set([...files, ...neighbours, ...namedLibraries(task).jars])],
      unknownReads: override && `${override} may override an operator`,
    };
  },
  programs: () => [],
  examine: answer,
  graph: (job, maxStates) => reported(job, graph(job, maxStates)),
  checkup: builtinCheckup((outcome) => {
    const files = ringModel(outcome);
    return { ...files, 'Ring.tla': `\\* ENGINE: builtin\n${String(files['Ring.tla'])}` };
  }),
};
