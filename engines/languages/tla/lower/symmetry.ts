/** A symmetry is the group that its permutations generate, so the swaps of a set's members can stand for all its permutations. */
import { Builder, type SpecificationTables } from '../../../core/ir/builder.js';
import type { Expression } from '../../../core/ir/specification.js';

/** With `Permutations(S)` replaced wherever it only adds to the result. Of twelve members it could never be built. */
export function generatorsOf(symmetry: Expression, tables: SpecificationTables): Expression {
  const copies = new Map<number, number>();
  const copyOf = (symbol: number): number => {
    const entry = tables.symbols[symbol];
    if (!entry?.body) return symbol;
    const known = copies.get(symbol);
    if (known !== undefined) return known;
    const copy = { ...entry };
    const number = tables.symbol(copy);
    copies.set(symbol, number);
    const isTlcs = entry.name === 'Permutations' && !tables.locations[entry.body.site];
    copy.body = isTlcs ? swaps(new Builder(entry.body.site), tables) : reduced(entry.body);
    return number;
  };
  const reduced = (set: Expression): Expression => {
    switch (set.kind) {
      case 'name':
        return { ...set, symbol: copyOf(set.symbol) };
      case 'lambda':
        return { ...set, body: reduced(set.body) };
      case 'let':
        return { ...set, symbols: [...new Set([...set.symbols, ...set.symbols.map(copyOf)])], body: reduced(set.body) };
      case 'if':
        return { ...set, whenTrue: reduced(set.whenTrue), whenFalse: reduced(set.whenFalse) };
      case 'primitive':
        if (set.name === 'asSet' || set.name === 'lazyUnion') return { ...set, args: set.args.map(reduced) };
        if (set.name !== 'unionOfEach') return set;
        return { ...set, args: set.args.map((arg, at) => (at === 0 ? arg : reduced(arg))) };
      default:
        return set;
    }
  };
  return reduced(symmetry);
}

/** The operator that gives every swap of two members of a set, or of one with itself. */
function swaps(write: Builder, tables: SpecificationTables): Expression {
  const { site } = write;
  const [set, a, b, key] = ['S', 'a', 'b', 'key'].map((name) => tables.symbol({ name })) as [
    number,
    number,
    number,
    number,
  ];
  const over = (binder: 'image' | 'tabulate', symbol: number, range: Expression, body: Expression): Expression => ({
    kind: 'binder',
    binder,
    symbol,
    set: range,
    body,
    thorough: false,
    site,
  });
  const [members, first, second] = [write.primitive('asSet', write.name(set)), write.name(a), write.name(b)];
  const other = write.if(write.primitive('equal', write.name(key), first), second, first);
  const swap = write.primitive('asFunction', over('tabulate', key, write.primitive('set', first, second), other));
  const body = write.primitive('unionOfAll', over('image', a, members, over('image', b, members, swap)));
  return { kind: 'lambda', params: [set], body, site };
}
