/** Works out the sort of every term of a program, and notes each use that could tell members apart. */
import { Unsupported } from '../ir/failure.js';
import { BEYOND_ONE_STATE, CLOSED, partsOf, READS_STATE, type Program, type Term, type TermOf } from '../ir/program.js';
import { ignoresOrder } from './folds.js';
import type { Member } from './layout.js';
import { OPERATOR_AT, Reader, type Operation } from './reader.js';
import type { Closure, Meaning, Scope } from './scope.js';
import { mapOf, SIGNATURES, type Misuse, type Use } from './signatures.js';
import { ITEMS, KEYS, Sort } from './sorts.js';

/** A term that has the same value everywhere. */
export interface Constant {
  term: Term;
  sort: Sort;
  within: Constant | undefined;
}

/** A comparison with a constant asks whether a value is below it or, if `isInclusive`, at most that. */
export interface Threshold {
  term: Term;
  isInclusive: boolean;
}

type Suspected =
  | { misuse: Misuse | 'fold' }
  | { misuse: 'order'; threshold: Threshold }
  | { misuse: 'literal' | 'case'; member: Member };

export type Suspicion = Suspected & {
  sort: Sort;
  site: number;
  /** The innermost constant that it is part of. If that has a symmetric value, how it was written does not matter. */
  within: Constant | undefined;
};

/** Within a case of a match, this stands for what the variant carries. No symbol has this number. */
const PAYLOAD = -2;

export class Inference extends Reader<Sort> {
  readonly variables: Sort[];
  readonly suspicions: Suspicion[] = [];
  /** The sort of the members at each use of a symmetric set. */
  readonly origins: Sort[] = [];
  private constant: Constant | undefined;
  /** The definitions that read the state and take no arguments. Any other is read anew at each use. */
  private readonly named = new Map<number, Sort>();

  /** `sources` has the number of each symmetric set, by the number of its definition. */
  constructor(
    program: Program,
    private readonly sources: Map<number, number>,
  ) {
    super(program);
    this.variables = [...program.variables, ...program.scratchVariables].map(() => new Sort());
  }

  override valueOf(term: Term, scope: Scope<Sort>): Sort {
    if (!isConstant(term) || term.kind === 'literal') return super.valueOf(term, scope);
    const constant = (this.constant = { term, sort: new Sort(), within: this.constant });
    constant.sort.unify(super.valueOf(term, scope));
    this.constant = constant.within;
    return constant.sort;
  }

  /** A constant such as 0 or the empty set may have another sort at each use. */
  protected override forced(meaning: Meaning<Sort>): Sort {
    return meaning.term && isConstant(meaning.term) ? this.valueOf(meaning.term, meaning.scope) : super.forced(meaning);
  }

  /** An argument that is never used may still fail, and so must treat members alike too. */
  protected override argumentsOf(args: Term[], scope: Scope<Sort>): Meaning<Sort>[] {
    const meanings = super.argumentsOf(args, scope);
    for (const each of meanings) if (each.term && !isConstant(each.term) && !isOperator(each)) this.forced(each);
    return meanings;
  }

  protected override called(term: TermOf<'call'>, scope: Scope<Sort>): Sort {
    const { definition, args } = term;
    const set = this.sources.get(definition);
    if (set !== undefined) {
      this.origins.push(Sort.ofMembers(set));
      return Sort.holding(this.origins.at(-1)!);
    }
    if (args.length > 0 || isConstant(term)) return super.called(term, scope);
    if (!this.named.has(definition)) this.named.set(definition, super.called(term, scope));
    return this.named.get(definition)!;
  }

  protected operation(term: Operation, scope: Scope<Sort>): Sort {
    const sortOf = (part: Term): Sort => this.valueOf(part, scope);
    switch (term.kind) {
      case 'literal': {
        const { value } = term;
        const isMember = typeof value === 'string' || (typeof value === 'object' && 'integer' in value);
        return isMember ? this.suspect(term, new Sort(), { misuse: 'literal', member: value }) : new Sort();
      }
      case 'variable':
        return this.variables[term.index]!;
      case 'primitive':
        return this.primitive(term, scope);
      case 'if':
        return this.conditional(term, scope);
      case 'binder':
        return this.binder(term, scope);
      case 'assign':
        this.variables[term.variable]!.unify(term.isMember ? sortOf(term.value).items : sortOf(term.value));
        return new Sort();
      case 'changes':
        sortOf(term.before).unify(sortOf(term.after));
        return new Sort();
      case 'repeat': {
        this.suspect(term, sortOf(term.count), { misuse: 'arithmetic' });
        const round = this.suspect(term, new Sort(), { misuse: 'computed' });
        return this.valueOf(term.action, scope.binding([term.symbol], [{ value: round }]));
      }
      default:
        partsOf(term).forEach(sortOf);
        return new Sort();
    }
  }

