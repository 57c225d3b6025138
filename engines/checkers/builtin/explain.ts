/** Adds the reason why to a counterexample that has only its trace. It takes nothing away, so it cannot change a verdict. */
import { Explainer } from '../../core/explain/index.js';
import { stateFromItf } from '../../core/explain/itf.js';
import { withPlainInvariants } from '../../core/ir/claims.js';
import { normalise } from '../../core/ir/normalise.js';
import type { Specification } from '../../core/ir/specification.js';
import type { Evidence } from '../../evidence.js';
import { within } from '../../kit/time-limit.js';
import { stepsIn } from '../../kit/trace.js';

/** Unlike the interpreter's own bounds, this also ends the work within one primitive. */
const LIMIT_MS = 3000;

/** For the counterexample of another checker. `lower` reads the spec, and throws where the core cannot. */
export function withExplanation(evidence: Evidence, lower: () => Specification | undefined): Evidence {
  const { counterexample: found, fault } = evidence;
  if (fault || !found?.trace || found.why || found.blocked || !Explainer.takes(found)) return evidence;
  const { trace } = found;
  try {
    const specification = lower();
    if (!specification) return evidence;
    const explanation = within(LIMIT_MS, () => {
      const program = withPlainInvariants(normalise(specification));
      const [last, before] = trace.states
        .slice(-2)
        .reverse()
        .map(({ values }) => stateFromItf(program, values));
      return new Explainer(program).ofCounterexample(found, { last, before, depth: stepsIn(trace) });
    });
    return { ...evidence, counterexample: { ...found, ...explanation } };
  } catch {
    return evidence;
  }
}
