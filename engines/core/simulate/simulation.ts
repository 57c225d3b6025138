/** Runs a program at random, again and again, until a run meets a fault. Only that run, and one sample, are ever recorded. */
import type { Trace } from '../../evidence.js';
import { GaveUp } from '../emit/chooser.js';
import { CompiledSystem } from '../emit/compiled-system.js';
import { creditedActions } from '../ir/claims.js';
import type { Failure } from '../ir/failure.js';
import type { Memory } from '../memory.js';
import { Random } from '../random.js';
import { traceOf } from '../search/trace.js';
import { Shortener, type FaultyRun } from './shorten.js';
import { PATIENCE, runOfWalk, Walker, type Obstacle, type Walk } from './walker.js';

/** A store never lets a value go, so the program is compiled afresh once the runs have added this many words to it. */
const HEAVIEST_STORE = 2 ** 23;
const STEPS_BETWEEN_LOOKS = 32;

export interface SimulationOptions {
  seed: bigint;
  maxSamples: number;
  maxSteps: number;
  memory?: Memory;
  /** Asked now and then. */
  isOutOfTime?: () => boolean;
}

/** All that it takes to repeat a run on the system that made it. */
interface Sample {
  number: number;
  /** The steps that it took, with the one to its initial state. */
  length: number;
  patience: number;
}

export class Simulation {
  /** The runs that were begun, and the steps that they took after their initial states. */
  samples = 0;
  steps = 0;
  /** In how many runs a state had no step, and the steps to the nearest such state. */
  readonly stuck = { count: 0, nearest: Infinity };
  /** In how many runs the draws gave no step, and the first such pick. */
  readonly givenUp: { count: number; first?: GaveUp } = { count: 0 };
  hasInitialState: boolean | undefined;
  isCutByTime = false;
  found: FaultyRun | undefined;
  walker: Walker;

  private readonly random: Random;
  /** By the symbol of the action, plus one. */
  private readonly firings: Float64Array;
  private longest: Sample | undefined;
  private longestTrace: Trace | undefined;
  /** A run that sets up large constants must not have the store renewed each time. */
  private mostAddedByRun = 0;

  constructor(
    system: CompiledSystem,
    private readonly options: SimulationOptions,
  ) {
    this.random = system.chooser.random = new Random(options.seed);
    this.walker = new Walker(system);
    this.firings = new Float64Array(system.program.names.length + 1);
  }

  /** How often each action fired. Each step counts for one action. */
  get actions(): { name: string; steps: number }[] {
    const { system } = this.walker;
    const counts = new Map<string, number>();
    for (const symbol of creditedActions(system.program)) {
      const name = system.nameOfAction(symbol);
      counts.set(name, (counts.get(name) ?? 0) + this.firings[symbol + 1]!);
    }
    return [...counts].map(([name, steps]) => ({ name, steps }));
  }

  /** The first of the longest runs. */
  get sample(): Trace | undefined {
    const { system } = this.walker;
    if (this.longest) this.longestTrace ??= traceOf(system, runOfWalk(system, this.repeated(this.longest)));
    return this.longestTrace;
  }

  get skipped(): Failure | undefined {
    return this.walker.examiner.skipped;
  }

  run(): void {
    while (
      this.samples < this.options.maxSamples &&
      this.hasInitialState !== false &&
      !this.found &&
      !this.isCutByTime
    ) {
      const { store } = this.walker.system.runtime;
      const { weight } = store;
      if (weight > HEAVIEST_STORE + 2 * this.mostAddedByRun) this.renew();
      else this.takeSample();
      this.mostAddedByRun = Math.max(this.mostAddedByRun, store.weight - weight);
    }
  }

  private takeSample(): void {
    const { walker, firings } = this;
    const { chooser } = walker.system;
    const { maxSteps } = this.options;
    const [number, patience] = [this.samples++, walker.patience.limit];
    let obstacle: Obstacle | undefined;
    this.random.restart(number);
    walker.startAfter([]);
    while (walker.depth < maxSteps && !walker.fault && !(obstacle = walker.step())) {
      if (walker.depth === 0) continue;
      firings[chooser.action + 1]!++;
      if (++this.steps % STEPS_BETWEEN_LOOKS === 0 && this.isOutOfTime()) break;
    }

    const sample = { number, patience, length: walker.depth + 1 };
    const { forbidsDeadlock } = walker.examiner.checks;
    if (sample.length > 0) this.hasInitialState = true;
    if (forbidsDeadlock && !obstacle && !walker.fault && walker.isStuck()) obstacle = 'stuck';
    const isDeadlock = forbidsDeadlock && obstacle === 'stuck' && sample.length > 0;
    if (walker.fault ?? isDeadlock) return this.shorten(sample, obstacle);
    if (sample.length > (this.longest?.length ?? 0)) [this.longest, this.longestTrace] = [sample, undefined];
    if (obstacle) this.note(obstacle);
    if (this.samples < this.options.maxSamples && walker.depth < STEPS_BETWEEN_LOOKS) this.isOutOfTime();
  }

  private note(obstacle: Obstacle): void {
    const { depth, patience } = this.walker;
    if (obstacle instanceof GaveUp) {
      this.givenUp.count++;
      this.givenUp.first ??= obstacle;
      // Where many runs end so, looking as hard each time would take nearly all of the time.
      patience.limit = Math.max(PATIENCE.least, patience.limit / 2, Math.min(2 * patience.needed, patience.limit));
    } else if (depth < 0 && obstacle !== 'undecided') {
      this.hasInitialState = false;
    } else if (obstacle === 'stuck') {
      this.stuck.count++;
      this.stuck.nearest = Math.min(this.stuck.nearest, depth);
    }
  }

  private shorten(sample: Sample, obstacle: Obstacle | undefined): void {
    const walk = this.repeated(sample, obstacle === 'failed');
    if (obstacle === 'stuck') walk.fault = { isDeadlock: true };
    this.found = new Shortener(this.walker, walk, () => this.options.isOutOfTime?.() ?? false).shortest();
  }

  private repeated({ number, length, patience }: Sample, endsInFailure = false): Walk {
    const { walker } = this;
    const { limit } = walker.patience;
    const walk: Walk = { steps: [] };
    this.random.restart(number);
    walker.startAfter([]);
    walker.patience.limit = patience;
    for (let left = length + Number(endsInFailure); left > 0; left--) walker.extend(walk);
    walker.patience.limit = limit;
    return walk;
  }

  private renew(): void {
    // Its states are codes of the old store.
    this.longestTrace = this.sample;
    const { system, examiner, patience, isConstrained } = this.walker;
    const walker = (this.walker = new Walker(new CompiledSystem(system.program, this.options.memory)));
    const unreached = new Set(examiner.unreachedWitnesses.map(({ name }) => name));
    walker.system.chooser.random = this.random;
    Object.assign(walker, { patience, isConstrained });
    walker.examiner.skipped = examiner.skipped;
    walker.examiner.unreachedWitnesses = walker.examiner.unreachedWitnesses.filter(({ name }) => unreached.has(name));
  }

  private isOutOfTime(): boolean {
    return (this.isCutByTime ||= this.options.isOutOfTime?.() ?? false);
  }
}
