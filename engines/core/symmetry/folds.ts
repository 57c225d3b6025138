/**
 * Proves that a fold over a set gives the same whatever the order of its members. It does if every round changes each
 * part of the total in one way that commutes with itself, such as adding to it, by an amount that ignores the total.
 */
import type { Program } from '../ir/program.js';
import { Formulas, type Formula } from './formulas.js';
import type { Closure } from './scope.js';

/** The total may be any operand of these. */
const COMMUTATIVE = new Set(['add', 'multiply', 'union', 'intersection', 'and', 'or']);
/** It must be the first of these. The value is the way in which they change it. */
const TAKING_AWAY = new Map([
  ['subtract', 'add'],
  ['difference', 'difference'],
]);
const WHOLE = '';

export function ignoresOrder(program: Program, step: Closure<unknown>): boolean {
  const formulas = new Formulas(program);
  const next = formulas.ofStep(step);
  return (
    !next.usesItem ||
    [true, false].some((hasOwnKeys) => new Proof(formulas, hasOwnKeys).commutes(next, formulas.total, WHOLE))
  );
}

class Proof {
  /** By the path to a part of the total: the one way in which it is changed. */
  private readonly ways = new Map<string, string>();

  /** With `hasOwnKeys`, a round may do as it likes with a map's entry for its own member, which no other touches. */
  constructor(
    private readonly formulas: Formulas,
    private readonly hasOwnKeys: boolean,
  ) {}

  /** Of the change from `old` to `next`, at this path. */
  commutes(next: Formula, old: Formula, path: string): boolean {
    // A match ends in a case that has no value.
    if (next === old || next.op === 'undefined') return true;
    const { formulas } = this;
    const { op, args } = next;
    const [first, second, third] = args as [Formula, Formula, Formula];
    const within = (name: Formula, value: Formula, before: Formula): boolean =>
      this.changes(path, 'by parts') && this.commutes(value, before, `${path}.${name.id}`);

    if (!next.usesTotal && !next.usesItem) return this.changes(path, `to ${next.id}`);
    if (op === 'if') return this.branchesCommute(first, second, third, old, path);
    if (COMMUTATIVE.has(op) || TAKING_AWAY.has(op)) {
      const at = COMMUTATIVE.has(op) ? args.findIndex(({ usesTotal }) => usesTotal) : 0;
      return (
        args.every((arg, place) => (place === at ? this.commutes(arg, old, path) : this.ignoresTotal(arg))) &&
        at >= 0 &&
        this.changes(path, TAKING_AWAY.get(op) ?? op)
      );
    }
    if (op === 'put' || op === 'replace') return this.commutes(first, old, path) && this.entryCommutes(next, path);
    if (op === 'withField')
      return this.commutes(first, old, path) && within(second, third, formulas.of('field', first, second));
    if (op === 'record')
      return args.every((name, at) => at % 2 === 1 || within(name, args[at + 1]!, formulas.of('field', old, name)));
    if (op === 'tuple')
      return args.every((part, at) =>
        within(formulas.integer(at + 1), part, formulas.of('component', old, formulas.integer(at + 1))),
      );
    if (op === 'fold')
      return this.ignoresTotal(first) && this.commutes(second, old, path) && this.commutes(args[3]!, third, path);
    // The same function of the whole total, applied or not in each round.
    return old === formulas.total && !next.usesItem && this.changes(path, `to ${next.id}`);
  }

