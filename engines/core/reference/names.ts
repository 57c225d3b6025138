/** The local names that the interpreter has in scope. */

/** A chain from the innermost name outwards, so that binding one more copies nothing. */
export class Names<Meaning> {
  constructor(
    private readonly outer?: Names<Meaning>,
    private readonly symbol = -1,
    private readonly meaning?: Meaning,
  ) {}

  with(symbol: number, meaning: Meaning): Names<Meaning> {
    return new Names(this, symbol, meaning);
  }

  get(symbol: number): Meaning | undefined {
    return symbol === this.symbol ? this.meaning : this.outer?.get(symbol);
  }

  /** The outermost first. */
  keys(): number[] {
    return this.outer ? [...this.outer.keys(), this.symbol] : [];
  }
}
