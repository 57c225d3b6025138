/** Writes the step of a fold as one formula, with every name and call replaced by what it stands for. */
import { partsOf, type Term, type TermOf } from '../ir/program.js';
import { OPERATOR_AT, Reader, type Operation } from './reader.js';
import { Scope, type Closure, type Meaning } from './scope.js';

/** Equal formulas are one object. */
export interface Formula {
  id: number;
  op: string;
  args: Formula[];
  /** Whether it depends on what the fold has gathered so far, and on the member that the fold has come to. */
  usesTotal: boolean;
  usesItem: boolean;
}

export class Formulas extends Reader<Formula> {
  private readonly known = new Map<string, Formula>();
  private readonly outside = new Map<Meaning<unknown>, Meaning<Formula>>();
  readonly total = this.unknown({ usesTotal: true });
  readonly item = this.unknown({ usesItem: true });

  ofStep(step: Closure<unknown>): Formula {
    return this.applied(this.adopted(step), [{ value: this.total }, { value: this.item }]);
  }

  of(op: string, ...args: Formula[]): Formula {
    const [whole, name] = args;
    // A field is read from the record that last set it.
    if (op === 'field' && whole?.op === 'withField')
      return whole.args[1] === name ? whole.args[2]! : this.of(op, whole.args[0]!, name!);
    const key = `${args.map(({ id }) => id).join()} ${op}`;
    if (!this.known.has(key)) {
      const [usesTotal, usesItem] = [args.some((arg) => arg.usesTotal), args.some((arg) => arg.usesItem)];
      this.known.set(key, { id: this.known.size, op, args, usesTotal, usesItem });
    }
    return this.known.get(key)!;
  }

  integer(value: number): Formula {
    return this.of(JSON.stringify({ integer: String(value) }));
  }

  protected operation(term: Operation, scope: Scope<Formula>): Formula {
    const formulaOf = (part: Term): Formula => this.valueOf(part, scope);
    if (term.kind === 'literal') return this.of(JSON.stringify(term.value));
    if (term.kind === 'variable') return this.of(`variable ${term.index} ${term.primed}`);
    if (term.kind === 'primitive') return this.primitive(term, scope);
    if (term.kind !== 'binder' && term.kind !== 'repeat') return this.of(term.kind, ...partsOf(term).map(formulaOf));
    const [range, body] = partsOf(term) as [Term, Term];
    const inner = scope.binding([term.symbol], [{ value: this.unknown({ usesItem: true }) }]);
    return this.of('binder', formulaOf(range), this.valueOf(body, inner));
  }

  private primitive({ name, args }: TermOf<'primitive'>, scope: Scope<Formula>): Formula {
    const place = OPERATOR_AT[name];
    const operands = args.slice(0, place).map((arg) => this.valueOf(arg, scope));
    if (place === undefined) return this.of(name, ...operands);
    const [first, second] = operands as [Formula, Formula];
    const apply = (...values: Formula[]): Formula =>
      this.applied(
        { term: args[place]!, scope },
        values.map((value) => ({ value })),
      );
    if (name === 'replaceBy') return this.of('replace', first, second, apply(this.of('get', first, second)));
    const item = this.unknown({ usesItem: true });
    if (name === 'select') return this.of(name, first, apply(item));
    const total = this.unknown({ usesTotal: second.usesTotal, usesItem: true });
    return this.of('fold', first, second, total, name === 'foldRight' ? apply(item, total) : apply(total, item));
  }

  private unknown(uses: Partial<Formula>): Formula {
    return Object.assign(this.of(`unknown ${this.known.size}`), uses);
  }

  /** Of the names around the fold, an operator must be looked into. A value is the same in every round. */
  private adopted({ term, scope }: Closure<unknown>): Closure<Formula> {
    const get = (symbol: number): Meaning<Formula> | undefined => {
      const meaning = scope.get(symbol);
      if (meaning && !this.outside.has(meaning))
        this.outside.set(meaning, meaning.term ? this.adopted(meaning) : { value: this.unknown({}) });
      return meaning && this.outside.get(meaning);
    };
    return { term, scope: new Scope(new Map(), { get }) };
  }
}
