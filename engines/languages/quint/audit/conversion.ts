/** Plain values to and from those of Quint's own evaluator. */
import type { rv as Maker, RuntimeValue } from '@informalsystems/quint/dist/src/runtime/impl/runtimeValue.js';
import { INTEGERS, mappingOf, NATURALS, setOf, type Plain, type Sequence } from '../../../core/reference/values.js';
import type { QuintEx } from '../library.js';

/** The successors of a state share most of their parts, and a value never changes. */
const converted = new WeakMap<RuntimeValue, Plain>();

export function fromQuint(make: typeof Maker, value: RuntimeValue): Plain {
  const known = converted.get(value);
  if (known !== undefined) return known;
  const plain = fromParts(value, (part) => fromQuint(make, part)) ?? fromLiteral(make.toQuintEx(value));
  converted.set(value, plain);
  return plain;
}

/** To write one of these as a literal, the evaluator prints and sorts all that is in it, which takes long. */
function fromParts(value: RuntimeValue, convert: (part: RuntimeValue) => Plain): Plain | undefined {
  // A bundler may put an underscore before the name of a class.
  switch (value.constructor.name.replace(/^_/, '')) {
    case 'RuntimeValueSet':
      return setOf([...value.toSet()].map(convert));
    case 'RuntimeValueMap':
      return mappingOf(
        'map',
        [...value.toMap()].map(([key, item]) => [convert(key), convert(item)]),
      );
    case 'RuntimeValueRecord':
      return mappingOf(
        'record',
        [...value.toOrderedMap()].map(([name, field]) => [name, convert(field)]),
      );
    default:
      return undefined;
  }
}

/** From the literal that the evaluator writes a value as. */
export function fromLiteral(literal: QuintEx): Plain {
  if (literal.kind === 'bool' || literal.kind === 'int' || literal.kind === 'str') return literal.value;
  if (literal.kind !== 'app') return literal.kind === 'name' && literal.name === 'Nat' ? NATURALS : INTEGERS;
  const items = literal.args.map(fromLiteral);
  const pairFrom = (at: number): [Plain, Plain] => items.slice(at, at + 2) as [Plain, Plain];
  switch (literal.opcode) {
    case 'Set':
      return setOf(items);
    case 'Map':
      return mappingOf(
        'map',
        items.map((pair) => (pair as Sequence).items as [Plain, Plain]),
      );
    case 'Rec':
      return mappingOf(
        'record',
        items.flatMap((_, at) => (at % 2 === 0 ? [pairFrom(at)] : [])),
      );
    case 'variant': {
      const [label, value] = pairFrom(0);
      return { kind: 'variant', label: label as string, value };
    }
    default:
      return { kind: literal.opcode === 'List' ? 'list' : 'tuple', items };
  }
}

export function toQuint(make: typeof Maker, value: Plain): RuntimeValue {
  const convert = (part: Plain): RuntimeValue => toQuint(make, part);
  if (typeof value === 'boolean') return make.mkBool(value);
  if (typeof value === 'bigint') return make.mkInt(value);
  if (typeof value === 'string') return make.mkStr(value);
  switch (value.kind) {
    case 'list':
      return make.mkList(value.items.map(convert));
    case 'tuple':
      return make.mkTuple(value.items.map(convert));
    case 'set':
      return make.mkSet(value.items.map(convert));
    case 'variant':
      return make.mkVariant(value.label, convert(value.value));
    case 'record':
      return make.mkRecord(value.entries.map(([name, field]) => [name as string, convert(field)]));
    case 'map':
      return make.mkMap(value.entries.map(([key, item]) => [convert(key), convert(item)]));
    case 'atom':
      return make.mkStr(value.name);
    case 'rule':
      return make.mkInfSet(value === NATURALS ? 'Nat' : 'Int');
  }
}
