/**
 * Remembers the steps of a costly action by its inputs: its arguments, and the variables that it reads. A variable that
 * it only leaves unchanged is none of them, so the same inputs come again in many states.
 */
import { freeNamesIn } from '../ir/free-names.js';
import type { Term } from '../ir/program.js';
import { IntList, type Memory } from '../memory.js';
import type { Cached, Emitter, Footprint, Scope } from './emitter.js';
import { Memo, putting } from './memo.js';
import type { Action, Continuation, Runtime } from './runtime.js';

/** No more steps of an action are kept once they take this many words. */
const MOST_WORDS = 2 ** 21;
/** Noting steps costs more than noting a value, so it gives up sooner than other memos. */
const TRIAL = 3000;

/** The code that takes an action through a cache of its own. `action` is the code of its function. */
export function throughCache(emitter: Emitter, term: Term, scope: Scope, action: string, onStep: string): string {
  const { script, runtime, memory } = emitter;
  const footprint = emitter.cached!.actions.get(term)!;
  const inputs = [
    ...[...freeNamesIn(term)].map((symbol) => scope.get(symbol)!()),
    ...footprint.read.map((index) => `${script.constant(runtime.now)}[${index}]`),
  ];
  const memo = new Memo(inputs.length, runtime.store, memory, TRIAL);
  const cache = script.constant(new StepCache(memo, footprint, emitter.cached!, runtime, memory));
  return `${putting(script.constant(memo), inputs)} ? ${cache}.take(${action}, ${onStep}) : ${action}(${onStep})`;
}

class StepCache {
  /** For each result of the memo, which is a place here: the number of steps, and the codes that each has written. */
  private readonly steps: IntList;

  constructor(
    private readonly memo: Memo,
    private readonly footprint: Footprint,
    private readonly cached: Cached,
    private readonly runtime: Runtime,
    memory: Memory,
  ) {
    this.steps = new IntList(memory);
  }

  /** For the inputs that have been put into the memo. */
  take(action: Action, onStep: Continuation): boolean {
    const start = this.memo.get() as number | false | undefined;
    if (start === undefined) return this.steps.length < MOST_WORDS ? this.record(action, onStep) : action(onStep);
    return start !== false && this.replay(start);
  }

  /** It writes codes, and so touches no value. */
  private replay(start: number): boolean {
    const { steps, runtime } = this;
    const { carried, written } = this.footprint;
    const { row, visit } = this.cached;
    for (let left = steps.at(start), place = start + 1; left > 0; left--) {
      for (const index of carried) row[index] = runtime.codeNow(index);
      for (const index of written) row[index] = steps.at(place++);
      runtime.countStep();
      if (visit()) return true;
    }
    return false;
  }

  /** An enumeration that is stopped, fails or leaves out a pick is not remembered. */
  private record(action: Action, onStep: Continuation): boolean {
    const { steps, runtime } = this;
    const start = steps.length;
    steps.push(0);
    const isStopped = action(() => {
      if (onStep()) return true;
      for (const index of this.footprint.written) steps.push(runtime.store.codeOf(runtime.next[index]!));
      steps.exchange(start, steps.at(start) + 1);
      return false;
    });
    const isDisabled = steps.at(start) === 0;
    if (isDisabled) steps.length = start;
    if (!isStopped && !runtime.skipped) this.memo.set(!isDisabled && start);
    return isStopped;
  }
}
