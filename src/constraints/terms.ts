/** Typed SMT-LIB terms, and the coercions that Z3's Python API applies to them. */
import { isNumeric, type Numeric } from '../python/numbers.js';
import { Rejection } from '../python/syntax.js';

export type Sort = 'Int' | 'Real' | 'Bool';

export interface SmtTerm {
  sort: Sort;
  smt: string;
}

/** A literal stays a Python value until it meets a term, so that `1/3` is a float, as it is there. */
export type Operand = SmtTerm | Numeric | Operand[];

export function applied(sort: Sort, operator: string, terms: SmtTerm[]): SmtTerm {
  return { sort, smt: `(${operator} ${terms.map(({ smt }) => smt).join(' ')})` };
}

export function termOf(operand: Operand): SmtTerm {
  if (Array.isArray(operand)) throw new Rejection('a list cannot stand here');
  if (!isNumeric(operand)) return operand;
  if (typeof operand === 'boolean') return { sort: 'Bool', smt: String(operand) };
  if (operand < 0) return applied(termOf(-operand).sort, '-', [termOf(-operand)]);
  return typeof operand === 'bigint' ? { sort: 'Int', smt: String(operand) } : { sort: 'Real', smt: ratioOf(operand) };
}

/** A float means its shortest decimal form: 0.1 is one tenth. */
function ratioOf(float: number): string {
  if (!Number.isFinite(float)) throw new Rejection(`${float} is no real number`);
  const [mantissa = '', exponent] = float.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const power = Number(exponent) - digits.length + 1;
  return power >= 0 ? `${digits}${'0'.repeat(power)}.0` : `(/ ${digits}.0 1${'0'.repeat(-power)}.0)`;
}

export function ofSort(sort: Sort, operand: Operand, user: string): SmtTerm {
  const term = termOf(operand);
  if (term.sort !== sort) throw new Rejection(`${user} needs ${sort}, not ${term.sort}`);
  return term;
}

/** As numbers of one sort: a Bool counts as 0 or 1, and one Real makes them all Real. */
export function asNumbers(operands: Operand[], least: Sort = 'Int'): { sort: Sort; terms: SmtTerm[] } {
  const terms = operands
    .map(termOf)
    .map((term): SmtTerm => (term.sort === 'Bool' ? { sort: 'Int', smt: `(ite ${term.smt} 1 0)` } : term));
  const sort = terms.some((term) => term.sort === 'Real') ? 'Real' : least;
  return { sort, terms: terms.map((term) => (term.sort === sort ? term : applied('Real', 'to_real', [term]))) };
}

export function ofOneSort(operands: Operand[]): { sort: Sort; terms: SmtTerm[] } {
  const terms = operands.map(termOf);
  return terms.every(({ sort }) => sort === 'Bool') ? { sort: 'Bool', terms } : asNumbers(terms);
}

/** Binds a term to a name, so that using it twice does not double the text at each level of nesting. */
export function sharing(term: SmtTerm, body: (shared: SmtTerm) => SmtTerm): SmtTerm {
  const { sort, smt } = body({ sort: term.sort, smt: 'shared' });
  return { sort, smt: `(let ((shared ${term.smt})) ${smt})` };
}
