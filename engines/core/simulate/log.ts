/** The states and choices of the run at hand. It is written at every step and seldom read, so it reuses flat arrays. */
import type { Chooser } from '../emit/chooser.js';
import type { Choice, Term } from '../ir/program.js';
import type { State } from '../system.js';
import type { ValueStore } from '../values/store.js';
import type { Value } from '../values/value.js';

export interface Step {
  state: State;
  choices: Choice<Value>[];
}

export class Log {
  length = 0;
  private readonly values: Value[] = [];
  /** Each step's choices, from its last to its first, and where they end. */
  private readonly terms: Term[] = [];
  private readonly taken: Value[] = [];
  private readonly ends = [0];

  constructor(
    private readonly store: ValueStore,
    private readonly width: number,
  ) {}

  add(state: State, { latest }: Chooser): void {
    const { values, terms, taken, ends, store, width, length } = this;
    for (let at = 0; at < width; at++) values[length * width + at] = store.decode(state[at]!);
    let end = ends[length]!;
    for (let open = latest; open; open = open.outer, end++) {
      terms[end] = open.term;
      taken[end] = open.value!;
    }
    ends[++this.length] = end;
  }

  /** The first so many steps. Their values get codes of their own. */
  steps(most = Infinity): Step[] {
    const { values, terms, taken, ends, store, width } = this;
    return Array.from({ length: Math.min(this.length, most) }, (_, step) => {
      const state = Int32Array.from(values.slice(step * width, (step + 1) * width), (value) => store.codeOf(value));
      const start = ends[step]!;
      const choices = terms.slice(start, ends[step + 1]).map((term, at) => ({ term, taken: taken[start + at]! }));
      return { state, choices: choices.reverse() };
    });
  }
}
