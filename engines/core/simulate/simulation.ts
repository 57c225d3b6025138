/** Runs a program at random, again and again, until a run meets a fault. */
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
/** Of a longer run, the sample is the beginning. It is a short one where there is no time left to name its steps. */
const LONGEST_SAMPLE = { steps: 10_000, whenOutOfTime: 100 };

export interface SimulationOptions {
  seed: bigint;
  maxSamples: number;
  maxSteps: number;
  memory?: Memory;
  heaviestStore?: number;
  /** Asked now and then. */
  isOutOfTime?: () => boolean;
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
  private longest: Walk = { steps: [] };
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
    if (this.longest.steps.length > 0) this.longestTrace ??= traceOf(system, runOfWalk(system, this.longest));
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
      if (weight > (this.options.heaviestStore ?? HEAVIEST_STORE) + 2 * this.mostAddedByRun) this.renew();
      else this.takeSample();
      this.mostAddedByRun = Math.max(this.mostAddedByRun, store.weight - weight);
    }
  }

  private takeSample(): void {
    const { walker, firings } = this;
    const { chooser } = walker.system;
    const { maxSteps } = this.options;
    let obstacle: Obstacle | undefined;
    this.random.restart(this.samples++);
    walker.startAfter([]);
    while (walker.depth < maxSteps && !walker.fault && !(obstacle = walker.step())) {
      if (walker.depth === 0) continue;
      firings[chooser.action + 1]!++;
      if (++this.steps % STEPS_BETWEEN_LOOKS === 0 && this.isOutOfTime()) break;
    }

    const hasState = walker.depth >= 0;
    if (hasState) this.hasInitialState = true;
    const mayDeadlock = hasState && walker.examiner.checks.forbidsDeadlock && !walker.fault;
    if (mayDeadlock && (obstacle ? obstacle === 'stuck' : walker.isStuck())) walker.fault = { isDeadlock: true };
    if (walker.fault) {
      this.found = new Shortener(walker, walker.walk(), () => this.options.isOutOfTime?.() ?? false).shortest();
      return;
    }
    const most = this.isCutByTime ? LONGEST_SAMPLE.whenOutOfTime : LONGEST_SAMPLE.steps;
    if (Math.min(walker.depth, most) >= this.longest.steps.length)
      [this.longest, this.longestTrace] = [walker.walk(most + 1), undefined];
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
