/** An assumption of an instance with parameters must hold for every argument that the check can give them. */
import { Builder } from '../../../core/ir/builder.js';
import { partsOfExpression, type Expression, type Named } from '../../../core/ir/specification.js';
import { CONSTANT, type Levels } from './levels.js';
import type { ModuleLowering } from './modules.js';
import { unsupported } from './operators.js';

/** A recursive operator would hand its parameter on for ever. */
const MOST_NAMES_FOLLOWED = 12;

/** `roots` are all that the check is about. */
export function closedAssumptions(
  { tables, assumptions }: ModuleLowering,
  levels: Levels,
  roots: Expression[],
): Named<Expression>[] {
  if (!assumptions.some(({ isInner }) => isInner)) return assumptions.map(({ name, body }) => ({ name, body }));
  const used = new Set<number>();
  /** By parameter or bound name: each argument that it is given, or set that it ranges over. */
  const origins = new Map<number, { from: Expression; isSet: boolean }[]>();
  const note = (symbol: number, from: Expression, isSet: boolean): void =>
    void origins.set(symbol, [...(origins.get(symbol) ?? []), { from, isSet }]);
  const reached = new Set(roots);
  for (const expression of reached) {
    for (const part of partsOfExpression(expression)) reached.add(part);
    if (expression.kind === 'binder') note(expression.symbol, expression.set, true);
    const body = expression.kind === 'name' && tables.symbols[expression.symbol]?.body;
    if (!body) continue;
    used.add(expression.symbol);
    reached.add(body);
    if (body.kind === 'lambda')
      for (const [at, arg] of expression.args.entries()) note(body.params[at] ?? -1, arg, false);
  }

  const closed = (claim: Expression, name: string, followed: number): Expression => {
    const write = new Builder(claim.site);
    const symbol = levels.freeNamesIn(claim).reduce((innermost, each) => Math.max(innermost, each), -1);
    const known = origins.get(symbol);
    if (symbol < 0 && levels.of(claim) === CONSTANT) return claim;
    if (!known || followed === MOST_NAMES_FOLLOWED)
      return unsupported(write, `${name}, whose instance is given arguments that are not constant`);
    const cases = known.map(({ from, isSet }): Expression => {
      const set = isSet ? from : write.primitive('set', from);
      // The definitions of the instance are read anew for each value.
      const body: Expression = { kind: 'let', symbols: [...dependents(symbol)], body: claim, site: claim.site };
      return closed(
        { kind: 'binder', binder: 'forall', symbol, set, body, thorough: false, site: claim.site },
        name,
        followed + 1,
      );
    });
    return write.and(...cases);
  };
  function* dependents(symbol: number): Generator<number> {
    for (const [each, { body }] of tables.symbols.entries())
      if (body && levels.freeNamesIn(body).includes(symbol)) yield each;
  }
  return assumptions.flatMap(({ name, body, isInner, symbols }) => {
    if (!isInner) return { name, body };
    return symbols.some((symbol) => used.has(symbol)) ? { name, body: closed(body, name, 0) } : [];
  });
}
