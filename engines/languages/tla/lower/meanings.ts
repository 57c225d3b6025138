/** What a name can mean while a module is being lowered. */
import type { Builder } from '../../../core/ir/builder.js';
import type { Expression } from '../../../core/ir/specification.js';
import { Refusal, type SourceLocation } from '../../../evidence.js';
import type { Module } from '../model.js';
import { fieldOf, nameOf, type Node } from '../syntax.js';

/** A value or an operator. */
export interface Operator {
  kind: 'operator';
  /** For each parameter, how many arguments it takes itself. */
  arities: number[];
  apply: (write: Builder, args: Expression[]) => Expression;
  /** For one that a configuration can replace. */
  symbol?: number;
  /** For a function that is applied without being built: the symbol of the operator that gives its values. */
  valueAt?: number;
  /** Where it is defined, which tells one definition that is imported twice from two that clash. */
  origin?: { node: Node; scope: Scope };
  /** A RECURSIVE declaration, until its definition comes. */
  isAwaited?: boolean;
  /** A constant, a variable or a bound name. */
  isDeclared?: boolean;
}

/** `Name(params) == INSTANCE ...` */
export interface NamedInstance {
  kind: 'instance';
  arities: number[];
  params: number[];
  members: ReadonlyMap<string, Meaning>;
  /** The symbols that its parameters are in scope of. Empty if it has none. */
  inner: number[];
  origin: { node: Node };
}

export interface NestedModule {
  kind: 'module';
  origin: { node: Node; scope: Scope };
}

export type Meaning = Operator | NamedInstance | NestedModule;

export function symbolic(symbol: number, arities: number[] = []): Operator {
  return { kind: 'operator', arities, symbol, apply: (write, args) => write.name(symbol, ...args) };
}

/** The file that is being read. A module of rsm's own has no places to point to. */
export interface Source {
  module: Module;
  locate: (offset: number) => SourceLocation | undefined;
}

/** Of the INSTANCE through which a module is being read. */
export interface InstanceFacts {
  /** What comes before the name of an action, such as `Inner!`. */
  prefix: string;
  /** The symbols that stand for its variables. */
  variables: number[];
}

export const NO_INSTANCE: InstanceFacts = { prefix: '', variables: [] };

export class Scope {
  readonly names = new Map<string, Meaning>();

  constructor(
    readonly source: Source,
    /** Collects the definitions made here, for a `let`. Undefined where they are global. */
    readonly symbols: number[] | undefined,
    readonly instance: InstanceFacts,
    private readonly parent?: Scope,
  ) {}

  child(symbols = this.symbols): Scope {
    return new Scope(this.source, symbols, this.instance, this);
  }

  /** The scope as it is now, without what is defined later. */
  copy(): Scope {
    const copy = new Scope(this.source, this.symbols, this.instance, this.parent);
    for (const [name, meaning] of this.names) copy.names.set(name, meaning);
    return copy;
  }

  /** For lowering a part of an earlier definition again, whose bound names later definitions may have taken. */
  without({ start }: Node): Scope {
    const copy = this.copy();
    for (const [name, meaning] of this.names) {
      const { origin } = meaning as Operator;
      if (origin?.scope === this && origin.node.start > start) copy.names.delete(name);
    }
    return copy;
  }

  get(name: string): Meaning | undefined {
    return this.names.get(name) ?? this.parent?.get(name);
  }

  visible(): string[] {
    return [...this.names.keys(), ...(this.parent?.visible() ?? [])];
  }

  /** TLA+ lets no name hide another. */
  declare(name: string, meaning: Meaning, node: Node): void {
    if (this.get(name)) throw this.fault(node, `${node.text} is already defined`);
    this.names.set(name, meaning);
  }

  fault({ start }: Node, message: string, advice?: string): Refusal {
    return new Refusal('parse-error', message, { location: this.source.locate(start), advice });
  }
}

/** Of `N`, `Op(_, _)` or `_ + _`. */
export function declared(node: Node): { name: string; arities: number[] } {
  const arities = node.children.filter(({ type }) => type === 'placeholder').map(() => 0);
  return { name: nameOf(fieldOf(node, 'name') ?? node), arities };
}
