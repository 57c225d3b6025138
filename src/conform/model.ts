/** Gets a spec's state space, and judges what a job finds out about it. */
import { distance } from 'fastest-levenshtein';
import { Refusal, type Evidence, type Gap } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { graphOf } from '../check/graph.js';
import { withMarkedLine } from '../check/marked-line.js';
import type { ModelIdentity } from '../check/model-identity.js';
import type { Settings } from '../check/options.js';
import { StoredSystem } from '../check/stored-system.js';
import { misplacedProfile } from '../spec/own-flags.js';
import { judge } from '../verdict/judge.js';
import { problemOf } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import { StateSpace } from './state-space.js';
import type { GraphOptions } from './types.js';

export const MOST_STATES = 100_000;

/** What a job learns of its checker on the way. */
export interface Inquest {
  engine: Result['engine'];
  standsInFor?: string;
}

type GraphJob = (model: StateSpace, identity?: ModelIdentity) => Evidence | Promise<Evidence>;

/** Judges what `work` finds out about a spec's model. Never rejects. */
export function judgeOnModel(spec: string, options: GraphOptions & Settings, work: GraphJob): Promise<Result> {
  return judged(spec, options, (inquest) => onGraph(spec, options, inquest, work));
}

/** Never rejects. */
export async function judged(
  spec: string,
  options: GraphOptions & Settings,
  evidenceOf: (inquest: Inquest) => Promise<Evidence>,
): Promise<Result> {
  const started = performance.now();
  const inquest: Inquest = { engine: null };
  const misuse = misplacedProfile(options);
  const evidence = misuse
    ? { fault: misuse }
    : await evidenceOf(inquest).catch((error: unknown) => ({ fault: problemOf(error) }));
  const fault = options.signal?.aborted && ({ reason: 'interrupted', message: 'it was cancelled' } as const);
  const { constants, strict, model: name } = options;
  const circumstances = { spec, name, constants, ...inquest, strict, durationMs: performance.now() - started };
  const result = judge(fault ? { fault } : evidence, circumstances);
  return withMarkedLine({ ...result, vacuity: null }, options);
}

export async function onGraph(
  spec: string,
  { maxStates = MOST_STATES, ...options }: GraphOptions & Settings,
  inquest: Inquest,
  work: GraphJob,
): Promise<Evidence> {
  const { graph, hasMore, evidence, engine, standsInFor, model } = await graphOf(spec, maxStates, {
    ...options,
    findsProject: true,
  });
  inquest.standsInFor = standsInFor;
  if (engine) inquest.engine = { name: engine, version: evidence.version ?? null };
  if (!graph) return { ...evidence, properties: undefined };
  if (graph.initial.length === 0) return { hasInitialState: false };
  const gaps = [...(evidence.gaps ?? [])];
  const isExplained = gaps.length > 0 || (!hasMore && evidence.bounds?.some((each) => each.reached));
  if (graph.frontier.length > 0 && !isExplained) {
    const message = `the graph was cut at ${counted(graph.states.length, 'state')}`;
    gaps.push({ reason: 'search-cut', message, advice: 'Lower a constant with --const, or raise --max-states.' });
  }
  const { bounds, warnings, vacuity } = evidence;
  const own = unlessInDoubt(
    await work(new StateSpace(new StoredSystem(graph), { bounds, gaps, vacuity }), model),
    gaps,
  );
  const known = { hasInitialState: true, finished: !own.counterexample, distinctStates: graph.states.length };
  return { ...known, ...own, warnings: [...(warnings ?? []), ...(own.warnings ?? [])] };
}

/** Where a known fault of the checker could have bent the graph, a program that differs from it may be right. */
function unlessInDoubt(evidence: Evidence, gaps: Gap[]): Evidence {
  const { counterexample, ...rest } = evidence;
  const doubt = gaps.find(({ reason }) => reason === 'checker-fault');
  if (!counterexample || !doubt) return evidence;
  return { ...rest, gaps: [{ ...doubt, message: `${counterexample.message}, but ${doubt.message}` }] };
}

export type Sign = Omit<Gap, 'reason'>;

/** Signs that a PASS covers less than it seems to. Each is a warning, and a gap under --strict. */
export function signsOfVacuity(signs: Sign[], strict = false): Evidence {
  return {
    warnings: signs.map(({ message }) => message),
    gaps: strict ? signs.map((sign) => ({ reason: 'strict-vacuous', ...sign })) : [],
  };
}

/** The words for a name that the model does not have. */
export function lacking(kind: string, name: string, known: Iterable<string>): { message: string; advice: string } {
  const nearest = [...known].sort((a, b) => distance(a, name) - distance(b, name));
  const listed = nearest.slice(0, 12).join(', ') + (nearest.length > 12 ? ', ...' : '');
  return { message: `the model has no ${kind} "${name}"`, advice: listed ? `It has: ${listed}.` : 'It has none.' };
}

export function assertKnown(kind: string, names: string[], known: ReadonlySet<string>, option: string): void {
  const unknown = names.find((name) => !known.has(name));
  if (unknown === undefined) return;
  const { message, advice } = lacking(kind, unknown, known);
  throw new Refusal('bad-usage', `${option}: ${message}`, { advice });
}
