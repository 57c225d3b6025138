import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../../checker.js';
import { combine, Refusal, type Evidence, type Gap, type Problem, type StateGraph } from '../../../evidence.js';
import { withFlag } from '../../../kit/flags.js';
import { configText } from '../../../languages/tla/config.js';
import { loadModel, type TlaModel } from '../../../languages/tla/model.js';
import { withTranslations } from '../../../languages/tla/pluscal/model.js';
import { TERMINATING } from '../../../languages/tla/pluscal/translate.js';
import { atAlgorithmLines } from '../algorithm-lines.js';
import { stage, type Stage } from '../command.js';
import { withCorrectedLibraries } from '../community/definitions.js';
import { withOverridesInInstances } from '../faults/instance-overrides.js';
import { allowingForFaults } from '../faults/rules.js';
import { constraintsOf, readRun } from '../read.js';
import { instrumented } from './instrument.js';
import { GraphReader } from './read.js';
import { withoutAsserts } from '../../../languages/tla/narrow.js';

type Explored = Evidence & { graph?: StateGraph };

/** The user's flags that leave the search whole, and on one worker. */
const HARMLESS = /^-(fp|fpbits|maxSetSize)$/;
const SHRINK = 'Take smaller constants.';
const OUT_OF_TIME: Gap = { reason: 'timeout', message: 'time ran out while the graph was read', advice: SHRINK };

export async function graph(job: Job, maxStates: number): Promise<Explored> {
  const translated = withTranslations(withCorrectedLibraries(loadModel(job.spec, job)), job.mutant?.original);
  const staged = await stage(job, translated);
  const { model: overridden, gaps } = withOverridesInInstances(translated);
  if (gaps.length > 0) return { gaps };
  const model = withoutAsserts(overridden);

  let explored = await explore(job, staged, model, maxStates, false);
  // TLC evaluates an argument only where it is used, so one may have no value.
  if (explored.failure?.reason === 'evaluation-error') explored = await explore(job, staged, model, maxStates, true);
  const { graph: found } = explored;
  if (found && model.modules.some(({ pluscal }) => pluscal?.translation?.text.includes(`${TERMINATING} ==`)))
    found.edges = found.edges.filter(({ action }) => action !== TERMINATING);
  return atAlgorithmLines(explored, translated);
}

export async function explore(
  job: Job,
  staged: Stage,
  whole: TlaModel,
  maxStates: number,
  onlyNames: boolean,
): Promise<Explored> {
  const { model, texts, legend, actions } = instrumented(whole, maxStates, onlyNames);
  for (const { stem, file } of model.modules) job.workspace.write(`model/${stem}.tla`, file.text, file.path);
  for (const [stem, text] of texts) job.workspace.write(`model/${stem}.tla`, text);
  const printed = join(job.workspace.root, 'steps.txt');
  // With warnings on, TLC no longer takes an action apart once every variable has its value.
  const own = withFlag(withFlag([], '-nowarning'), '-userFile', printed);
  const flags = [...job.flags.filter(({ name }) => HARMLESS.test(name)), ...own];
  const run = await job.run(staged.command(configText(model.config), flags, {}));
  const { version, failure, gaps, sampled, finished, distinctStates, hasInitialState } = readRun(run, model, flags);
  if (hasInitialState === false) throw new Refusal('no-initial-state', 'the model has no initial state');
  if (!finished) return { version, gaps, failure: failure && withoutColumn(failure) };

  const reader = new GraphReader(legend, maxStates);
  for await (const piece of createReadStream(printed, { encoding: 'utf8', highWaterMark: 2 ** 20 })) {
    reader.add(piece as string);
    if (!(await job.proceed({ states: reader.graph.states.length }))) return { version, gaps: [OUT_OF_TIME] };
  }
  const { length } = reader.graph.states;
  if (length !== distinctStates) {
    throw new Refusal(
      'unsupported',
      `TLC found ${String(distinctStates)} states, but only ${length} can be told apart`,
      {
        advice: 'A model value and a string of the same name look alike in a graph: rename one.',
      },
    );
  }
  const cuts: Gap[] = [];
  if (reader.lacksInitial)
    cuts.push({ reason: 'search-cut', message: `there are more than ${maxStates} initial states`, advice: SHRINK });
  if (sampled) cuts.push({ reason: 'sampled', message: 'the model picks at random', advice: sampled.advice });
  const { states, edges, frontier } = reader.graph;
  const bounds = constraintsOf(whole).map((bound) => ({ ...bound, reached: frontier.length > 0 }));
  const taken = new Set([TERMINATING, ...edges.map(({ action }) => action)]);
  const vacuity = { deadActions: actions.filter((name) => !taken.has(name)) };
  const evidence = combine(allowingForFaults(whole, { version, finished, distinctStates }), {
    gaps: cuts,
    bounds,
    vacuity,
  });
  // After such a cut, no state is known to have all its steps, nor a run to start among these states.
  return { ...evidence, graph: { ...reader.graph, frontier: cuts.length > 0 ? [...states.keys()] : frontier } };
}

/** The marks have moved the columns. */
function withoutColumn({ location, ...rest }: Problem): Problem {
  return { ...rest, location: location && { file: location.file, line: location.line } };
}