  private conditional({ condition, whenTrue, whenFalse }: TermOf<'if'>, scope: Scope<Sort>): Sort {
    const tested = caseTestedBy(condition);
    let inner = scope;
    if (tested) {
      const variant = this.valueOf(tested.variant, scope);
      this.suspect(condition, variant, { misuse: 'case', member: { label: tested.label } });
      inner = scope.binding([PAYLOAD], [{ value: variant.part(tested.label) }]);
    } else this.valueOf(condition, scope);
    return this.valueOf(whenTrue, inner).unify(this.valueOf(whenFalse, scope));
  }

  private binder(term: TermOf<'binder'>, scope: Scope<Sort>): Sort {
    const set = this.valueOf(term.set, scope);
    const body = this.valueOf(term.body, scope.binding([term.symbol], [{ value: set.items }]));
    if (term.binder === 'filter') return set;
    if (term.binder === 'image') return Sort.holding(body);
    if (term.binder === 'tabulate') return new Sort().with(KEYS, set.items).with(ITEMS, body);
    return term.binder === 'choose' ? this.suspect(term, set.items, { misuse: 'choice' }) : new Sort();
  }

  private primitive(term: TermOf<'primitive'>, scope: Scope<Sort>): Sort {
    const { name, args } = term;
    const all = args.map((arg, at) => (at === OPERATOR_AT[name] ? new Sort() : this.valueOf(arg, scope)));
    const [a, b, c] = all as [Sort, Sort, Sort];
    const use: Use = {
      nameAt: (place) => literalIn(args[place]!),
      apply: (place, ...sorts) =>
        this.applied(
          { term: args[place]!, scope },
          sorts.map((value) => ({ value })),
        ),
      suspect: (misuse, sort) => this.suspect(term, sort, { misuse }),
    };
    const payload = scope.get(PAYLOAD)?.value;
    if (name === 'variantValue' && payload) return payload;
    if (name === 'variant') {
      const label = use.nameAt(0);
      return this.suspect(term, new Sort().with(label, b), { misuse: 'literal', member: { label } });
    }
    const fixed = /^(less|atMost|greater|atLeast)$/.test(name) ? args.findIndex(isConstant) : -1;
    if (fixed >= 0) {
      const isInclusive = (name === 'atMost' || name === 'greater') === (fixed === 1);
      use.suspect('order', all[fixed]!);
      this.suspect(term, all[1 - fixed]!, { misuse: 'order', threshold: { term: args[fixed]!, isInclusive } });
      return new Sort();
    }
    if (name === 'foldSet') {
      if (!ignoresOrder(this.program, { term: args[2]!, scope })) this.suspect(term, a.items, { misuse: 'fold' });
      return b.unify(use.apply(2, b, a.items));
    }
    if (name === 'mapOfPairs') {
      // Of two pairs with one key, the order of their values says which counts.
      if (!hasDistinctKeys(args[0]!)) use.suspect('pairs', a.items.part('2'));
      return mapOf(a.items);
    }
    if (!(name in SIGNATURES)) throw new Unsupported(`the symmetry of ${name}`, term.site);
    return SIGNATURES[name as keyof typeof SIGNATURES](use, a, b, c, all);
  }

  private suspect({ site }: Term, sort: Sort, what: Suspected): Sort {
    this.suspicions.push({ sort, site, within: this.constant, ...what });
    return sort;
  }
}

function isConstant({ outermost, traits }: Term): boolean {
  return outermost === CLOSED && !(traits & (READS_STATE | BEYOND_ONE_STATE));
}

function isOperator({ term, scope }: Closure<Sort>): boolean {
  if (term.kind === 'let') return isOperator({ term: term.body, scope: scope.defining(term) });
  const meaning = term.kind === 'local' ? scope.get(term.symbol) : undefined;
  return meaning?.term ? isOperator(meaning) : term.kind === 'lambda';
}

function literalIn(term: Term): string {
  if (term.kind === 'literal' && typeof term.value === 'string') return term.value;
  if (term.kind === 'literal' && typeof term.value === 'object' && 'integer' in term.value) return term.value.integer;
  throw new Unsupported('the symmetry of a field or a label that is not written out', term.site);
}

function caseTestedBy(condition: Term): { variant: Term; label: string } | undefined {
  const [left, right] = condition.kind === 'primitive' && condition.name === 'equal' ? condition.args : [];
  if (left?.kind !== 'primitive' || left.name !== 'variantLabel') return undefined;
  return { variant: left.args[0]!, label: literalIn(right!) };
}

/** As in `S.map(x => (x, e))`. */
function hasDistinctKeys(pairs: Term): boolean {
  if (pairs.kind !== 'binder' || pairs.binder !== 'image') return false;
  let { body } = pairs;
  while (body.kind === 'let') body = body.body;
  const [key] = body.kind === 'primitive' && body.name === 'tuple' ? body.args : [];
  return key?.kind === 'local' && key.symbol === pairs.symbol;
}