  private branchesCommute(test: Formula, yes: Formula, no: Formula, old: Formula, path: string): boolean {
    const { formulas } = this;
    const [left, right, ...rest] = test.args as [Formula, Formula, ...Formula[]];
    if (test.usesTotal && test.op === 'not') return this.branchesCommute(left, no, yes, old, path);
    if (test.usesTotal && test.op === 'and' && test.args.length > 1) {
      const others = rest.length > 0 ? formulas.of('and', right, ...rest) : right;
      return this.branchesCommute(left, formulas.of('if', others, yes, no), no, old, path);
    }
    const picksOperand = (yes === left && no === right) || (yes === right && no === left);
    if (test.usesTotal && picksOperand && /^(less|atMost|greater|atLeast)$/.test(test.op)) {
      const [kept, offered] = left.usesTotal ? [left, right] : [right, left];
      const way = /^(less|atMost)$/.test(test.op) === (yes === left) ? 'least' : 'greatest';
      return this.ignoresTotal(offered) && this.commutes(kept, old, path) && this.changes(path, way);
    }
    const [, key, first] = no.args as [Formula, Formula, Formula];
    if (no.op === 'put' && test === formulas.of('contains', formulas.of('keys', old), key) && !this.isOwn(key))
      return no.args[0] === old && this.tallyCommutes(yes, old, key, first, path);
    return this.ignoresTotal(test) && this.commutes(yes, old, path) && this.commutes(no, old, path);
  }

  /** Where a new key gets the very amount that the entry of a known one is combined with. */
  private tallyCommutes({ op, args }: Formula, map: Formula, key: Formula, amount: Formula, path: string): boolean {
    const value = args[2];
    if ((op !== 'put' && op !== 'replace') || args[0] !== map || args[1] !== key || !value) return false;
    const operands = [this.formulas.of('get', map, key), amount];
    return (
      COMMUTATIVE.has(value.op) &&
      value.args.length === 2 &&
      operands.every((operand) => value.args.includes(operand)) &&
      this.ignoresTotal(key) &&
      this.ignoresTotal(amount) &&
      this.changes(path, `tally by ${value.op}`)
    );
  }

  private entryCommutes({ op, args }: Formula, path: string): boolean {
    const { formulas } = this;
    const [map, key, value] = args as [Formula, Formula, Formula];
    if (this.isOwn(key)) return this.changes(path, `at ${key.id}`) && this.ignoresTotal(value);
    const entry = formulas.of('get', map, key);
    const fallback = fallbackIn(value, formulas.of('contains', formulas.of('keys', map), key), entry);
    return (
      this.ignoresTotal(key) &&
      this.changes(path, `${op} ${fallback?.args[2]!.id ?? ''}`) &&
      this.commutes(value, fallback ?? entry, `${path}[]`)
    );
  }

  /** But for a round's own entries, which it then alone may change. */
  private ignoresTotal(formula: Formula): boolean {
    if (!formula.usesTotal) return true;
    const { op, args } = formula;
    const [first, key] = args;
    const map = op === 'get' ? first : op === 'contains' && first?.op === 'keys' ? first.args[0] : undefined;
    const path = map && this.pathTo(map);
    if (path !== undefined && this.isOwn(key!)) return this.changes(path, `at ${key!.id}`);
    return args.length > 0 && args.every((arg) => this.ignoresTotal(arg));
  }

  private pathTo(part: Formula): string | undefined {
    if (part === this.formulas.total) return WHOLE;
    const [whole, name] = part.args;
    const path = part.op === 'field' || part.op === 'component' ? this.pathTo(whole!) : undefined;
    return path !== undefined && this.changes(path, 'by parts') ? `${path}.${name!.id}` : undefined;
  }

  /** Whether the key is another in each round. */
  private isOwn(key: Formula): boolean {
    const hasItem = ({ op, args }: Formula): boolean =>
      /^(tuple|record|variant)$/.test(op) && args.some((arg) => arg === this.formulas.item || hasItem(arg));
    return this.hasOwnKeys && !key.usesTotal && (key === this.formulas.item || hasItem(key));
  }

  private changes(path: string, way: string): boolean {
    if (!this.ways.has(path)) this.ways.set(path, way);
    return this.ways.get(path) === way;
  }
}

/** The part that reads `if (hasKey) entry else constant`, as `getOrElse` does. */
function fallbackIn(formula: Formula, hasKey: Formula, entry: Formula): Formula | undefined {
  const [test, yes, no] = formula.args;
  if (formula.op === 'if' && test === hasKey && yes === entry && !no!.usesTotal && !no!.usesItem) return formula;
  return formula.args.flatMap((arg) => (arg.usesTotal && fallbackIn(arg, hasKey, entry)) || [])[0];
}
