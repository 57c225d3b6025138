/** A few random runs on Quint's own evaluator, against faults of the checker that nobody knows of. */
import type { Evidence } from '../../evidence.js';
import { flagValue, type Flag } from '../../kit/flags.js';
import { FAILED_ASSERTION, MendedDefinitions, UNDEFINED_OPERATION, within } from '../../languages/quint/evaluation.js';
import type { QuintEx } from '../../languages/quint/library.js';
import type { ParsedSpec } from '../../languages/quint/parse.js';
import { traceOf } from './trace.js';

const SAMPLES = 30;
const DEFAULT_STEPS = 10;
const LIMIT_MS = 3000;

export interface BriefSample extends Pick<Evidence, 'counterexample' | 'failure' | 'secondOpinion'> {
  /** Some run went beyond its initial state. */
  tookStep?: boolean;
}

/** The spec declares q::init, q::step, q::inv, and q::inv0 and so on for each of the invariants. */
export function sampleBriefly(spec: ParsedSpec, invariants: string[], flags: Flag[]): BriefSample {
  const definitions = new MendedDefinitions(spec);
  const [init, step, invariant] = [definitions.use('q::init'), definitions.use('q::step'), definitions.use('q::inv')];
  const steps = Number(flagValue(flags, '--max-steps') ?? DEFAULT_STEPS);
  const evaluator = definitions.evaluator();
  const outcome = within(LIMIT_MS, () => evaluator.simulate(init, step, invariant, [], [], SAMPLES, steps, 1));
  if (!outcome) return {};
  if (outcome.status === 'ok') {
    const { averageTraceLength, maxTraceLength } = outcome.traceStatistics;
    const states = Math.round(averageTraceLength * SAMPLES);
    const hasOpinion = states > 0 && invariants.length > 0;
    return { tookStep: maxTraceLength > 1, secondOpinion: hasOpinion ? { engine: 'quint', states } : undefined };
  }

  const states = evaluator.trace.get().map((state) => state.toQuintEx(spec.quint('./idGenerator').zerog));
  const itf = spec.quint('./itf').toItf(evaluator.varNames(), states).value;
  const trace = traceOf(itf, flagValue(flags, '--step') ?? 'step');
  const [error] = outcome.errors;
  if (!error) {
    const isFalse = (expr: QuintEx): boolean =>
      evaluator.evaluate(expr).map((value) => value.kind === 'bool' && !value.value).value === true;
    const violated = invariants.filter((_, index) => isFalse(definitions.use(`q::inv${index}`)));
    const message = "the invariant is violated on Quint's own evaluator, although the checker found nothing";
    return { counterexample: { reason: 'invariant-violated', message, violated, trace } };
  }
  const location = definitions.locate(error.reference);
  if (error.code === FAILED_ASSERTION) {
    return {
      counterexample: { reason: 'assertion-failed', message: 'an assert failed', location, violated: [], trace },
    };
  }
  if (!UNDEFINED_OPERATION.test(error.code)) return {};
  const message = `[${error.code}] ${error.message.split('\n', 1).join()}`;
  return { failure: { reason: 'evaluation-error', message, location } };
}
