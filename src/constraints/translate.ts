/** Translates a constraint, written for Z3's Python API, into SMT-LIB. docs/z3.md lists the subset. */
import { arithmetic, compareNumbers, isNumeric, ordered, signed } from '../python/numbers.js';
import { parseExpression } from '../python/parse.js';
import { Rejection, type Expression } from '../python/syntax.js';
import { applied, asNumbers, ofOneSort, ofSort, sharing, termOf, type Operand, type SmtTerm } from './terms.js';

type Variables = ReadonlyMap<string, SmtTerm>;

/** Up to here a power is written as a product, which Z3 decides far more often. */
const LARGEST_EXPANDED_POWER = 64n;
const BOOLEAN_OPERATORS = new Map(Object.entries({ '&': 'and', '|': 'or', '^': 'xor' }));

const connective =
  (name: string, ...neutral: boolean[]) =>
  (args: Operand[]): SmtTerm =>
    applied(
      'Bool',
      name.replace('Implies', '=>').toLowerCase(),
      [...neutral, ...args.flat()].map((each) => ofSort('Bool', each, name)),
    );

const quantifier =
  (name: string) =>
  ([bound = [], body = []]: Operand[]): SmtTerm => {
    const variables = [bound].flat().map(termOf);
    if (variables.length === 0 || !variables.every(({ smt }) => /^v\d+$/.test(smt))) {
      throw new Rejection(`${name} takes a declared variable, or a list of them`);
    }
    const binders = variables.map(({ smt, sort }) => `(${smt} ${sort})`).join(' ');
    return { sort: 'Bool', smt: `(${name.toLowerCase()} (${binders}) ${ofSort('Bool', body, name).smt})` };
  };

const fold =
  (operator: string, neutral: bigint) =>
  (args: Operand[]): Operand => {
    const operands = [neutral, ...args.flat()];
    if (operands.every(isNumeric)) return operands.reduce((a, b) => arithmetic(operator, a, b));
    const { sort, terms } = asNumbers(operands);
    return applied(sort, operator, terms);
  };

function absolute(args: Operand[]): SmtTerm {
  const { sort, terms } = asNumbers(args);
  return applied(sort, 'abs', terms);
}

function choice([condition = [], ...branches]: Operand[]): SmtTerm {
  const { sort, terms } = ofOneSort(branches);
  return applied(sort, 'ite', [ofSort('Bool', condition, 'If'), ...terms]);
}

/** By name: the number of arguments, where that is fixed, and the term. */
const FUNCTIONS = new Map(
  Object.entries<[arity: number | 'any', build: (args: Operand[]) => Operand]>({
    And: ['any', connective('And', true)],
    Or: ['any', connective('Or', false)],
    Not: [1, connective('Not')],
    Xor: [2, connective('Xor')],
    Implies: [2, connective('Implies')],
    If: [3, choice],
    Distinct: [
      'any',
      (args) => (args.flat().length > 1 ? applied('Bool', 'distinct', ofOneSort(args.flat()).terms) : true),
    ],
    Sum: ['any', fold('+', 0n)],
    sum: [1, fold('+', 0n)],
    Product: ['any', fold('*', 1n)],
    Abs: [1, absolute],
    abs: [1, ([value = []]) => (isNumeric(value) ? signed(Number(value) < 0 ? '-' : '+', value) : absolute([value]))],
    ToReal: [1, ([value = []]) => applied('Real', 'to_real', [ofSort('Int', value, 'ToReal')])],
    ToInt: [1, ([value = []]) => applied('Int', 'to_int', [ofSort('Real', value, 'ToInt')])],
    IsInt: [1, ([value = []]) => applied('Bool', 'is_int', [ofSort('Real', value, 'IsInt')])],
    ForAll: [2, quantifier('ForAll')],
    Exists: [2, quantifier('Exists')],
  }),
);

export function translateConstraint(source: string, variables: Variables): string {
  return ofSort('Bool', translate(parseExpression(source), variables), 'a constraint').smt;
}

