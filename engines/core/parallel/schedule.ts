/**
 * Deals numbered states out in batches, and hands the outcomes back in the states' order. While the main thread waits
 * for one, it runs later batches itself.
 *
 * Nothing depends on a worker. A batch that is late, or whose worker is gone, is left to the caller.
 */
import { IntList } from '../memory.js';
import type { Crew } from './crew.js';
import type { RemoteScout } from './remote-scout.js';
import type { Batch, Outcome, Task } from './scout.js';
import { shared } from './shared-memory.js';

/** A worker has so many batches in hand, so that it is not idle while the main thread is busy. */
const BATCHES_IN_HAND = 4;
/** By thread, the batches that may be begun before the oldest is handed back. */
const BATCHES_AHEAD = 16;
/** A batch is closed once its input has this many words. */
const MOST_WORDS = 2 ** 16;

export interface Work {
  /** How many states there are so far. */
  count(): number;
  /** The task for a batch that begins with this state, and the first state that it does not suit. */
  taskAt(first: number): { task: Task; end: number };
  write(state: number, input: IntList): void;
}

interface Assignment {
  batch: Batch;
  /** Absent for the main thread's own. */
  worker?: RemoteScout;
  outcome?: Outcome;
}

export class Schedule {
  /** Where `has` is true, the state's output starts at `place`. The caller moves that on as it reads. */
  output: Int32Array = new Int32Array();
  place = 0;

  /** In the states' order. */
  private readonly assignments: Assignment[] = [];
  private readonly spare: Pick<Batch, 'input' | 'room'>[] = [];
  private firstUnassigned = 0;
  private statesPerMillisecond = 1;

  /** The caller goes through a stretch at a time: a batch, or states that nobody was given. */
  private stretch: { first: number; began: number; assignment?: Assignment } | undefined;
  private stretchEnd: number;
  private outputEnd = 0;

  constructor(
    private readonly crew: Crew,
    private readonly work: Work,
  ) {
    this.stretchEnd = crew.pace.statesAlone;
  }

  /** Whether `output` has this state's. It is asked of each state in turn. */
  has(state: number): boolean {
    if (state >= this.stretchEnd) {
      this.endStretch(state);
      this.beginStretch(state);
    }
    return state < this.outputEnd;
  }

  private endStretch(state: number): void {
    if (!this.stretch) return;
    const { first, began, assignment } = this.stretch;
    if (assignment?.outcome) {
      this.spare.push({ input: whole(assignment.batch.input), room: whole(assignment.outcome.output) });
    } else if (!assignment) {
      this.measure(state - first, performance.now() - began);
      this.crew.sparable += performance.now() - began;
    }
  }

  private beginStretch(state: number): void {
    const { crew } = this;
    const { batchMilliseconds, shortestBatch } = crew.pace;
    const backlog = (this.work.count() - state) / this.statesPerMillisecond;
    crew.review(backlog / (2 * BATCHES_IN_HAND * shortestBatch));
    this.firstUnassigned = Math.max(this.firstUnassigned, state);
    this.deal(state);
    const assignment = this.assignments.length > 0 ? this.oldest(state) : undefined;
    this.stretch = { first: state, began: performance.now(), assignment };
    this.stretchEnd = state + (assignment?.batch.states ?? this.statesIn(batchMilliseconds / 4));
    this.outputEnd = state + (assignment?.outcome?.states ?? 0);
    if (!assignment?.outcome) return;
    [this.output, this.place] = [assignment.outcome.output, 0];
    if (assignment.worker) crew.statesByWorkers += assignment.outcome.states;
  }

  /** Works ahead, or sleeps, until the oldest batch is done or has been waited for long enough. */
  private oldest(state: number): Assignment {
    const { assignments, crew } = this;
    const oldest = assignments[0]!;
    let patience = crew.pace.patienceMilliseconds + (BATCHES_IN_HAND * oldest.batch.states) / this.statesPerMillisecond;
    while (!oldest.outcome && oldest.worker?.stage === 'ready' && patience > 0) {
      const began = performance.now();
      const own = this.assign(state);
      if (own) this.complete(own, crew.ownScout.run(own.batch));
      else {
        crew.sleep(patience);
        patience -= performance.now() - began;
      }
      crew.sparable += performance.now() - began;
      this.deal(state);
    }
    assignments.shift();
    // It is a copy, so that a reply that comes after this is not used.
    return { ...oldest };
  }

  /** Takes in the workers' replies, and gives them more to do. */
  private deal(state: number): void {
    this.crew.receive();
    for (let inHand = 0; inHand < BATCHES_IN_HAND; inHand++) {
      for (const worker of this.crew.workers) {
        if (worker.stage !== 'ready' || worker.batchesInHand > inHand) continue;
        const assignment = this.assign(state, worker);
        if (!assignment) return;
        worker.send(assignment.batch, (outcome) => this.complete(assignment, outcome));
      }
    }
  }

  /** The next batch, if there is one that is worth the trouble. */
  private assign(state: number, worker?: RemoteScout): Assignment | undefined {
    const { firstUnassigned: first, work, assignments } = this;
    const { workers, pace } = this.crew;
    const [count, threads] = [work.count(), workers.length + 1];
    const share = Math.ceil((count - state) / (BATCHES_IN_HAND * threads));
    const wanted = Math.min(this.statesIn(pace.batchMilliseconds), share, count - first);
    const isTooSmall = wanted === 0 || wanted < pace.shortestBatch * this.statesPerMillisecond;
    if (isTooSmall || assignments.length >= BATCHES_AHEAD * threads) return undefined;

    const { task, end } = work.taskAt(first);
    const spare = this.spare.pop();
    const input = new IntList(shared, spare?.input);
    let next = first;
    while (next < Math.min(first + wanted, end) && input.length < MOST_WORDS) work.write(next++, input);
    this.firstUnassigned = next;
    const room = spare?.room ?? shared.allocate(MOST_WORDS);
    assignments.push({ worker, batch: { task, states: next - first, input: input.items, room } });
    return assignments.at(-1);
  }

  private complete(assignment: Assignment, outcome: Outcome): void {
    assignment.outcome = outcome;
    this.measure(outcome.states, outcome.milliseconds);
  }

  private measure(states: number, milliseconds: number): void {
    if (states > 0 && milliseconds > 0)
      this.statesPerMillisecond += (states / milliseconds - this.statesPerMillisecond) / 4;
  }

  private statesIn(milliseconds: number): number {
    return Math.max(1, Math.floor(milliseconds * this.statesPerMillisecond));
  }
}

function whole({ buffer }: Int32Array): Int32Array {
  return new Int32Array(buffer);
}
