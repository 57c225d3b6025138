/** Walks every edge of a model through the user's program, or a shard's share of them. */
import { combine, Refusal, type Evidence, type Gap } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { assertShardPlace } from '../check/shards.js';
import { judge } from '../verdict/judge.js';
import { problemOf } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import { wholePlan } from './cover.js';
import { drive, type Findings } from './drive.js';
import { extentOf, withLimits } from './graph.js';
import { assertKnown, judgeOnModel, signsOfVacuity, type Sign } from './model.js';
import type { ReplayOptions, ReplayResult } from './replay-types.js';
import { planShard } from './shard.js';
import { shortened } from './shorten.js';
import type { StateSpace } from './state-space.js';
import type { Trial } from './trial.js';
import type { Driver } from './types.js';
import { MAKE_IT_A_PICK, Walk } from './walk.js';

const OUTCOMES_NAMED = 3;

type Coverage = ReplayResult['coverage'];

/** Never rejects. `onTally` hears how far it has come. */
export async function replaySpec(
  spec: string,
  driver: Driver | string,
  options: ReplayOptions = {},
  onTally?: (coverage: Coverage) => void,
): Promise<ReplayResult> {
  const findings: Findings = {
    compared: [],
    coverage: { edges: 0, tried: 0, forbidden: 0 },
    requests: { steps: 0, resets: 0 },
    mismatch: null,
  };
  let result: Result;
  try {
    validate(options);
    if (options.path === undefined) result = await replayEdges(spec, driver, options, findings, onTally);
    else result = await (await import('./replay-path.js')).replayPath(spec, driver, options.path, options, findings);
  } catch (error) {
    result = judge({ fault: problemOf(error) }, { spec, engine: null });
  }
  return { ...result, properties: [], ...findings };
}

function validate({ forbidden = false, shard, path }: ReplayOptions): void {
  if (typeof forbidden !== 'boolean' && !(Array.isArray(forbidden) && forbidden.length > 0))
    throw new Refusal('bad-usage', 'forbidden takes true, or a list of actions such as ["acquire"]');
  if (path !== undefined && typeof path !== 'string')
    throw new Refusal('bad-usage', 'path takes the name of an ITF file');
  if (shard) assertShardPlace(shard);
  if (shard && path !== undefined) throw new Refusal('bad-usage', '--path is one path, so --shard cannot split it');
}

async function replayEdges(
  spec: string,
  driver: Driver | string,
  options: ReplayOptions,
  findings: Findings,
  onTally?: (coverage: Coverage) => void,
): Promise<Result> {
  const { forbidden = false, strict, shard } = options;
  const isProbed = (action: string): boolean => (Array.isArray(forbidden) ? forbidden.includes(action) : forbidden);
  let unseen: string[] = [];
  const result = await judgeOnModel(spec, options, async (model) => {
    if (Array.isArray(forbidden)) assertKnown('action', forbidden, model.actions, '--forbidden');
    const demands = { probes: model.labels.filter(({ action }) => isProbed(action)), strict };
    const share = shard && planShard(model, shard, demands);
    const plan = share ?? wholePlan(model, model.edges.length);
    const evidence = await drive(model, driver, options, findings, async (trial) => {
      const walk = new Walk(model, trial, plan, demands, onTally);
      const first = await walk.run().finally(() => {
        findings.coverage = walk.coverage;
        unseen = unseenOutcomes(model, walk);
        if (!share) return;
        const whole = { edges: model.edges.length, replay: share.digest, forbidden: forbidden !== false };
        findings.shard = {
          index: shard.index,
          count: shard.count,
          ...whole,
          omissions: trial.reported.omissions,
          unseen,
        };
      });
      return first ? shortened(model, trial, first, demands.probes) : withoutMismatch(model, trial, walk, strict);
    });
    return combine(
      evidence,
      evidence.failure ? {} : signsOfVacuity(unreachable(model.deadActions.filter(isProbed)), strict),
    );
  });
  if (result.verdict !== 'PASS') return result;
  const summary = (whose?: string): string => summaryOf(result, findings.coverage, forbidden !== false, unseen, whose);
  if (!findings.shard) return { ...result, message: summary() };
  const { index, count, edges } = findings.shard;
  return {
    ...result,
    reason: 'verified-within-bounds',
    method: 'bounded',
    message: `shard ${index}/${count} only, with ${findings.coverage.edges} of the model's ${counted(edges, 'edge')}: ${summary('its')}`,
    advice: 'This is no verdict on the whole model. `rsm merge` gives that, from the JSON reports of all the shards.',
  };
}

/** The message of a PASS. */
export function summaryOf(result: Result, coverage: Coverage, isProbed: boolean, unseen: string[], whose = ''): string {
  const { edges, tried, forbidden } = coverage;
  const extent = [tried < edges ? `${tried} of` : 'all', whose, counted(edges, 'edge')].filter(Boolean).join(' ');
  const refusals = isProbed ? `, and refuses ${counted(forbidden, 'forbidden step')}` : '';
  const summary = withLimits(`the program follows the model on ${extent}${refusals}`, result);
  return [summary, neverGiven(edges - tried, unseen)].filter(Boolean).join('; ');
}

function withoutMismatch(model: StateSpace, trial: Trial, walk: Walk, strict = false): Evidence {
  const { edges, tried } = walk.coverage;
  if (model.edges.length === 0)
    return { failure: { reason: 'no-property', message: 'the model has no step, so there is nothing to replay' } };
  const isCovered = walk.isDone && (strict ? walk.given : walk.offered).size === edges;
  const gaps = isCovered ? [] : [shortfallOf(model, trial, walk)];
  return combine(tried > 0 ? trial.reported.evidence() : {}, { gaps }, extentOf(model));
}

function shortfallOf(model: StateSpace, { strayedAt }: Trial, walk: Walk): Gap {
  const { edges, tried } = walk.coverage;
  const left = `${tried < edges ? `${counted(edges - tried, 'edge')} of ${edges}` : 'forbidden steps'} left untried`;
  if (!walk.isDone) {
    const advice = 'Raise --timeout, split the work with --shard, or lower a constant with --const.';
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
    message: [left, neverGiven(walk.offered.size - tried, unseenOutcomes(model, walk))].filter(Boolean).join(': '),
    advice: MAKE_IT_A_PICK,
  };
}

/** Names a few of the outcomes of its steps that the program never gave, each by what it changes. */
function unseenOutcomes(model: StateSpace, { offered, given }: Walk): string[] {
  const unseen = [...offered].filter((edge) => !given.has(edge));
  return unseen.slice(0, OUTCOMES_NAMED).map((edge) => {
    const changes = Object.entries(model.plainState(edge.to))
      .filter(([name]) => model.changes(edge, name))
      .map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
    return `${edge.action} ${changes.length > 0 ? `to ${changes.join(', ')}` : 'with no change'}`;
  });
}

/** Empty if there is no such outcome. */
function neverGiven(count: number, examples: string[]): string {
  if (count === 0) return '';
  const which =
    count === 1 ? 'this outcome' : `${counted(count, 'outcome')}${count > OUTCOMES_NAMED ? ', among them' : ''}`;
  return `the program never gave ${which}: ${[...new Set(examples)].slice(0, OUTCOMES_NAMED).join('; ')}`;
}

/** No edge shows what their picks would be. */
function unreachable(actions: string[]): Sign[] {
  return actions.map((action) => ({
    message: `the model never takes ${action}, so --forbidden could not try it`,
    advice: `Mend or remove ${action}, or drop --strict.`,
  }));
}
