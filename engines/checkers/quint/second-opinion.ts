/** A few random runs on Quint's own evaluator, against faults of the checker that nobody knows of. */
import type { RuntimeValue } from '@informalsystems/quint/dist/src/runtime/impl/runtimeValue.js';
import type { Evidence, Trace } from '../../evidence.js';
import { flagValue, type Flag } from '../../kit/flags.js';
import { canonical } from '../../kit/itf.js';
import { within } from '../../kit/time-limit.js';
import { FAILED_ASSERTION, MendedDefinitions, UNDEFINED_OPERATION } from '../../languages/quint/evaluation.js';
import type { QuintEx } from '../../languages/quint/library.js';
import type { ParsedSpec } from '../../languages/quint/parse.js';
import { traceOf } from './trace.js';

const SAMPLES = 30;
const DEFAULT_STEPS = 10;
const LIMIT_MS = 3000;
const COUNTING_MS = 1000;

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
  const runs: RuntimeValue[][] = [];
  const { recorder } = evaluator;
  const onRunReturn = recorder.onRunReturn.bind(recorder);
  recorder.onRunReturn = (result, states): void => {
    runs.push([...states]);
    onRunReturn(result, states);
  };
  const traceThrough = (states: RuntimeValue[]): Trace | null => {
    const records = states.map((state) => state.toQuintEx(spec.quint('./idGenerator').zerog));
    return traceOf(
      spec.quint('./itf').toItf(evaluator.varNames(), records).value,
      flagValue(flags, '--step') ?? 'step',
    );
  };

  const outcome = within(LIMIT_MS, () => evaluator.simulate(init, step, invariant, [], [], SAMPLES, steps, 1));
  if (!outcome) return {};
  if (outcome.status === 'ok') {
    const visited = within(COUNTING_MS, () => traceThrough(runs.flat())?.states.map(({ values }) => canonical(values)));
    const secondOpinion =
      visited && invariants.length > 0 ? { engine: 'quint', states: new Set(visited).size } : undefined;
    return { tookStep: runs.some(({ length }) => length > 1), secondOpinion };
  }

  const trace = traceThrough(evaluator.trace.get());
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
