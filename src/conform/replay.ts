/** Walks every edge of a model through the user's program. */
import { combine, type Counterexample, type Evidence, type Gap } from '../../engines/evidence.js';
import { lastWords } from '../../engines/kit/endings.js';
import { counted } from '../../engines/kit/text.js';
import { timeoutOf } from '../check/options.js';
import { problemOf } from '../verdict/problem.js';
import { connect } from './driver.js';
import { extentOf, withLimits } from './graph.js';
import { judgeOnModel, signsOfVacuity, type Sign } from './model.js';
import { shortened } from './shorten.js';
import type { StateSpace } from './state-space.js';
import { Trial, type Discovery } from './trial.js';
import type { Driver, ReplayOptions, ReplayResult } from './types.js';
import { Walk } from './walk.js';

const REPLY_TIMEOUT_MS = 30_000;
const OUTCOMES_NAMED = 3;

type Findings = Pick<ReplayResult, 'compared' | 'coverage' | 'mismatch'>;

/** Never rejects. `onTally` hears how far it has come. */
export async function replaySpec(
  spec: string,
  driver: Driver | string,
  options: ReplayOptions = {},
  onTally?: (coverage: Findings['coverage']) => void,
): Promise<ReplayResult> {
  const { forbidden = false, strict, replyTimeoutMs = REPLY_TIMEOUT_MS, signal, onOutput } = options;
  const findings: Findings = { compared: [], coverage: { edges: 0, tried: 0, forbidden: 0 }, mismatch: null };
  let unseen = '';
  const result = await judgeOnModel(spec, options, async (model) => {
    const connection = connect(driver, { signal, onOutput });
    const trial = new Trial(model, connection, {
      deadline: performance.now() + timeoutOf(options),
      replyTimeoutMs,
      signal,
    });
    const walk = new Walk(model, trial, options, onTally);
    let evidence: Evidence;
    try {
      const first = await walk.run();
      const found = first && (await shortened(model, trial, first, forbidden));
      findings.mismatch = found?.mismatch ?? null;
      evidence = found ? { counterexample: counterexampleOf(found) } : withoutMismatch(model, trial, walk, strict);
    } catch (error) {
      evidence = { failure: problemOf(error) };
    }
    findings.coverage = walk.coverage;
    unseen = unseenOutcomes(model, walk);
    const given = { ...(findings.mismatch?.got as { state?: object } | undefined)?.state };
    findings.compared = [...model.variables].filter((name) => trial.reported.variables.has(name) || name in given);
    const { stderr = '', fault, death } = await connection.close();
    if (fault && !evidence.failure) [evidence, findings.mismatch] = [{ failure: fault }, null];
    // A mismatch stands, whatever the program does afterwards.
    if (!evidence.counterexample) evidence.failure ??= death;
    if (evidence.failure)
      return { failure: { ...evidence.failure, ...(stderr && { output: lastWords({ stdout: '', stderr }) }) } };
    return combine(evidence, signsOfVacuity(forbidden ? unreachableSteps(model) : [], strict));
  });
  const { edges, tried, forbidden: refused } = findings.coverage;
  const followed = `the program follows the model on ${tried < edges ? `${tried} of` : 'all'} ${counted(edges, 'edge')}`;
  const summary = forbidden ? `${followed}, and refuses ${counted(refused, 'forbidden step')}` : followed;
  const message = result.verdict === 'PASS' ? withLimits(summary, result) + (unseen && `; ${unseen}`) : result.message;
  return { ...result, message, properties: [], ...findings };
}

function counterexampleOf({ mismatch: { step, expected, got }, trace }: Discovery): Counterexample {
  const found = { violated: [], trace };
  if (!step)
    return { ...found, reason: 'state-differs', message: 'the program does not start in the state that it is given' };
  if (expected.every((reply) => 'refused' in reply) && !('refused' in got)) {
    return {
      ...found,
      reason: 'step-accepted',
      message: `the program takes ${step.action} where the model forbids it`,
    };
  }
  return 'refused' in got && !expected.some((reply) => 'refused' in reply)
    ? { ...found, reason: 'step-refused', message: `the program refuses ${step.action} where the model allows it` }
    : { ...found, reason: 'state-differs', message: `after ${step.action}, the program is not in the model's state` };
}

function withoutMismatch(model: StateSpace, trial: Trial, walk: Walk, strict = false): Evidence {
  const { edges, tried } = walk.coverage;
  if (edges === 0)
    return { failure: { reason: 'no-property', message: 'the model has no step, so there is nothing to replay' } };
  const isCovered = walk.isDone && (strict ? walk.given : walk.offered).size === edges;
  const gaps = isCovered ? [] : [shortfallOf(model, trial, walk)];
  return combine(tried > 0 ? trial.reported.evidence() : {}, { gaps }, extentOf(model));
}

function shortfallOf(model: StateSpace, { strayedAt }: Trial, walk: Walk): Gap {
  const { edges, tried } = walk.coverage;
  const left = `${tried < edges ? `${counted(edges - tried, 'edge')} of ${edges}` : 'forbidden steps'} left untried`;
  if (!walk.isDone) {
    const advice = 'Raise --timeout, or lower a constant with --const.';
    return { reason: 'timeout', message: `time ran out with ${left}`, advice };
  }
  if (strayedAt !== undefined) {
    return {
      reason: 'edges-untried',
      message: `${left}: where the graph ends, the reply to ${strayedAt} fits no outcome that is known`,
      advice: 'Raise --max-states, or the bound in the spec, to learn whether the model allows it.',
    };
  }
  return {
    reason: 'edges-untried',
    message: [left, unseenOutcomes(model, walk)].filter(Boolean).join(': '),
    advice: 'Make the choice between those outcomes a pick, so that the driver can be told which to take.',
  };
}

/** Names the outcomes of its steps that the program never gave, each by what it changes. Empty if there are none. */
function unseenOutcomes(model: StateSpace, { offered, given }: Walk): string {
  const unseen = [...offered].filter((edge) => !given.has(edge));
  const described = unseen.slice(0, OUTCOMES_NAMED).map((edge) => {
    const changes = Object.entries(model.plainState(edge.to))
      .filter(([name]) => model.changes(edge, name))
      .map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
    return `${edge.action} ${changes.length > 0 ? `to ${changes.join(', ')}` : 'with no change'}`;
  });
  if (unseen.length === 0) return '';
  const which =
    unseen.length === 1
      ? 'this outcome'
      : `${counted(unseen.length, 'outcome')}${unseen.length > OUTCOMES_NAMED ? ', among them' : ''}`;
  return `the program never gave ${which}: ${[...new Set(described)].join('; ')}`;
}

/** No edge shows what their picks would be. */
function unreachableSteps({ deadActions }: StateSpace): Sign[] {
  return deadActions.map((action) => ({
    message: `the model never takes ${action}, so --forbidden could not try it`,
    advice: `Mend or remove ${action}, or drop --strict.`,
  }));
}
