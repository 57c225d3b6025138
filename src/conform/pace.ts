/** Runs long work in slices, so that the process hears a signal between them, and ends it when its time is up. */
import { setImmediate } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';

/** It yields whenever its slice `isOver`, and yields a promise to wait for it. */
export type Work<Outcome> = Generator<Promise<void> | undefined, Outcome, void>;

const SLICE_MS = 100;
/** A timer fires at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** Reading the clock costs as much as a simple step. */
const ASKS_BETWEEN_LOOKS = 8;

export class TimeUp extends Error {}

export class Pace {
  /** It aborts when the time is up too. */
  readonly signal: AbortSignal;
  private readonly deadline: number;
  private readonly timeUp: AbortSignal;
  private sliceEnd = 0;
  private asks = 0;

  constructor(milliseconds: number, cancelled?: AbortSignal) {
    const limit = Math.min(Math.ceil(milliseconds), LONGEST_TIMER_MS);
    this.deadline = performance.now() + limit;
    this.timeUp = AbortSignal.timeout(limit);
    this.signal = cancelled ? AbortSignal.any([this.timeUp, cancelled]) : this.timeUp;
  }

  get isOver(): boolean {
    return ++this.asks % ASKS_BETWEEN_LOOKS === 0 && performance.now() > this.sliceEnd;
  }

  /** Throws TimeUp, also when it is cancelled. */
  async run<Outcome>(work: Work<Outcome>): Promise<Outcome> {
    const [script, context] = [new Script('slice()'), createContext({ slice: () => work.next() })];
    for (;;) {
      const timeout = Math.ceil(this.deadline - performance.now());
      if (timeout <= 0 || this.signal.aborted) throw new TimeUp();
      this.sliceEnd = performance.now() + SLICE_MS;
      let next: ReturnType<Work<Outcome>['next']>;
      try {
        // Unlike a look at the clock between steps, this also ends one evaluation that goes on for ever.
        next = script.runInContext(context, { timeout }) as typeof next;
      } catch (error) {
        throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new TimeUp() : error;
      }
      if (next.done) return next.value;
      await (next.value ?? setImmediate());
    }
  }
}
