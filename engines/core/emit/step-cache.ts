/**
 * Remembers the steps of a costly action by its inputs: its arguments, and the variables that it reads. A variable that
 * it only leaves unchanged is none of them, so the same inputs come again in many states.
 */
import { freeNamesIn } from '../ir/free-names.js';
import type { Term } from '../ir/program.js';
import { IntList, type Memory } from '../memory.js';
import type { Emitter, Scope } from './emitter.js';
import type { Footprint } from './footprint.js';
import { Memo, slotIn } from './memo.js';
import type { Action, Continuation, Runtime } from './runtime.js';

/** No more steps of an action are kept once they take this many words. */
const MOST_WORDS = 2 ** 21;
/** It is given up once it has missed this often, if that is more than such a share of its uses. */
const TRIAL = 3000;
const MOST_MISSED = 0.7;

/** The code that takes an action through a cache of its own. `action` is the code of its function. */
export function throughCache(emitter: Emitter, term: Term, scope: Scope, action: string, onStep: string): string {
  const { script, runtime, memory } = emitter;
  const footprint = emitter.cached!.get(term)!;
  const inputs = [
    ...[...freeNamesIn(term)].map((symbol) => scope.get(symbol)!()),
    ...footprint.read.map((index) => `${script.constant(runtime.now)}[${index}]`),
  ];
  const memo = new Memo(inputs.length, runtime.store, memory);
  const cache = script.constant(new StepCache(memo, footprint, runtime, memory));
  const slot = script.computed(slotIn(script.constant(memo), inputs));
  return `${slot} < 0 ? ${action}(${onStep}) : ${cache}.take(${slot}, ${action}, ${onStep})`;
}

class StepCache {
  /** For each result of the memo, which is a place here: the number of steps, and the codes that each has written. */
  private readonly steps: IntList;
  private asked = 0;
  private missed = 0;

  constructor(
    private readonly memo: Memo,
    private readonly footprint: Footprint,
    private readonly runtime: Runtime,
    memory: Memory,
  ) {
    this.steps = new IntList(memory);
  }

  take(slot: number, action: Action, onStep: Continuation): boolean {
    const start = this.memo.results[slot] as number | undefined;
    this.asked++;
    if (start !== undefined) return this.replay(start, onStep);
    // Noting steps costs more than noting a value, so this gives up sooner than its memo would.
    if (++this.missed > TRIAL && this.missed > MOST_MISSED * this.asked) this.memo.giveUp();
    if (!this.memo.isOn) return action(onStep);
    return this.steps.length < MOST_WORDS ? this.record(slot, action, onStep) : action(onStep);
  }

  private replay(start: number, onStep: Continuation): boolean {
    const { steps } = this;
    let left = steps.at(start);
    if (left === 0) return false;
    const { now, next, store } = this.runtime;
    const { carried, written } = this.footprint;
    for (const index of carried) next[index] = now[index];
    for (let place = start + 1; left > 0; left--) {
      for (const index of written) next[index] = store.decode(steps.at(place++));
      if (onStep()) return true;
    }
    for (let index = 0; index < now.length; index++) next[index] = undefined;
    return false;
  }

  /** An enumeration that is stopped, fails or leaves out a pick is not remembered. */
  private record(slot: number, action: Action, onStep: Continuation): boolean {
    const { steps, runtime } = this;
    const start = steps.length;
    steps.push(0);
    const isStopped = action(() => {
      if (onStep()) return true;
      for (const index of this.footprint.written) steps.push(runtime.store.codeOf(runtime.next[index]!));
      steps.exchange(start, steps.at(start) + 1);
      return false;
    });
    if (!isStopped && !runtime.skipped) this.memo.results[slot] = start;
    return isStopped;
  }
}
