/** The threads of one check. Workers are started as the work shows that it can use them. */
import type { CompiledSystem } from '../emit/compiled-system.js';
import type { Memory } from '../memory.js';
import { RemoteScout } from './remote-scout.js';
import { Scout } from './scout.js';
import { shared } from './shared-memory.js';

export interface Pace {
  /** No worker starts before this many states are expanded, nor before the search has taken so long. */
  statesAlone: number;
  millisecondsAlone: number;
  /** A batch is meant to take this long. One that would take less than `shortestBatch` is not worth a message. */
  batchMilliseconds: number;
  shortestBatch: number;
  /** How much longer than it should take a batch is waited for. */
  patienceMilliseconds: number;
  /** Every worker starts at once, and is waited for. A small search would otherwise end before any was ready. */
  isEager?: boolean;
}

const USUAL_PACE: Pace = {
  statesAlone: 256,
  millisecondsAlone: 250,
  batchMilliseconds: 4,
  shortestBatch: 0.15,
  patienceMilliseconds: 100,
};

export interface CrewOptions {
  /** The most threads, with the main one. It is asked again now and then, as a sweep frees cores. */
  threads: () => number;
  /** The size in bytes that the process must stay under. */
  ceiling: number;
  pace?: Pace;
}

const MILLISECONDS_BETWEEN_REVIEWS = 200;
/** Another worker gains nothing once the main thread could be spared less than this share of its time. */
const SHARE_WORTH_A_WORKER = 0.2;
/** Nor does it if the threads run for less than this share of the time, as when other programs have the cores. */
const BUSY_SHARE = 0.6;
/** About what a worker takes before it has any values. */
const BYTES_OF_WORKER = 2 ** 26;
const MILLISECONDS_TO_STOP = 500;

export class Crew {
  readonly pace: Pace;
  workers: RemoteScout[] = [];
  /** How many states' outputs have come from workers. */
  statesByWorkers = 0;
  /** Since the last review, how long the main thread has waited, or done what a worker could have. */
  sparable = 0;

  private scout: Scout | undefined;
  private readonly bell = shared.allocate(1);
  private lastReview = { at: 0, worked: 0 };
  private nextReview: number;
  private isShortOfMemory = false;
  private isHeld = false;

  constructor(
    readonly system: CompiledSystem,
    private readonly memory: Memory,
    private readonly options: CrewOptions,
  ) {
    this.pace = options.pace ?? USUAL_PACE;
    this.nextReview = performance.now() + this.pace.millisecondsAlone;
  }

  /** The main thread's. */
  get ownScout(): Scout {
    return (this.scout ??= new Scout(this.system));
  }

  /** Keeps the workers from one part of a check to the next, since new ones would start cold. */
  holding<T>(check: () => T): T {
    this.isHeld = true;
    try {
      return check();
    } finally {
      this.isHeld = false;
      this.release();
    }
  }

  release(): void {
    if (this.isHeld) return;
    this.stopWorkers();
    [this.workers, this.scout] = [[], undefined];
  }

  /** Takes in the replies that have come. */
  receive(): void {
    if (Atomics.exchange(this.bell, 0, 0) > 0) for (const worker of this.workers) worker.receive();
  }

  /** Until a reply comes, at most. */
  sleep(milliseconds: number): void {
    Atomics.wait(this.bell, 0, 0, milliseconds);
  }

  /** Now and then doubles the threads, if that would gain. `usable` is how many the waiting states could keep busy. */
  review(usable: number): void {
    const { workers, lastReview, options } = this;
    // The first review comes at the same state on any number of threads.
    this.system.runtime.store.pickOrder.settle();
    const at = performance.now();
    if (at < this.nextReview) return;
    const [threads, elapsed, worked] = [workers.length + 1, at - lastReview.at, processorTime()];
    const wouldGain =
      threads === 1 ||
      (workers.every(({ stage }) => stage === 'ready') &&
        this.sparable >= SHARE_WORTH_A_WORKER * elapsed &&
        worked - lastReview.worked >= BUSY_SHARE * threads * elapsed);
    [this.sparable, this.lastReview, this.nextReview] = [0, { at, worked }, at + MILLISECONDS_BETWEEN_REVIEWS];
    if (this.pace.isEager) this.startAll();
    else if (wouldGain && usable >= threads) this.start(Math.min(options.threads(), 2 * threads) - threads);
  }

  private startAll(): void {
    const deadline = performance.now() + this.pace.patienceMilliseconds;
    this.start(this.options.threads() - 1 - this.workers.length);
    while (this.workers.some(({ stage }) => stage === 'starting') && performance.now() < deadline) {
      this.sleep(deadline - performance.now());
      this.receive();
    }
  }

  private start(count: number): void {
    const { system, memory, bell } = this;
    const { program, runtime } = system;
    const { ceiling } = this.options;
    if (count <= 0 || this.isShortOfMemory) return;
    // A worker may come to hold a copy of every value.
    const affordable = (ceiling - process.memoryUsage.rss()) / 2 / (BYTES_OF_WORKER + 8 * runtime.store.weight);
    for (let started = 1; started <= Math.min(count, affordable); started++) {
      try {
        this.workers.push(new RemoteScout(runtime.store, memory, { program, ceiling, bell }));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_INIT_FAILED') return;
        throw error;
      }
      memory.makeRoom = () => this.giveUpWorkers();
    }
  }

  /** A search that fits in memory on one thread should not fail for the sake of speed. */
  private giveUpWorkers(): void {
    this.isShortOfMemory = true;
    this.stopWorkers();
    // A thread frees its memory as it ends, and tells of that only through the event loop.
    Atomics.wait(shared.allocate(1), 0, 0, MILLISECONDS_TO_STOP);
  }

  private stopWorkers(): void {
    for (const worker of this.workers) worker.stop();
    this.memory.makeRoom = undefined;
  }
}

/** That of all the threads, in milliseconds. */
function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
