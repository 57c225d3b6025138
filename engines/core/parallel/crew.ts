/**
 * Spreads a search over threads. Each of them expands batches of the states that wait in the queue, and the main
 * thread alone stores the successors, in the queue's order. So the states get the same numbers as on one thread.
 *
 * The search never depends on a worker. A batch that is late, or whose worker is gone, is done by the main thread.
 */
import type { CompiledSystem } from '../emit/compiled-system.js';
import type { Adder, BreadthFirstSearch, Lookahead } from '../search/breadth-first.js';
import type { State } from '../system.js';
import type { Dictionary } from './dictionary.js';
import { RemoteScout } from './remote-scout.js';
import { Scout, STUCK, type Batch, type Expansion } from './scout.js';
import { shared } from './words.js';

export interface Pace {
  /** No worker starts before this many states are expanded, nor before the search has taken so long. */
  statesAlone: number;
  millisecondsAlone: number;
  /** A batch is meant to take this long. One that would take less than `shortestBatch` is not worth a message. */
  batchMilliseconds: number;
  shortestBatch: number;
  /** How much longer than it should take a batch is waited for. */
  patienceMilliseconds: number;
  /** For tests: every worker starts at once, and the search waits for them. */
  isEager?: boolean;
}

export const USUAL_PACE: Pace = {
  statesAlone: 256,
  millisecondsAlone: 200,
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

/** A worker has so many batches in hand, so that it is not idle while the main thread is busy. */
const BATCHES_IN_HAND = 4;
/** By thread, the batches that may be begun before the oldest is stored. */
const BATCHES_AHEAD = 16;
const MOST_WORDS_OF_ROWS = 2 ** 15;
const MILLISECONDS_BETWEEN_REVIEWS = 200;
/** Another worker gains nothing once the main thread spends less than this share of its time on expanding or waiting. */
const SHARE_WORTH_A_WORKER = 0.2;
/** Nor does it if the threads run for less than this share of the time, as when other programs have the cores. */
const BUSY_SHARE = 0.6;
/** About what a worker takes before it has any values. */
const BYTES_OF_WORKER = 2 ** 26;
const MILLISECONDS_TO_STOP = 500;

/** A stretch of the queue that a thread has been given. */
interface Assignment {
  first: number;
  batch: Batch;
  /** Absent for the main thread's own. */
  scout?: RemoteScout;
  expansion?: Expansion;
}

export class Crew implements Lookahead {
  /** How many states the workers have expanded for the search. */
  statesByWorkers = 0;

  private readonly pace: Pace;
  private scouts: RemoteScout[] = [];
  private ownScout: Scout | undefined;
  private readonly bell = shared(1);
  /** In the queue's order. */
  private assignments: Assignment[] = [];
  private readonly spareBatches: Batch[] = [];
  private firstUnassigned = 0;
  private statesPerMillisecond = 1;

  /** The states before `knownEnd` are in `current`, and the search expands those from there to `ownEnd` itself. */
  private current: Assignment | undefined;
  private knownEnd = 0;
  private ownEnd: number;
  private successors: Int32Array = new Int32Array();
  private place = 0;
  private dictionary: Dictionary | undefined;
  private readonly row: State;
  private readonly key: Int32Array | undefined;

  private nextReview: number;
  /** When the last stretch began, and with which state, if the search has been expanding it itself. */
  private alone: { since: number; first: number } | undefined;
  /** Since the last review, how long the main thread has done what another worker could have. */
  private sparable = 0;
  private lastReview = performance.now();
  private workedByReview = 0;
  private isShortOfMemory = false;

  constructor(
    private readonly system: CompiledSystem,
    private readonly search: BreadthFirstSearch,
    private readonly options: CrewOptions,
  ) {
    const { reduction } = system.conditions;
    this.pace = options.pace ?? USUAL_PACE;
    this.ownEnd = this.pace.statesAlone;
    this.nextReview = performance.now() + this.pace.millisecondsAlone;
    this.row = new Int32Array(system.width);
    this.key = reduction && new Int32Array(reduction.width);
  }

  has(state: number): boolean {
    if (state >= this.ownEnd) this.beginStretch(state);
    return state < this.knownEnd;
  }

  replay(add: Adder): boolean {
    const { row, key } = this;
    const count = this.successors[this.place++]!;
    for (let step = 0; step < count; step++) add(this.read(row), key && this.read(key));
    return count !== STUCK;
  }

  end(): void {
    for (const scout of this.scouts) scout.stop();
    [this.scouts, this.assignments, this.ownScout, this.knownEnd] = [[], [], undefined, 0];
    this.firstUnassigned = 0;
    this.search.memory.makeRoom = undefined;
  }

  private read(into: Int32Array): Int32Array {
    const { successors, dictionary, place } = this;
    for (let at = 0; at < into.length; at++)
      into[at] = dictionary ? dictionary.codeFor(successors[place + at]!) : successors[place + at]!;
    this.place += into.length;
    return into;
  }

  private beginStretch(state: number): void {
    const { alone, current } = this;
    const now = performance.now();
    // This happens at the same state on any number of threads.
    this.system.runtime.store.pickOrder.settle();
    if (alone) {
      this.measure(state - alone.first, now - alone.since);
      this.sparable += now - alone.since;
    }
    if (current?.expansion) this.spareBatches.push({ ...current.batch, room: current.expansion.successors });
    if (now >= this.nextReview) this.review(state);

    this.firstUnassigned = Math.max(this.firstUnassigned, state);
    this.exchange(state);
    const next = (this.current = this.assignments.length > 0 ? this.oldestDone(state) : undefined);
    const { expansion, scout } = next ?? {};
    this.alone = next ? undefined : { since: performance.now(), first: state };
    this.ownEnd = state + (next?.batch.count ?? this.statesIn(this.pace.batchMilliseconds / 4));
    this.knownEnd = state + (expansion?.count ?? 0);
    if (!expansion) return;
    [this.successors, this.place, this.dictionary] = [expansion.successors, 0, scout?.dictionary];
    if (scout) this.statesByWorkers += expansion.count;
  }

  /** Works ahead, or sleeps, until the oldest batch is done or has been waited for long enough. */
  private oldestDone(state: number): Assignment {
    const { assignments, bell, pace } = this;
    const oldest = assignments[0]!;
    let patience = pace.patienceMilliseconds + (BATCHES_IN_HAND * oldest.batch.count) / this.statesPerMillisecond;
    const isAwaited = (): boolean => !oldest.expansion && oldest.scout?.stage === 'ready' && patience > 0;
    while (isAwaited()) {
      const began = performance.now();
      const own = this.assign(state);
      if (own) this.complete(own, (this.ownScout ??= new Scout(this.system, this.invariants())).expand(own.batch));
      else {
        Atomics.wait(bell, 0, 0, patience);
        patience -= performance.now() - began;
      }
      this.sparable += performance.now() - began;
      this.exchange(state);
    }
    assignments.shift();
    // A reply that comes after this is not used.
    return { ...oldest };
  }

  /** Takes in the workers' replies, and gives them more to do. */
  private exchange(state: number): void {
    if (Atomics.exchange(this.bell, 0, 0) > 0) for (const scout of this.scouts) scout.receive();
    for (let inHand = 0; inHand < BATCHES_IN_HAND; inHand++) {
      for (const scout of this.scouts) {
        if (scout.stage !== 'ready' || scout.awaited.length > inHand) continue;
        const assignment = this.assign(state, scout);
        if (!assignment) return;
        scout.send(assignment.batch, this.row.length, (expansion) => this.complete(assignment, expansion));
      }
    }
  }

  /** The next batch of the queue, if there is one that is worth the trouble. All its states lie at one depth. */
  private assign(state: number, scout?: RemoteScout): Assignment | undefined {
    const { table, levelEnd, depth } = this.search;
    const { firstUnassigned: first, row } = this;
    const threads = this.scouts.length + 1;
    const share = Math.ceil((table.count - state) / (BATCHES_IN_HAND * threads));
    const wanted = Math.min(this.statesIn(this.pace.batchMilliseconds), share, table.count - first);
    const isTooSmall = wanted === 0 || wanted < this.pace.shortestBatch * this.statesPerMillisecond;
    if (isTooSmall || this.assignments.length >= BATCHES_AHEAD * threads) return undefined;

    const count = first < levelEnd ? Math.min(wanted, levelEnd - first) : wanted;
    const { rows, room } = this.spareBatches.pop() ?? {
      rows: shared(Math.max(MOST_WORDS_OF_ROWS, row.length)),
      room: shared(MOST_WORDS_OF_ROWS),
    };
    for (let at = 0; at < count; at++) {
      table.state(first + at, row);
      for (let word = 0; word < row.length; word++) rows[at * row.length + word] = row[word]!;
    }
    this.firstUnassigned += count;
    const assignment = { first, scout, batch: { count, depth: depth + Number(first >= levelEnd), rows, room } };
    this.assignments.push(assignment);
    return assignment;
  }

  private complete(assignment: Assignment, expansion: Expansion): void {
    assignment.expansion = expansion;
    this.measure(expansion.count, expansion.milliseconds);
  }

  private measure(states: number, milliseconds: number): void {
    if (states > 0 && milliseconds > 0)
      this.statesPerMillisecond += (states / milliseconds - this.statesPerMillisecond) / 4;
  }

  private statesIn(milliseconds: number): number {
    const most = Math.floor(MOST_WORDS_OF_ROWS / this.row.length);
    return Math.max(1, Math.min(most, Math.floor(milliseconds * this.statesPerMillisecond)));
  }

  /** Doubles the threads, for as long as there is work that the main thread could be spared. */
  private review(state: number): void {
    const { scouts, pace, search } = this;
    const now = performance.now();
    const threads = scouts.length + 1;
    const [elapsed, worked] = [now - this.lastReview, processorTime() - this.workedByReview];
    this.workedByReview += worked;
    const isWorthIt =
      (threads === 1 ||
        (this.sparable >= SHARE_WORTH_A_WORKER * elapsed && worked >= BUSY_SHARE * threads * elapsed)) &&
      search.table.count - state >= 2 * BATCHES_IN_HAND * threads * pace.shortestBatch * this.statesPerMillisecond &&
      scouts.every(({ stage }) => stage === 'ready');
    [this.sparable, this.lastReview, this.nextReview] = [0, now, now + MILLISECONDS_BETWEEN_REVIEWS];
    if (pace.isEager) this.hireAll();
    else if (isWorthIt) this.hire(Math.min(this.options.threads(), 2 * threads) - threads);
  }

  private hireAll(): void {
    const { bell } = this;
    this.hire(this.options.threads() - 1 - this.scouts.length);
    while (this.scouts.some(({ stage }) => stage === 'starting')) {
      if (Atomics.wait(bell, 0, 0, this.pace.patienceMilliseconds) === 'timed-out') return;
      Atomics.store(bell, 0, 0);
      for (const scout of this.scouts) scout.receive();
    }
  }

  private hire(count: number): void {
    const { system, bell } = this;
    const { program, runtime } = system;
    const { memory } = this.search;
    const { ceiling } = this.options;
    if (count <= 0 || this.isShortOfMemory) return;
    // A worker may come to hold a copy of every value.
    const affordable = (ceiling - process.memoryUsage.rss()) / 2 / (BYTES_OF_WORKER + 8 * runtime.store.weight);
    for (let hired = 1; hired <= Math.min(count, affordable); hired++) {
      try {
        this.scouts.push(
          new RemoteScout(runtime.store, memory, { program, invariants: this.invariants(), ceiling, bell }),
        );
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
    this.search.memory.makeRoom = undefined;
    for (const scout of this.scouts) scout.stop();
    // A thread frees its memory as it ends, and tells of that only through the event loop.
    Atomics.wait(shared(1), 0, 0, MILLISECONDS_TO_STOP);
  }

  private invariants(): number[] {
    return this.search.invariants.map((each) => this.system.conditions.invariants.indexOf(each));
  }
}

/** That of all the threads, in milliseconds. */
function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
