/** What every front end needs to write a specification: its tables, and short ways to say common expressions. */
import type { SourceLocation } from '../../evidence.js';
import type { Primitive } from './primitives.js';
import type { Expression, Literal, Span, Specification, SymbolEntry } from './specification.js';

/** A stretch of a text that the author wrote. */
export interface Excerpt {
  source: string;
  start: number;
  end: number;
}

export class SpecificationTables {
  readonly symbols: SymbolEntry[] = [];
  readonly locations: Specification['locations'] = [];
  private readonly spans: (Span | null)[] = [];
  private readonly sources = new Map<string, number>();

  /** What a specification says of its sites. */
  get sites(): Pick<Specification, 'locations' | 'spans' | 'sources'> {
    return { locations: this.locations, spans: this.spans, sources: [...this.sources.keys()] };
  }

  symbol(entry: SymbolEntry): number {
    return this.symbols.push(entry) - 1;
  }

  /** Writes expressions that stand at this place in the source. */
  at(location: SourceLocation | undefined, excerpt?: Excerpt): Builder {
    if (excerpt && !this.sources.has(excerpt.source)) this.sources.set(excerpt.source, this.sources.size);
    this.spans.push(excerpt ? [this.sources.get(excerpt.source)!, excerpt.start, excerpt.end] : null);
    return new Builder(this.locations.push(location ?? null) - 1);
  }
}

export class Builder {
  constructor(readonly site: number) {}

  literal(value: Literal): Expression {
    return { kind: 'literal', value, site: this.site };
  }

  integer(value: bigint | number): Expression {
    return this.literal({ integer: String(value) });
  }

  name(symbol: number, ...args: Expression[]): Expression {
    return { kind: 'name', symbol, args, site: this.site };
  }

  let(symbol: number, body: Expression): Expression {
    return { kind: 'let', symbols: [symbol], body, site: this.site };
  }

  primitive(name: Primitive, ...args: Expression[]): Expression {
    return { kind: 'primitive', name, args, site: this.site };
  }

  not(operand: Expression): Expression {
    return this.primitive('not', operand);
  }

  and(...parts: Expression[]): Expression {
    return { kind: 'and', parts, site: this.site };
  }

  or(...parts: Expression[]): Expression {
    return { kind: 'or', parts, thorough: false, site: this.site };
  }

  implies(premise: Expression, conclusion: Expression): Expression {
    return { kind: 'implies', premise, conclusion, site: this.site };
  }

  if(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
    return { kind: 'if', condition, whenTrue, whenFalse, site: this.site };
  }

  around(kind: 'prime' | 'changes' | 'always' | 'eventually', body: Expression): Expression {
    return { kind, body, site: this.site };
  }

  enabled(action: Expression): Expression {
    return { kind: 'enabled', action, site: this.site };
  }

  /** A step of the action that changes the subscript. */
  mustChange(action: Expression, subscript: Expression): Expression {
    return this.and(action, this.around('changes', subscript));
  }

  /** A step of the action, or one that leaves the subscript as it is. */
  orStutter(action: Expression, subscript: Expression): Expression {
    return this.or(this.not(this.around('changes', subscript)), action);
  }

  fair(strong: boolean, action: Expression, subscript: Expression): Expression {
    return { kind: 'fair', strong, action: this.mustChange(action, subscript), site: this.site };
  }

  leadsTo(premise: Expression, goal: Expression): Expression {
    return this.around('always', this.implies(premise, this.around('eventually', goal)));
  }
}
