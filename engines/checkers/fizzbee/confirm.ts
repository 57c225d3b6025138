/** Second runs, for the results that a first one leaves in doubt. */
import { amend, type Evidence, type Gap } from '../../evidence.js';
import type { Reading } from './read.js';
import { withdrawn } from './recheck.js';

/**
 * A search that stands at one of FizzBee's default bounds may or may not have been cut there, and a cut fakes both
 * passes and failures. A second run with the defaults one higher can clear that doubt. It never supplies the verdict.
 */
export async function settleDefaults(first: Reading, widen: () => Promise<Reading>): Promise<Evidence> {
  const { evidence } = first;
  if (evidence.fault || !atDefault(evidence) || !(evidence.finished || evidence.counterexample)) return evidence;
  if (evidence.sampled) return withdrawn(evidence, 'the cut');

  const wider = await widen();
  const sameGraph = first.graphSizes !== undefined && first.graphSizes === wider.graphSizes;
  const { bounds = [] } = evidence;
  const declared = bounds.filter((bound) => bound.declared);
  if (
    outcomeOf(wider.evidence) === outcomeOf(evidence) &&
    (sameGraph || (!first.global && !atDefault(wider.evidence)))
  ) {
    return { ...evidence, bounds: declared };
  }
  if (!timedOut(wider.evidence)) return withdrawn(evidence, 'the cut');
  const gap: Gap = {
    reason: 'timeout',
    message: "time ran out in a second run, which was to show whether FizzBee's default limits affect the result",
    advice: [
      'Shrink the model, or do without that run by declaring each limit.',
      ...bounds.flatMap((bound) => (bound.declared ? [] : (bound.advice ?? []))),
    ].join('\n'),
  };
  return amend(withdrawn(evidence, 'a default limit'), { bounds: declared, gaps: [gap] });
}

/**
 * A simulation blames the first loop that it meets, fair or not, and calls a behaviour that stops short of its goal a
 * deadlock. Only a full search can tell what fails, if anything does.
 */
export function settleSimulation(simulated: Evidence, full: Evidence): Evidence {
  const { counterexample, bounds } = full;
  if (counterexample) return { ...simulated, counterexample, bounds };
  if (full.finished) {
    const warning = 'the simulation reported a loop or a deadlock, but a full search finds no such failure';
    return amend(simulated, { counterexample: undefined, bounds, gaps: full.gaps, warnings: [warning] });
  }
  const gap: Gap = {
    reason: 'checker-fault',
    message:
      "FizzBee's simulation reported a loop or a deadlock without regard to fairness, and no full search confirmed it",
    advice: 'Drop -x, or set "liveness: \'false\'" to simulate for safety and deadlock alone.',
  };
  return amend(simulated, { counterexample: undefined, gaps: [gap] });
}

function timedOut({ gaps = [] }: Evidence): boolean {
  return gaps.some(({ reason }) => reason === 'timeout');
}

function atDefault({ bounds = [] }: Evidence): boolean {
  return bounds.some(({ declared, reached }) => reached && !declared);
}

function outcomeOf({ finished, counterexample }: Evidence): string {
  return JSON.stringify([finished, counterexample?.reason, counterexample?.violated]);
}
