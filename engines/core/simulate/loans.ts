/**
 * Gives codes to the values of a random run. Keeping a value pays while it comes again, since what was worked out from
 * it is then looked up. Once a variable has had very many, its values only borrow a code, for as long as a run is there.
 */
import type { Coder } from '../emit/runtime.js';
import type { ValueStore } from '../values/store.js';
import { Compound, LIST, MAP, SET, type Value } from '../values/value.js';

const MOST_KEPT = 2 ** 16;

export class Loans implements Coder {
  /** By variable: how many of its values were newer than all its others, and the code of the newest. */
  private readonly counts: Int32Array;
  private readonly newest: Int32Array;
  /** By variable, the codes on loan for the state that is being made, and for the one before it. */
  private codes: number[];
  private earlierCodes: number[];

  constructor(
    private readonly store: ValueStore,
    width: number,
  ) {
    [this.counts, this.newest] = [new Int32Array(width), new Int32Array(width)];
    this.codes = Array.from({ length: width }, () => store.loanCode());
    this.earlierCodes = this.codes.map(() => store.loanCode());
  }

  codeOf(value: Value, variable: number): number {
    if (typeof value === 'number') return value;
    const { store, counts, newest } = this;
    if (counts[variable]! > MOST_KEPT) {
      const loan = this.codes[variable]!;
      if (typeof value !== 'object' || value.kind === SET) return store.lend(loan, value);
      // A store keeps each change to a function that has a code, so it is a copy that goes on.
      if (value.kind >= LIST && value.kind <= MAP)
        return store.lend(loan, value.code ? new Compound(value.kind, value.head, value.items) : value);
    }
    const code = store.codeOf(value);
    if (code > newest[variable]!) {
      newest[variable] = code;
      counts[variable]!++;
    }
    return code;
  }

  /** The state that was being made is now the one that the run is in. */
  advance(): void {
    const { codes } = this;
    this.codes = this.earlierCodes;
    this.earlierCodes = codes;
  }
}
