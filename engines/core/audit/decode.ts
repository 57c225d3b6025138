/** Reads a search's stored states into plain values, so that an audit compares them without the search's own equality. */
import type { CompiledSystem } from '../emit/compiled-system.js';
import { INTEGERS, mappingOf, NATURALS, setOf, STRINGS, textOf, type Plain } from '../reference/values.js';
import type { BreadthFirstSearch } from '../search/breadth-first.js';
import { Endless } from '../values/lazy-sets.js';
import { ATOM, LIST, MAP, RECORD, Text, TUPLE, VARIANT, type Value } from '../values/value.js';

/** A search, with the system that it searched. */
export interface SearchedModel {
  system: CompiledSystem;
  search: BreadthFirstSearch;
}

export function storedState({ system, search }: SearchedModel, number: number): Plain[] {
  return system.valuesIn(search.table.state(number)).map(plainOf);
}

export function textOfState(state: Plain[]): string {
  return state.map(textOf).join(' ');
}

export function plainOf(value: Value): Plain {
  if (typeof value !== 'object') return typeof value === 'boolean' ? value : BigInt(value);
  if (value instanceof Text) return value.kind === ATOM ? { kind: 'atom', name: value.text } : value.text;
  if (value instanceof Endless) return [NATURALS, STRINGS].find(({ name }) => name === value.name) ?? INTEGERS;
  const { kind, head } = value;
  const items = value.items.map(plainOf);
  if (kind === LIST || kind === TUPLE) return { kind: kind === LIST ? 'list' : 'tuple', items };
  if (kind === VARIANT) return { kind: 'variant', label: (head as Text).text, value: items[0]! };
  if (kind !== RECORD && kind !== MAP) return setOf(items);
  return mappingOf(
    kind === RECORD ? 'record' : 'map',
    head!.items.map((key, at) => [plainOf(key), items[at]!]),
  );
}
