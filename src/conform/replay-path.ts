/** Leads a program along one saved path. The model is stepped only there, so it may be of any size. */
import { combine, type Evidence, type Gap } from '../../engines/evidence.js';
import type { Failure } from '../../engines/core/ir/failure.js';
import type { Label } from '../../engines/core/system.js';
import { TIMED_OUT } from '../../engines/kit/endings.js';
import { canonical } from '../../engines/kit/itf.js';
import { counted } from '../../engines/kit/text.js';
import { timeoutOf } from '../check/options.js';
import { StoredSystem } from '../check/stored-system.js';
import type { Result } from '../verdict/result.js';
import { drive, type Findings } from './drive.js';
import type { Followed } from './followed.js';
import { assertKnown, judged } from './model.js';
import { onModel } from './open-model.js';
import { Pace, TimeUp } from './pace.js';
import type { ReplayOptions } from './replay-types.js';
import { excerptAround, findPath, readPath, type Stop } from './saved-path.js';
import { StateSpace, type Edge } from './state-space.js';
import type { Discovery, Trial } from './trial.js';
import type { Driver } from './types.js';
import { MAKE_IT_A_PICK, MOST_MISSES } from './walk.js';

const PROPERTIES = [{ name: 'conformance' }];
const OUT_OF_TIME: Gap = {
  ...TIMED_OUT,
  message: 'time ran out before the end of the path',
  advice: 'Raise --timeout.',
};

interface PathStep {
  asked: Edge;
  isAllowed: boolean;
  /** Those that the saved state after it stands for. */
  states: number[];
}

export async function replayPath(
  spec: string,
  driver: Driver | string,
  file: string,
  options: ReplayOptions,
  findings: Findings,
): Promise<Result> {
  findings.path = file;
  const saved = readPath(file);
  const job = async (model: Followed): Promise<Evidence> => {
    if (Array.isArray(options.forbidden)) assertKnown('action', options.forbidden, model.actions, '--forbidden');
    const pace = new Pace(timeoutOf(options), options.signal);
    const stops = await pace.run(findPath(model, saved, file));
    if (!Array.isArray(stops)) return unknowable(model, stops);
    const excerpt = new StateSpace(new StoredSystem(await pace.run(excerptAround(model, stops))));
    const steps = stepsIn(excerpt, model, stops);
    findings.coverage.edges = steps.filter(({ isAllowed }) => isAllowed).length;
    const evidence = await drive(excerpt, driver, options, findings, (trial) => lead(trial, steps, findings.coverage));
    return combine(evidence, { properties: PROPERTIES, gaps: model.gaps });
  };
  const inTime = (model: Followed): Promise<Evidence> =>
    job(model).catch((error: unknown) => {
      if (error instanceof TimeUp) return { properties: PROPERTIES, gaps: [OUT_OF_TIME] };
      throw error;
    });
  const result = await judged(spec, options, (inquest) => onModel(spec, options, new Map(), inquest, inTime));
  if (result.verdict !== 'PASS') return result;
  const message = `the program follows the model along ${file}, a path of ${counted(saved.length - 1, 'step')}; no other path was tried`;
  return { ...result, reason: 'verified-within-bounds', method: 'bounded', message };
}

function unknowable(model: Followed, failure: Failure): Evidence {
  const finding = {
    message: `the path cannot be checked against the model: ${failure.message}`,
    location: model.placeOf?.(failure),
  };
  if (failure.kind !== 'too-large') return { failure: { reason: 'evaluation-error', ...finding } };
  const advice = 'Raise --max-states, or the bound in the spec.';
  return { properties: PROPERTIES, gaps: [{ reason: 'search-cut', ...finding, advice }] };
}

/** The path in the excerpt, which numbers its states and its labels anew. */
function stepsIn(excerpt: StateSpace, model: Followed, [, ...stops]: Stop[]): PathStep[] {
  const keyOf = ({ action, picks }: Label): string => canonical([action, picks]);
  const labels = new Map(excerpt.labels.map((edge) => [keyOf(edge), edge]));
  let states = excerpt.initial;
  return stops.map(({ state, label }) => {
    const asked = labels.get(keyOf(label as Label)) ?? { ...(label as Label), from: 0, to: 0, label: -1 };
    const values = canonical(model.valuesIn(state));
    const edges = states
      .flatMap((from) => excerpt.edgesFrom(from))
      .filter((edge) => edge.label === asked.label && canonical(excerpt.writtenIn(edge.to)) === values);
    if (edges.length > 0) states = [...new Set(edges.map(({ to }) => to))];
    return { asked, isAllowed: edges.length > 0, states };
  });
}

/** Where a step has several outcomes, the program gets more tries at the one that the rest of the path lies behind. */
async function lead(trial: Trial, steps: PathStep[], coverage: Findings['coverage']): Promise<Discovery | Evidence> {
  let strayedAt = 0;
  tries: for (let attempt = 0; attempt < MOST_MISSES; attempt++) {
    Object.assign(coverage, { tried: 0, forbidden: 0 });
    const wrongStart = await trial.reset(0);
    if (wrongStart) return wrongStart;
    for (const [at, { asked, isAllowed, states }] of steps.entries()) {
      if (!trial.hasTime) return { gaps: [OUT_OF_TIME] };
      const found = await trial.step(asked);
      if (found) return found;
      const isOnCourse = trial.states.some((state) => at === steps.length - 1 || states.includes(state));
      if (!isOnCourse) {
        strayedAt = Math.max(strayedAt, at);
        continue tries;
      }
      coverage[isAllowed ? 'tried' : 'forbidden']++;
    }
    return coverage.tried > 0 || (steps.length === 0 && !trial.hasToldStart) ? trial.reported.evidence(false) : {};
  }
  const message = `in ${MOST_MISSES} tries, the program never gave the saved outcome of step ${strayedAt + 1}, ${steps[strayedAt]?.asked.action ?? ''}`;
  return { gaps: [{ reason: 'edges-untried', message, advice: MAKE_IT_A_PICK }] };
}
