/** Makes a predicate of an expression over one variable. What can be refused before it runs is refused here. */
import { Float } from '../../engines/kit/exact-json.js';
import { BUILTINS } from './builtins.js';
import { evaluate } from './evaluate.js';
import { METHOD_NAMES } from './methods.js';
import { parseExpression } from './parse.js';
import { LimitExceeded, Rejection, type Expression } from './syntax.js';
import { isTruthy, Table, type Value } from './values.js';

export function compilePredicate(source: string, variable: string): (json: unknown) => boolean {
  const expression = parseExpression(source);
  vet(expression, new Set([variable]));
  return (json) => isTruthy(evaluate(expression, new Map([[variable, valueOf(json)]])));
}

export function valueOf(json: unknown): Value {
  if (json instanceof Float) return json.value;
  if (typeof json === 'number' && Number.isInteger(json)) return BigInt(json);
  if (Array.isArray(json)) return json.map(valueOf);
  if (typeof json !== 'object' || json === null) return json as Value;
  return Object.entries(json).reduce(
    (dict, [key, item]) => dict.put(key, valueOf(item), { spend: () => undefined }),
    new Table('dict'),
  );
}

function vet(node: Expression, bound: ReadonlySet<string>): void {
  if (node.kind === 'name' && !bound.has(node.name) && !BUILTINS.has(node.name)) {
    throw new Rejection(`${node.name} is not defined; there are ${[...bound, ...BUILTINS.keys()].join(', ')}`);
  }
  if (node.kind === 'attribute' && !METHOD_NAMES.has(node.name)) {
    throw new Rejection(`.${node.name} is not supported; the methods are ${[...METHOD_NAMES].join(', ')}`);
  }
  if (node.kind === 'binary' && isLiteralArithmetic(node)) return demandAffordable(node);
  const own =
    node.kind === 'lambda'
      ? node.parameters
      : node.kind === 'comprehension'
        ? node.loops.flatMap(({ target }) => namesIn(target))
        : [];
  for (const part of partsOf(node)) vet(part, own.length > 0 ? new Set([...bound, ...own]) : bound);
}

function partsOf(holder: object): Expression[] {
  return Object.values(holder).flatMap((part: unknown) =>
    typeof part !== 'object' || part === null ? [] : 'kind' in part ? [part as Expression] : partsOf(part),
  );
}

function namesIn(target: Expression): string[] {
  if (target.kind === 'name') return [target.name];
  if (target.kind === 'display') return target.items.flatMap(namesIn);
  throw new Rejection('a loop takes plain names');
}

function isLiteralArithmetic(node: Expression): boolean {
  return ['constant', 'unary', 'binary'].includes(node.kind) && partsOf(node).every(isLiteralArithmetic);
}

/** `9**9**9` would fail on every sample alike, which is a fault of the expression. */
function demandAffordable(node: Expression): void {
  try {
    evaluate(node, new Map());
  } catch (error) {
    if (error instanceof LimitExceeded) throw new Rejection(error.message);
  }
}
