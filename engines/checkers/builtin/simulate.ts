/** Runs a model of any language at random, and turns what the runs met into evidence. */
import type { LoweredModel } from '../../core/front-end.js';
import type { Program } from '../../core/ir/program.js';
import { Memory, OutOfMemory } from '../../core/memory.js';
import { withLazyPicks } from '../../core/simulate/lazy-picks.js';
import { Simulation } from '../../core/simulate/simulation.js';
import { combine, type Evidence, type Gap, type Property } from '../../evidence.js';
import { roomWithin } from '../../kit/memory.js';
import { counted, grouped } from '../../kit/text.js';
import { Findings } from './findings.js';
import { compiled, OUT_OF_MEMORY, type CheckOptions } from './model-check.js';
import { sampledBy, type Sampling } from './sampling.js';

const REPORT_EVERY_MS = 200;

/** A limit may end the process at any moment, so `onProgress` gets all that would then be known. */
export function simulate(model: LoweredModel, sampling: Sampling, { heap, onProgress }: CheckOptions): Evidence {
  const { seed, maxSamples, maxSteps, stopsAt = Infinity } = sampling;
  const memory = new Memory(roomWithin(heap));
  let reportsAt = 0;
  const isOutOfTime = (): boolean => {
    const now = Date.now();
    if (now >= reportsAt) {
      onProgress?.({ ...tally(), extent: { phase: 'runs' } });
      reportsAt = now + REPORT_EVERY_MS;
    }
    return now >= stopsAt;
  };
  const options = { seed: BigInt(seed), maxSamples, maxSteps, memory, isOutOfTime };
  const simulation = new Simulation(compiled(model, memory, undefined, withLazyPicks), options);
  // The system is replaced now and then, and must not be kept.
  const findings = (): Findings => new Findings(simulation.walker.system, model);
  const tally = (): Evidence => {
    const { samples, steps, actions } = simulation;
    return combine(assumed, sampledBy(sampling, { samples, steps, actions }));
  };

  const assumed = combine(findings().assumptions(), { properties: uncheckedIn(simulation.walker.system.program) });
  if (assumed.fault) return assumed;
  try {
    simulation.run();
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
    return combine(tally(), { gaps: [OUT_OF_MEMORY] });
  }
  memory.liftLimit();
  const { found, walker } = simulation;
  const outcome = found
    ? findings().explain(found.fault, found.run, walker.isConstrained)
    : nothingFound(simulation, findings());
  return combine(tally(), outcome);
}

function nothingFound(simulation: Simulation, findings: Findings): Evidence {
  const { samples, steps, hasInitialState, isCutByTime, skipped, givenUp, stuck, walker } = simulation;
  const inRuns = (count: number): string => `${counted(count, 'run')} of ${grouped(samples)}`;
  const gaps: Gap[] = skipped ? [findings.gapOf(skipped)] : [];
  const warnings: string[] = [];
  if (isCutByTime) {
    const message = `the time limit ended the simulation after ${counted(steps, 'step')} in ${counted(samples, 'run')}`;
    gaps.unshift({ reason: 'timeout', message, advice: 'Raise --timeout, or lower --max-samples.' });
  }
  if (givenUp.first) {
    const location = findings.placeOf(givenUp.first);
    const message = `${inRuns(givenUp.count)} ended where a pick has too many members to try, and none of those drawn would do`;
    const advice = 'Pick from a set that has only the members which meet the condition.';
    if (steps === 0) gaps.push({ reason: 'search-cut', message, advice, location });
    else warnings.push(location ? `${message} (${location.file}:${location.line})` : message);
  }
  if (stuck.count > 0 && walker.system.program.forbidsDeadlock !== false)
    warnings.push(
      `${inRuns(stuck.count)} ended in a state with no step, the nearest after ${counted(stuck.nearest, 'step')}`,
    );
  return {
    hasInitialState,
    gaps,
    warnings,
    sampleRun: simulation.sample,
    vacuity: {
      deadActions: simulation.actions.flatMap((action) => (action.steps === 0 ? action.name : [])),
      unreachedWitnesses: walker.examiner.unreachedWitnesses.map(({ name }) => name),
    },
  };
}

function uncheckedIn({ temporal, postconditions }: Program): Property[] {
  const advice = 'Check it with `rsm verify`.';
  const unchecked = (claims: { name: string }[], why: string): Property[] =>
    [...new Set(claims.map(({ name }) => name))].map((name) => ({ name, skipped: { why, advice } }));
  return [
    ...unchecked(temporal, 'is a temporal property, and was not checked'),
    ...unchecked(postconditions, 'is about a whole search, and was not checked'),
  ];
}
