/** The interpreter's values as a trace holds them, and back. */
import type { ItfValue } from '../../evidence.js';
import { canonical, itfInteger, itfOpaque, itfRecord } from '../../kit/itf.js';
import { fail } from '../ir/failure.js';
import type { Program } from '../ir/program.js';
import type { Interpreter } from '../reference/interpreter.js';
import { functionOf } from '../reference/untyped-primitives.js';
import { listOf, mappingOf, membersOf, setOf, type Plain, type Rule } from '../reference/values.js';

/** A larger set says less by its members than by the way in which it was written. */
const LARGEST_SHOWN_RULE = 16n;
/** The other ways in which checkers write the empty tuple of a variant that holds nothing. */
const NO_PAYLOAD = /^(\{\}|\{"tag":"UNIT"\}|"U_OF_UNIT")$/;

/** `written` stands for a set that is known by its rule, and is too large to list. */
export function itfOfPlain(interpreter: Interpreter, value: Plain, written = '{...}'): ItfValue {
  const part = (each: Plain): ItfValue => itfOfPlain(interpreter, each);
  if (typeof value !== 'object') return typeof value === 'bigint' ? itfInteger(value) : value;
  switch (value.kind) {
    case 'atom':
      return value.name;
    case 'variant':
      return { tag: value.label, value: part(value.value) };
    case 'list':
      return value.items.map(part);
    case 'tuple':
      return { '#tup': value.items.map(part) };
    case 'record':
    case 'map': {
      const entries = value.entries.toSorted(([a], [b]) => interpreter.order(a, b));
      // In a language with no types, a record is a function on names.
      const isRecord =
        value.kind === 'record' || (interpreter.program.isUntyped && entries.every(([key]) => isName(key)));
      return isRecord
        ? itfRecord(entries.map(([name, field]) => [name as string, part(field)]))
        : { '#map': entries.map((entry) => entry.map(part)) };
    }
    default:
      if (value.kind === 'rule' && !isSmall(value)) return itfOpaque(value.name ?? written);
      return { '#set': membersOf(value).toSorted(interpreter.order).map(part) };
  }
}

function isName(key: Plain): boolean {
  return typeof key === 'string' && /^\w*[A-Za-z]\w*$/.test(key);
}

function isSmall(set: Rule): boolean {
  try {
    return (set.size ?? Infinity) <= LARGEST_SHOWN_RULE;
  } catch {
    // Some sets are counted by building them.
    return false;
  }
}

/** A state of any checker's trace. Throws a Failure if it lacks a variable, or does not say what a value is. */
export function stateFromItf(program: Program, values: Record<string, ItfValue>): Plain[] {
  const { isUntyped, texts, variables } = program;
  const atoms = new Set(texts.flatMap((text) => (typeof text === 'string' ? [] : text.atom)));
  const strings = new Set(texts.filter((text) => typeof text === 'string'));
  const all = (items: ItfValue | undefined): Plain[] => (items as ItfValue[]).map(plainOf);
  const mapping = (kind: 'record' | 'map', entries: [Plain, Plain][]): Plain =>
    isUntyped ? functionOf(entries) : mappingOf(kind, entries);

  function variant(label: string, payload: ItfValue): Plain {
    if (strings.has('tag') && strings.has('value')) return fail('it may be a record or a variant');
    return {
      kind: 'variant',
      label,
      value: NO_PAYLOAD.test(canonical(payload)) ? { kind: 'tuple', items: [] } : plainOf(payload),
    };
  }

  function plainOf(value: ItfValue): Plain {
    if (typeof value === 'boolean') return value;
    if (typeof value === 'string') {
      if (!atoms.has(value)) return value;
      return strings.has(value) ? fail(`${value} may be a string or a model value`) : { kind: 'atom', name: value };
    }
    if (Array.isArray(value)) return listOf(all(value));
    if ('#bigint' in value) return BigInt(value['#bigint'] as string);
    if ('#set' in value) return setOf(all(value['#set']));
    if ('#tup' in value) return { kind: isUntyped ? 'list' : 'tuple', items: all(value['#tup']) };
    if ('#map' in value) return mapping('map', (value['#map'] as ItfValue[]).map(all) as [Plain, Plain][]);
    if ('#unserializable' in value) return fail('the trace does not hold the value');
    const { tag, value: payload, ...others } = value;
    if (!isUntyped && typeof tag === 'string' && payload !== undefined && Object.keys(others).length === 0)
      return variant(tag, payload);
    return mapping(
      'record',
      Object.entries(value).map(([name, field]) => [name, plainOf(field)]),
    );
  }

  return variables.map((name) => {
    // A checker may put the name of its module before that of a variable.
    const [only, ...rivals] = Object.hasOwn(values, name)
      ? [name]
      : Object.keys(values).filter((each) => each.endsWith(`::${name}`));
    return only === undefined || rivals.length > 0 ? fail(`the trace has no variable ${name}`) : plainOf(values[only]!);
  });
}
