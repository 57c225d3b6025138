/** Checks a spec, in this process. */
import type { LoweredModel } from '../../core/front-end.js';
import { asFailure } from '../../core/ir/failure.js';
import { OutOfMemory } from '../../core/memory.js';
import { combine, Refusal, type Evidence } from '../../evidence.js';
import { deadlockProperty } from '../../kit/deadlock.js';
import { flagValue, hasFlag } from '../../kit/flags.js';
import { NESTED_TOO_DEEPLY } from '../../kit/mistakes.js';
import { PROFILE_FLAG } from '../../kit/profile.js';
import { actionsLeftOut } from '../../languages/quint/left-out.js';
import { quintLibrary } from '../../languages/quint/library.js';
import { lowerModel, wantedBy, type Wanted } from '../../languages/quint/lower/index.js';
import { assumptionsOf, runOwnChecks } from '../../languages/quint/own-checks.js';
import { ParsedSpec } from '../../languages/quint/parse.js';
import { loweredTests } from '../../languages/quint/tests.js';
import type { Explore, Lowered } from '../../question.js';
import { analysisCacheOf } from './kept-analysis.js';
import { firedActions } from './fired-actions.js';
import { ModelCheck, OUT_OF_MEMORY, type CheckOptions } from './model-check.js';
import type { OnProgress } from './monitor.js';
import type { LoweredRequest, QuintRequest, Request } from './protocol.js';
import { reach } from './reach.js';
import { simulate } from './simulate.js';
import { standstillIn } from './standstill.js';

const NO_DEADLOCK = 'If the model is meant to stop there, give it a step that changes nothing in such a state.';

export function answer(request: Request, onProgress: OnProgress, threads?: CheckOptions['threads']): Evidence {
  try {
    return 'model' in request ? checkLowered(request, onProgress, threads) : checkQuint(request, onProgress, threads);
  } catch (error) {
    if (error instanceof Refusal) return { fault: error.problem };
    if (error instanceof OutOfMemory) return { gaps: [OUT_OF_MEMORY] };
    return { fault: { ...NESTED_TOO_DEEPLY, message: asFailure(error).message } };
  }
}

function advisingOnDeadlock(found: Evidence): Evidence {
  const { counterexample } = found;
  return counterexample?.reason === 'deadlock'
    ? { ...found, counterexample: { ...counterexample, advice: NO_DEADLOCK } }
    : found;
}

function checkLowered(request: LoweredRequest, onProgress: OnProgress, threads: CheckOptions['threads']): Evidence {
  const { model, maxSteps, graphUpTo, question, heap, isMutant, wantsProfile } = request;
  const options = { maxSteps, maxStates: graphUpTo, heap, isMutant, wantsProfile, threads, onProgress };
  if (request.sampling) return simulate(model, request.sampling, options);
  if (question?.kind === 'reach') return reach(model, options);
  // This search is left unfinished, so it would never release a worker.
  if (request.actions) return firedActions(model, request.actions.optional, { ...options, threads: undefined });
  const check = new ModelCheck(model, options);
  return graphUpTo === undefined ? check.evidence() : check.graph();
}

function checkQuint(
  { root, files, flags, mutant, graphUpTo, question, sampling, heap, reportsStandstill, analysis }: QuintRequest,
  onProgress: OnProgress,
  threads: CheckOptions['threads'],
): Evidence {
  const main = flagValue(flags, '--main');
  const spec = new ParsedSpec(quintLibrary(root), files, main, mutant?.original, analysis && analysisCacheOf(analysis));
  const steps = flagValue(flags, '--max-steps');
  const options = {
    maxSteps: steps === undefined ? undefined : Number(steps),
    maxStates: graphUpTo,
    heap,
    isMutant: Boolean(mutant),
    wantsProfile: hasFlag(flags, PROFILE_FLAG),
    threads,
    onProgress,
  };
  const wanted = wantedBy(spec, flags, mutant?.only);
  const withOnly = (invariants: string[]): LoweredModel =>
    lowerModel(spec, { ...wanted, invariants, temporal: [], witnesses: [] });
  if (graphUpTo !== undefined) return new ModelCheck(withOnly([]), options).graph();
  if (question?.kind === 'explore') return lowered(spec, wanted, question);
  if (question?.kind === 'reach') return reach(withOnly(question.conditions), options);

  const deadlockFree = deadlockProperty(flags, mutant?.only);
  const properties = [...[...wanted.invariants, ...wanted.temporal].map((name) => ({ name })), ...deadlockFree];
  const checked = sampling ? assumptionsOf(spec) : runOwnChecks(spec, flags, mutant?.only);
  if (checked.onlyTests) return checked;
  const own = combine(checked, { properties });
  // A profile is worth a search even where there is nothing to check.
  const isPointless = properties.length === 0 && !options.wantsProfile && !sampling;
  if (own.fault ?? (isPointless && !files.some(({ text }) => /\bassert\b/.test(text)))) return own;

  const model = lowerModel(spec, wanted);
  if (deadlockFree.length > 0) model.specification.forbidsDeadlock = true;
  if (sampling) {
    const runs = simulate(model, sampling, { heap, onProgress: (soFar) => onProgress(combine(own, soFar)) });
    return combine(own, advisingOnDeadlock(runs));
  }
  const check = new ModelCheck(model, { ...options, onProgress: (soFar) => onProgress(combine(claimed, soFar)) });
  if (isPointless && !check.canReachAssertion) return own;
  const claimed: Evidence = combine(own, {
    properties: properties.length === 0 && check.canReachAssertion ? [{ name: 'assert' }] : [],
  });
  // A test that fails is a verdict already, so the search that might outlast the time limit is not begun.
  if (own.counterexample) return claimed;
  const found = advisingOnDeadlock(check.evidence());
  // A deadlock does not end the search for a mutant's one property.
  const seeksDeadlock = reportsStandstill && found.finished && mutant?.only === undefined;
  const deadlock = seeksDeadlock ? standstillIn(check.search, options.maxSteps) : {};
  return combine(claimed, found, deadlock, { vacuity: { otherSigns: mutant ? [] : actionsLeftOut(spec, flags) } });
}

function lowered(spec: ParsedSpec, wanted: Wanted, { expression, withTests, isStepsOnly }: Explore): Lowered {
  const { fault } = expression === undefined ? assumptionsOf(spec) : {};
  if (fault) return { fault };
  const tests = withTests ? loweredTests(spec) : [];
  const hasModel = spec.visible().some(([name]) => name === wanted.step);
  if (tests.length > 0 && !hasModel && wanted.invariants.length + wanted.temporal.length === 0) return { tests };
  const own = isStepsOnly ? { invariants: [], temporal: [], symmetry: [] } : {};
  const asked = expression === undefined ? own : { invariants: [expression], temporal: [], takesAnyType: true };
  return { specification: lowerModel(spec, { ...wanted, witnesses: [], ...asked }).specification, tests };
}
