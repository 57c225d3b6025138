/** The constants that only size a model. Another value of one gives another instance, so it is no mutant. */
import { isApp } from './expressions.js';
import type { QuintEx } from './library.js';
import type { ParsedSpec } from './parse.js';
import { expressionsOf, nodesOf, type BodyOf } from './reach.js';

/**
 * The nodes of each number, and each range or set of numbers, that has a name. A number that is used only as a term of
 * what the `steps` store, as a fee is, bounds nothing.
 */
export function sizesIn(
  { modules, table }: ParsedSpec,
  { model, steps }: Record<'model' | 'steps', QuintEx[]>,
  bodyOf: BodyOf,
): QuintEx[] {
  const declarations = modules.flatMap((module) => module.declarations);
  const named = new Set(declarations.map(({ id }) => id));
  const isNumber = (node: QuintEx | undefined): boolean => {
    if (!node || node.kind === 'int') return node !== undefined;
    if (node.kind === 'name') return isNumber(bodyOf(node));
    return isApp(node, 'iadd', 'isub', 'imul', 'iuminus', 'Tup') && node.args.every(isNumber);
  };
  const isSize = (node: QuintEx): boolean =>
    node.kind === 'int' || (isApp(node, 'to', 'range', 'Set', 'iuminus') && node.args.every(isNumber));

  const terms = new Set(
    steps
      .flatMap((node) => (isApp(node, 'assign') ? nodesOf(node) : []))
      .flatMap((node) => (isApp(node, 'assign', 'iadd', 'isub', 'imul') ? node.args : []))
      .map(({ id }) => id),
  );
  const written = declarations.flatMap(expressionsOf).flatMap((expr) => nodesOf(expr));
  const bounding = new Set(written.flatMap(({ id }) => (terms.has(id) ? [] : (table.get(id)?.id ?? []))));
  const values = model.flatMap((use) => {
    const [found, body] = [table.get(use.id), use.kind === 'name' ? bodyOf(use) : undefined];
    if (!found || !body) return [];
    if (found.kind === 'const' && body.kind === 'app') return body.args;
    return named.has(found.id) && (body.kind !== 'int' || bounding.has(found.id)) ? [body] : [];
  });
  return values.filter(isSize).flatMap((value) => nodesOf(value));
}
