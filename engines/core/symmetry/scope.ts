/** What the local names of a term stand for, while a program is read with every call entered. */
import type { Term, TermOf } from '../ir/program.js';

/** A term, with the meanings of its names. */
export interface Closure<Value> {
  term: Term;
  scope: Scope<Value>;
  /** Of a local definition, once it has been worked out. */
  value?: Value;
}

export type Meaning<Value> = Closure<Value> | { value: Value; term?: undefined };

export class Scope<Value> {
  constructor(
    private readonly own = new Map<number, Meaning<Value>>(),
    private readonly outer?: Pick<Scope<Value>, 'get'>,
  ) {}

  get(symbol: number): Meaning<Value> | undefined {
    return this.own.get(symbol) ?? this.outer?.get(symbol);
  }

  binding(symbols: number[], meanings: Meaning<Value>[]): Scope<Value> {
    return new Scope(new Map(symbols.map((symbol, at) => [symbol, meanings[at]!])), this);
  }

  defining({ definitions }: TermOf<'let'>): Scope<Value> {
    const scope = new Scope<Value>(new Map(), this);
    for (const { symbol, body } of definitions) scope.own.set(symbol, { term: body, scope });
    return scope;
  }
}
