/** What each name means where an expression stands, and the symbols that the program gives to names. */
import { Unsupported } from '../failure.js';
import { BRANCHES, type LocalDefinition, type Program, type Term } from '../program.js';
import type { Expression, Specification } from '../specification.js';
import { termOf } from '../traits.js';

export type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

/** Where an expression stands. */
export interface Context {
  scope: Scope;
  /** How many scopes of the program lie around it. */
  depth: number;
  primed: boolean;
  /** It is part of an initial condition that is read as if it were primed, and so assigns. */
  isInitial: boolean;
  /** How many later parts of sequences lie around it. */
  stage: number;
  /** The definitions that a prime turns into scratch variables here. */
  scratch: readonly number[];
}

export type Scope = ReadonlyMap<number, Bound | Defined>;

/** A name whose value is worked out before its scope is entered. */
export interface Bound {
  symbol: number;
  depth: number;
  /** Present for a parameter: the operator, and whether its arguments are primed already. */
  owner?: { version: Pick<Version, 'needsArgumentText'>; primed: boolean; stage: number };
  /** It holds an operator with no parameters, which gives the argument's value. */
  isLazy?: boolean;
}

/** A name that stands for an expression: a definition, or a parameter that has been given its argument's text. */
export interface Defined {
  /** The specification's symbol. */
  source: number;
  expression: Expression;
  context: Context;
  /** By their keys, each made when it is first used. */
  versions: Map<string, Version>;
  /** For a local one, the definitions of its `let`. */
  block?: Block;
  isArgument?: boolean;
}

export interface Block {
  definitions: LocalDefinition[];
  /** A value that reads the state is used in a later step of a sequence than the one it is defined in. */
  spansSteps: boolean;
}

/** A definition in normal form, whose parameters take values. */
export interface Version {
  /** Which definition it is, whether it is primed, and which of its parameters are lazy. */
  key: string;
  /** Of the program's definition if it is global, and else of its symbol. */
  number: number;
  /** Undefined while it is being made. */
  term?: Term;
  isRecursive: boolean;
  /** It primes or assigns a parameter. */
  needsArgumentText: boolean;
  /** Whether a local one is used, and so belongs in its `let`. */
  isUsed: boolean;
}

export const TOP: Context = { scope: new Map(), depth: 0, primed: false, isInitial: false, stage: 0, scratch: [] };

/** A definition's body has uses of other definitions, so the parts that deal with them lead back to this. */
export interface TermMaker {
  term(expression: Expression, context: Context): Term;
  lambda(expression: ExpressionOf<'lambda'>, context: Context, version: Version, lazy: boolean[]): Term;
}

export class Scopes {
  readonly names: Program['names'];
  private readonly globals = new Map<number, Defined>();

  constructor(private readonly specification: Specification) {
    this.names = specification.symbols.map(({ name, qualifiedName, partNames }) => ({
      name,
      qualifiedName,
      partNames,
    }));
  }

  meaningOf(symbol: number, { scope }: Pick<Context, 'scope'>): Bound | Defined {
    return scope.get(symbol) ?? this.global(symbol);
  }

  binding(
    sources: number[],
    context: Context,
    owner?: Bound['owner'],
    lazy: boolean[] = [],
  ): { symbols: number[]; inner: Context } {
    const depth = context.depth + 1;
    const symbols = sources.map((source) => this.copyOf(source));
    const bound = sources.map(
      (source, at) => [source, { symbol: symbols[at]!, depth, owner, isLazy: lazy[at] }] as const,
    );
    return { symbols, inner: { ...context, scope: new Map([...context.scope, ...bound]), depth } };
  }

  isOperator(expression: Expression, context: Pick<Context, 'scope'>): boolean {
    if (expression.kind !== 'name' || expression.args.length > 0) return expression.kind === 'lambda';
    const meaning = this.meaningOf(expression.symbol, context);
    return 'expression' in meaning && this.isOperator(meaning.expression, meaning.context);
  }

  bodyOf(source: number): Expression {
    const { name, body } = this.specification.symbols[source]!;
    if (!body) throw new Error(`${name} is used outside its scope`);
    return body;
  }

  /** Each place that binds a name gets a symbol of its own, so that substitution can capture nothing. */
  copyOf(source: number): number {
    return this.names.push(this.names[source]!) - 1;
  }

  private global(source: number): Defined {
    if (!this.globals.has(source))
      this.globals.set(source, { source, expression: this.bodyOf(source), context: TOP, versions: new Map() });
    return this.globals.get(source)!;
  }
}

export function withBlock({ definitions, spansSteps }: Block, body: Term, { depth }: Context): Term {
  // Such a value is kept from its first use, which would come at another moment on each branch.
  if (spansSteps && body.traits & BRANCHES)
    throw new Unsupported('a local value that is kept from step to step of a run with choices', body.site);
  return definitions.length > 0 ? termOf({ kind: 'let', definitions, body }, body.site, depth) : body;
}
