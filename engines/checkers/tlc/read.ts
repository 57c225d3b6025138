/** Reads one TLC run. Pure, so that it tests on recordings. */
import { combine, type Bound, type Evidence, type Gap } from '../../evidence.js';
import { OMISSION, type Run } from '../../host.js';
import { abnormalEnd, isExhaustion, MORE_HEAP, outOfMemory, unrecognised } from '../../kit/endings.js';
import { flagValue, hasFlag, type Flag } from '../../kit/flags.js';
import { propertyAdvice } from '../../languages/tla/candidates.js';
import { assertsIn, constantInvariants, initialOnlySigns, samplingIn, viewsOf } from '../../languages/tla/caveats.js';
import { namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { problemIn } from './diagnosis.js';
import { evidenceInWarnings } from './engine-warnings.js';
import { extentOf } from './extent.js';
import { reductionsIn } from './faults/liveness.js';
import { OLD_TLC, WAY_UP } from './faults/rules.js';
import { CODES, readToolOutput, type Message, type ToolOutput } from './messages.js';
import { falsePostcondition, isFalsePostcondition, postconditionsOf } from './postcondition.js';
import { settledIn } from './settled.js';
import { traceAt } from './trace.js';
import { deadActionsIn } from './vacuity.js';
import { counterexampleIn } from './violation.js';

const COUNTS = /([\d,]+) distinct states found(?:.*?([\d,]+) states left on queue)?/;
const MEMORY_CODES = [1001, 1002, 1003];
const MEMORY = /java\.lang\.OutOfMemoryError|Java heap space|GC overhead limit exceeded/;
/** Releases that are known by their banner. Later builds print a date. */
const RELEASES: Record<string, string> = { '2.19': OLD_TLC };
export const LOST_STEP = `TLC ${OLD_TLC} cut the trace short, as it does when a variable has values of several types. ${WAY_UP}.`;

export function readRun(run: Run, model: TlaModel, flags: Flag[]): Evidence {
  const output = readToolOutput(run.stdout);
  const last = (...codes: number[]): Message | undefined =>
    output.messages.findLast(({ code }) => codes.includes(code));
  const banner = /Version (\S+)/.exec(last(CODES.version)?.text ?? '')?.[1];
  const simulation = last(CODES.simulation);
  const [, distinct, queued] =
    COUNTS.exec(last(CODES.counts, CODES.depthFirstCounts, CODES.progress)?.text ?? '') ?? [];
  const named = [...namesIn(model.config, 'INVARIANT'), ...namesIn(model.config, 'PROPERTY'), flagValue(flags, '-inv')];
  const found = counterexampleIn(output.messages, model);
  const version = banner && (RELEASES[banner] ?? banner);
  const lostStep = version === OLD_TLC && lacksLastStep(found, last(CODES.depth), flags);
  const deadActions = deadActionsIn(output.messages, model);
  const properties = [
    ...[...new Set(named)].flatMap((name) => (name ? [{ name }] : [])),
    ...postconditionsOf(model, flags),
  ];

  const evidence: Evidence = {
    version,
    counterexample: found && (lostStep || isCutInTrace(run, output)) ? { ...found, trace: null } : found,
    properties: properties.length > 0 ? properties : assertsIn(model, deadActions),
    propertyAdvice: propertyAdvice(model),
    bounds: [...constraintsOf(model), ...viewsOf(model)],
    vacuity: { deadActions, constantProperties: constantInvariants(model), otherSigns: initialOnlySigns(model) },
    distinctStates: distinct === undefined ? undefined : wholeNumber(distinct),
    sampled:
      (simulation ?? hasFlag(flags, '-simulate', '-generate'))
        ? { advice: 'Drop -simulate to search every state.', seed: /seed (-?\d+)/.exec(simulation?.text ?? '')?.[1] }
        : samplingIn(model),
    warnings: lostStep ? [LOST_STEP] : [],
  };
  const [error] = output.messages.filter(({ level }) => level === 'error');
  const wasWhole = !evidence.sampled && queued === '0';
  const ending =
    error && isFalsePostcondition(error, output.messages)
      ? falsePostcondition(error, model, wasWhole)
      : (breakdown(run, output, model, found !== undefined) ?? completion(run, last, flags));
  const unsound = last(CODES.hasLiveness) ? reductionGaps(model) : [];
  const isCut = ending.gaps?.some(isExhaustion);
  const warned = evidenceInWarnings(output.messages, model, found !== undefined);
  return combine(
    evidence,
    ending,
    warned,
    { gaps: unsound },
    isCut ? extentOf(output.messages) : {},
    isCut || found?.reason === 'liveness-violated' ? settledIn(output.messages, model, flags) : {},
  );
}

/** TLC computes a step again before it prints it, so time can run out part of the way through a trace. */
function isCutInTrace({ stoppedBy }: Run, { messages }: ToolOutput): boolean {
  return stoppedBy === 'time' && messages.findLast(({ code }) => code !== CODES.progress)?.level === 'state';
}

/** One worker meets a broken invariant at the deepest level that it has reached, so a shorter trace is not whole. */
function lacksLastStep(found: Evidence['counterexample'], depth: Message | undefined, flags: Flag[]): boolean {
  if (!found?.trace || !['invariant-violated', 'transition-violated'].includes(found.reason)) return false;
  if ((flagValue(flags, '-workers') ?? '1') !== '1' || hasFlag(flags, '-continue')) return false;
  return found.trace.states.length < Number(/\d+/.exec(depth?.text ?? '')?.[0]);
}

function breakdown(run: Run, output: ToolOutput, model: TlaModel, isViolated: boolean): Evidence | undefined {
  const errors = output.messages.filter(({ level }) => level === 'error');
  const exhausted =
    errors.some(({ code, text }) => MEMORY_CODES.includes(code) || MEMORY.test(text)) ||
    run.stoppedBy === 'memory' ||
    (run.exitCode !== 0 && MEMORY.test(output.unframed));
  if (exhausted) return { gaps: [outOfMemory(MORE_HEAP)] };
  const [error] = errors;
  if (!error) return abnormalEnd('TLC', run);
  const trace = isViolated ? null : traceAt(error, output.messages.slice(output.messages.indexOf(error)), model);
  return { failure: { ...problemIn(error, output, model), ...(trace && { trace }) } };
}

/** For a run that exited 0 with no error. TLC prints its success text after a search that was stopped, too. */
function completion(run: Run, last: (...codes: number[]) => Message | undefined, flags: Flag[]): Evidence {
  const missing = (what: string): Evidence => ({ failure: unrecognised(`TLC exited 0, but ${what}`, run) });
  const cut = (message: string, advice: string): Evidence => ({ gaps: [{ reason: 'search-cut', message, advice }] });
  if (run.stdout.includes(OMISSION)) return missing('printed more than rsm keeps');
  if (!last(CODES.finished)) return missing('did not say that it finished');
  if (last(CODES.simulation)) return {};

  const depthFirst = last(CODES.depthFirst);
  if (!depthFirst && !last(CODES.breadthFirst)) return missing('did not say how it searched');
  const [, distinct, queued] = COUNTS.exec(last(depthFirst ? CODES.depthFirstCounts : CODES.counts)?.text ?? '') ?? [];
  if (distinct === undefined || (!depthFirst && queued === undefined)) return missing('gave no final count of states');
  if (wholeNumber(distinct) === 0) return { hasInitialState: false };

  if (depthFirst && !last(CODES.success)) {
    return cut(
      `-dfid ended the search at depth ${flagValue(flags, '-dfid') ?? 'its limit'}`,
      'Drop -dfid, or raise it.',
    );
  }
  if (queued !== undefined && wholeNumber(queued) > 0) {
    return cut(`TLC was stopped with ${queued} states still to explore`, 'Remove TLCSet("exit", TRUE) from the spec.');
  }
  if (!last(CODES.success)) return missing('did not report success');
  if (last(CODES.hasLiveness) && !last(CODES.checkingLiveness)?.text.includes('complete')) {
    return cut('TLC did not check liveness on the complete state space', 'Run it without -lncheck or -dfid.');
  }
  return { finished: true, hasInitialState: true };
}

export function constraintsOf({ config }: TlaModel): Bound[] {
  return (['CONSTRAINT', 'ACTION_CONSTRAINT'] as const).flatMap((name) =>
    namesIn(config, name).map((value) => ({ name, value, declared: true, reached: true })),
  );
}

function reductionGaps(model: TlaModel): Gap[] {
  return reductionsIn(model).map((section) => ({
    reason: 'unsound-setting',
    message: `${section} merges states, which can hide a liveness violation`,
    advice: `Check the temporal properties in a configuration without ${section}.`,
  }));
}

function wholeNumber(digits: string): number {
  return Number(digits.replaceAll(',', ''));
}
