/** Python expressions, as a tree. Both the Z3 constraints and the claims' predicates are written in them. */

export type Constant = bigint | number | string | boolean | null;

/** `for target in source if condition ...` */
export interface Loop {
  target: Expression;
  source: Expression;
  conditions: Expression[];
}

export type Expression =
  | { kind: 'constant'; value: Constant }
  | { kind: 'name'; name: string }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'logic'; operator: 'and' | 'or'; operands: Expression[] }
  | { kind: 'comparison'; first: Expression; rest: { operator: string; operand: Expression }[] }
  | { kind: 'conditional'; condition: Expression; then: Expression; otherwise: Expression }
  | { kind: 'call'; callee: Expression; args: Expression[]; keywords: [string, Expression][] }
  | { kind: 'attribute'; owner: Expression; name: string }
  | { kind: 'index'; owner: Expression; index: Expression }
  | { kind: 'slice'; owner: Expression; limits: (Expression | undefined)[] }
  | { kind: 'display'; type: Container; items: Expression[] }
  | { kind: 'comprehension'; type: Container | 'generator'; item: Expression; loops: Loop[] }
  | { kind: 'starred'; operand: Expression }
  | { kind: 'lambda'; parameters: string[]; body: Expression };

/** A dict's items are pairs. */
export type Container = 'list' | 'tuple' | 'set' | 'dict';

/** The text is no expression, or uses something outside the subset. */
export class Rejection extends Error {}

/** An exception that Python would raise too, such as `ZeroDivisionError`. */
export class PythonError extends Error {
  constructor(type: string, message: string) {
    super(message);
    this.name = type;
  }
}

/** The expression needs more steps or space than it is allowed. */
export class LimitExceeded extends Error {
  override name = 'LimitExceeded';
}