function translate(expression: Expression, variables: Variables): Operand {
  const sub = (inner: Expression): Operand => translate(inner, variables);
  switch (expression.kind) {
    case 'constant':
      if (isNumeric(expression.value)) return expression.value;
      throw new Rejection(`${expression.value === null ? 'None' : 'a string'} is not supported`);
    case 'name':
      return variables.get(expression.name) ?? reject(`${expression.name} is not a declared variable`);
    case 'display':
      return /list|tuple/.test(expression.type)
        ? expression.items.map(sub)
        : reject(`a ${expression.type} is not supported`);
    case 'unary':
      return unary(expression.operator, sub(expression.operand));
    case 'binary':
      return binary(expression.operator, sub(expression.left), sub(expression.right));
    case 'comparison': {
      const [link, chained] = expression.rest;
      if (!link || chained) throw new Rejection('a chained comparison builds no formula: write And(a < b, b < c)');
      return comparison(link.operator, sub(expression.first), sub(link.operand));
    }
    case 'logic':
      throw new Rejection(
        `"${expression.operator}" builds no formula: write ${expression.operator === 'or' ? 'Or' : 'And'}(a, b)`,
      );
    case 'conditional':
      throw new Rejection('"if ... else" builds no formula: write If(c, a, b)');
    case 'call':
      return call(expression, sub);
    case 'attribute':
      throw new Rejection(`the attribute .${expression.name} is not supported`);
    default:
      throw new Rejection(`${expression.kind} syntax is not supported`);
  }
}

function call({ callee, args, keywords }: Expression & { kind: 'call' }, sub: (inner: Expression) => Operand): Operand {
  const name = callee.kind === 'name' ? callee.name : callee.kind === 'attribute' ? `.${callee.name}` : 'this call';
  const [arity, build] =
    FUNCTIONS.get(name) ?? reject(`${name} is not supported; the functions are ${[...FUNCTIONS.keys()].join(', ')}`);
  if (keywords[0]) throw new Rejection(`the keyword argument ${keywords[0][0]} is not supported`);
  if (arity !== 'any' && arity !== args.length)
    throw new Rejection(`${name} takes ${arity} arguments, not ${args.length}`);
  return build(args.map(sub));
}

function unary(operator: string, operand: Operand): Operand {
  if (operator === 'not') throw new Rejection('"not" builds no formula: write Not(a)');
  if (isNumeric(operand)) return signed(operator, operand);
  if (operator === '~') return applied('Bool', 'not', [ofSort('Bool', operand, '~')]);
  const { sort, terms } = asNumbers([operand]);
  return applied(sort, operator, terms);
}

function binary(operator: string, left: Operand, right: Operand): Operand {
  if (isNumeric(left) && isNumeric(right)) return arithmetic(operator, left, right);
  const logical = BOOLEAN_OPERATORS.get(operator);
  if (logical)
    return applied(
      'Bool',
      logical,
      [left, right].map((each) => ofSort('Bool', each, operator)),
    );
  if (operator === '%')
    return applied(
      'Int',
      'mod',
      [left, right].map((each) => ofSort('Int', each, '%')),
    );
  if (operator === '**') return power(left, right);
  if (!/^[-+*/]$/.test(operator)) throw new Rejection(`the operator ${operator} is not supported`);
  const { sort, terms } = asNumbers([left, right]);
  return applied(sort, operator === '/' && sort === 'Int' ? 'div' : operator, terms);
}

function power(base: Operand, exponent: Operand): SmtTerm {
  const { sort, terms } = asNumbers([base, exponent]);
  if (terms[0] && typeof exponent === 'bigint' && exponent >= 1n && exponent <= LARGEST_EXPANDED_POWER) {
    return sharing(terms[0], (factor) => applied(sort, '*', Array<SmtTerm>(Number(exponent)).fill(factor)));
  }
  return applied(sort, '^', terms);
}

function comparison(operator: string, left: Operand, right: Operand): Operand {
  if (/\w/.test(operator)) throw new Rejection(`the operator "${operator}" is not supported`);
  if (isNumeric(left) && isNumeric(right)) return ordered(operator, compareNumbers(left, right));
  if (operator !== '==' && operator !== '!=') return applied('Bool', operator, asNumbers([left, right]).terms);
  return applied('Bool', operator === '==' ? '=' : 'distinct', ofOneSort([left, right]).terms);
}

function reject(message: string): never {
  throw new Rejection(message);
}
