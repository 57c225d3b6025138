/** Compares two versions of one model. */
import { setImmediate } from 'node:timers/promises';
import type { Anatomy } from '../../engines/anatomy.js';
import type { Gap } from '../../engines/evidence.js';
import { languageOf } from '../../engines/registry.js';
import { timeoutOf, type Settings } from '../check/options.js';
import { actionChanges } from './actions.js';
import { runMissingFrom, type Limits } from './inclusion.js';
import { propertyChanges, valueChanges } from './parts.js';
import { projectionsOf, variablesOf, type Projection } from './projection.js';
import { differencesIn, judged, noFindings, type Findings } from './summary.js';
import type { ModelDiff, VersionSummary } from './types.js';
import { actionsOf, NO_ANATOMY, NO_SURVEY, type Survey, type Version } from './version.js';

/** With no hidden variable there is one pair for each state, so this leaves room for those that have some. */
const PAIRS_FOR_EACH_STATE = 20;
const FEWEST_PAIRS = 1_000_000;
const NO_PROPERTY = 'neither version names a property, so none was compared; name them with --invariant or --temporal';

/** `known` has what is known without a search. One version is missing for a model that was added or removed. */
export async function compare(
  [old, next]: [Version | undefined, Version | undefined],
  known: Pick<Findings, 'spec' | 'status' | 'old' | 'new'>,
  maxStates: number,
): Promise<ModelDiff> {
  const surveys = await both([old, next], async (each) => (await each?.survey(maxStates)) ?? NO_SURVEY);
  const [before, after] = await anatomiesOf(old, next);
  const findings: Findings = {
    ...noFindings(),
    ...known,
    old: counting(known.old, surveys[0]),
    new: counting(known.new, surveys[1]),
    constants: valueChanges(old?.constants(before) ?? [], next?.constants(after) ?? []),
  };
  const gaps = [...surveys[1].gaps.map(inVersion('new')), ...surveys[0].gaps.map(inVersion('old'))];
  if (before && after) {
    findings.properties = propertyChanges(before.properties, after.properties);
    findings.fairness = valueChanges(before.fairness, after.fairness);
  } else {
    const message = 'the built-in checker cannot read the properties';
    gaps.push({ reason: 'property-skipped', message, advice: '`rsm verify --engine builtin` says why.' });
  }

  const graphs = projected(surveys, findings);
  if (graphs && next) gaps.push(...(await compareBehaviours(graphs, findings, limitsOf(next.settings, maxStates))));
  const [earlier, later] = [actionsOf(before, surveys[0]), actionsOf(after, surveys[1])];
  if (earlier && later) findings.actions = actionChanges(earlier, later, graphs);

  const bounds = [...new Set(surveys.flatMap((survey) => survey.bounds))];
  if (next?.settings.strict && bounds.length > 0) {
    const message = `the models were compared only within ${bounds.join(', ')}`;
    gaps.push({ reason: 'strict-bound', message, advice: 'Remove the bound, or leave out --strict.' });
  }
  const result = judged(next && old ? withoutIdleDefinitions(findings, next) : findings, gaps, bounds);
  const isUnnamed = old && next && [before, after].every((each) => each?.properties.length === 0);
  return isUnnamed && languageOf(next.path)?.name === 'Quint' ? { ...result, warnings: [NO_PROPERTY] } : result;
}

/** If both fail, it is the new version's fault that is told, since that is the one to mend. */
export async function both<T, R>(pair: [T, T], work: (each: T) => Promise<R>): Promise<[R, R]> {
  const [first, second] = [work(pair[0]), work(pair[1])];
  await Promise.allSettled([first, second]);
  const later = await second;
  return [await first, later];
}

/** Meanings that were taken in different ways cannot be compared, so both versions are read in the same one. */
async function anatomiesOf(...versions: [Version | undefined, Version | undefined]): Promise<(Anatomy | undefined)[]> {
  const lowered = await both(versions, async (each) => (each ? each.lowered() : NO_ANATOMY));
  if (lowered.every(Boolean)) return lowered;
  const written = await both(versions, async (each) => (each ? each.written() : NO_ANATOMY));
  return written.map((anatomy, side) => anatomy ?? lowered[side]);
}

function projected(
  [{ explored: old }, { explored: next }]: [Survey, Survey],
  findings: Findings,
): [Projection, Projection] | undefined {
  if (!old || !next) return undefined;
  const [before, after] = [variablesOf(old.graph), variablesOf(next.graph)];
  findings.variables = {
    added: after.filter((name) => !before.includes(name)),
    removed: before.filter((name) => !after.includes(name)),
  };
  const shared = after.filter((name) => before.includes(name));
  return projectionsOf(old, next, shared);
}

async function compareBehaviours(
  [old, next]: [Projection, Projection],
  findings: Findings,
  limits: Limits,
): Promise<Gap[]> {
  const { added, removed } = findings.variables;
  if (added.length > 0 && added.length === variablesOf(next.graph).length && removed.length > 0) {
    const advice = 'Rename the variables in a change of their own.';
    return [{ reason: 'search-cut', message: 'the two versions have no variable in common', advice }];
  }
  const [gained, lost] = [await runMissingFrom(old, next, limits), await runMissingFrom(next, old, limits)];
  findings.gained = gained.trace;
  findings.lost = lost.trace;
  const stoppedBy = gained.stoppedBy ?? lost.stoppedBy;
  if (stoppedBy === 'time')
    return [{ reason: 'timeout', message: 'time ran out while behaviours were compared', advice: 'Raise --timeout.' }];
  const message = 'the variables that only one version has allow too many ways to match a run';
  return stoppedBy
    ? [{ reason: 'search-cut', message, advice: 'Lower a constant with --const, or raise --max-states.' }]
    : [];
}

function limitsOf(settings: Settings, maxStates: number): Limits {
  const deadline = performance.now() + timeoutOf(settings);
  return {
    maxPairs: Math.max(FEWEST_PAIRS, PAIRS_FOR_EACH_STATE * maxStates),
    async proceed() {
      await setImmediate();
      settings.signal?.throwIfAborted();
      return performance.now() < deadline;
    },
  };
}

/** Outside TLA+, a constant is a definition like any other. To give a value a name, and do no more, is a rewording. */
function withoutIdleDefinitions(findings: Findings, { path }: Version): Findings {
  const rest = { ...findings, constants: noFindings().constants };
  const isIdle = findings.constants.changed.length === 0 && differencesIn(rest).length === 0;
  return isIdle && languageOf(path)?.name !== 'TLA+' ? rest : findings;
}

function counting(version: VersionSummary | null, { counts }: Survey): VersionSummary | null {
  return version && { ...version, ...counts };
}

function inVersion(side: string): (gap: Gap) => Gap {
  return (gap) => ({ ...gap, message: `in the ${side} version ${gap.message}` });
}
