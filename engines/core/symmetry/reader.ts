/** Reads a program that has no recursion, entering every call, and gives each term a value of some abstract kind. */
import { Unsupported } from '../ir/failure.js';
import type { Primitive } from '../ir/primitives.js';
import type { Program, Term, TermOf } from '../ir/program.js';
import { Scope, type Closure, type Meaning } from './scope.js';

const MOST_TERMS = 3_000_000;

/** The forms that only name, pass on or call others. */
type Plumbing = 'local' | 'call' | 'apply' | 'let' | 'action' | 'lambda';

/** By primitive, the place of the operand that is an operator. */
export const OPERATOR_AT: Partial<Record<Primitive, number>> = {
  select: 1,
  replaceBy: 2,
  foldLeft: 2,
  foldRight: 2,
  foldSet: 2,
};

export type Operation = Exclude<Term, { kind: Plumbing }>;

export abstract class Reader<Value> {
  private termsRead = 0;

  constructor(protected readonly program: Program) {}

  valueOf(term: Term, scope: Scope<Value>): Value {
    if (++this.termsRead > MOST_TERMS) throw new Unsupported('the symmetry of a spec with this many calls', term.site);
    switch (term.kind) {
      case 'local':
        return this.forced(scope.get(term.symbol)!);
      case 'call':
        return this.called(term, scope);
      case 'apply':
        return this.applied({ term: term.operator, scope }, this.argumentsOf(term.args, scope));
      case 'let':
        return this.valueOf(term.body, scope.defining(term));
      case 'action':
        return this.valueOf(term.body, scope);
      case 'lambda':
        throw new Unsupported('the symmetry of an operator that is used as a value', term.site);
      default:
        return this.operation(term, scope);
    }
  }

  protected abstract operation(term: Operation, scope: Scope<Value>): Value;

  protected forced(meaning: Meaning<Value>): Value {
    return meaning.term ? (meaning.value ??= this.valueOf(meaning.term, meaning.scope)) : meaning.value;
  }

  protected argumentsOf(args: Term[], scope: Scope<Value>): Meaning<Value>[] {
    return args.map((term) => ({ term, scope }));
  }

  protected called({ definition, args }: TermOf<'call'>, scope: Scope<Value>): Value {
    const { params, body } = this.program.definitions[definition]!;
    return this.valueOf(body, new Scope<Value>().binding(params, this.argumentsOf(args, scope)));
  }

  protected applied({ term, scope }: Closure<Value>, args: Meaning<Value>[]): Value {
    if (term.kind === 'lambda') return this.valueOf(term.body, scope.binding(term.params, args));
    if (term.kind === 'let') return this.applied({ term: term.body, scope: scope.defining(term) }, args);
    if (term.kind === 'call') {
      const { params, body } = this.program.definitions[term.definition]!;
      return this.applied(
        { term: body, scope: new Scope<Value>().binding(params, this.argumentsOf(term.args, scope)) },
        args,
      );
    }
    const meaning = term.kind === 'local' ? scope.get(term.symbol) : undefined;
    if (meaning?.term) return this.applied(meaning, args);
    throw new Unsupported('the symmetry of an operator that is chosen as the model runs', term.site);
  }
}
