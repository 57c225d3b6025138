/** Maps, and records, which are maps from the names of their fields. */
import { fail } from '../ir/failure.js';
import { shown } from './print.js';
import { placeOf, setOf } from './sets.js';
import type { ValueStore } from './store.js';
import { Compound, MAP, SET, type Value } from './value.js';

/** Of two entries with one key, the later counts. */
export function mapOf(store: ValueStore, entries: Value[][], kind = MAP): Compound {
  const keys = setOf(
    store,
    entries.map(([key]) => key!),
  );
  const items = keys.items.slice();
  for (const [key, value] of entries) items[placeOf(store, keys, key!)] = value!;
  return new Compound(kind, keys, items);
}

export function placeOfKey(store: ValueStore, map: Compound, key: Value, site?: number): number {
  const place = placeOf(store, map.head!, key);
  return place >= 0 ? place : missing(store, key, site);
}

function missing(store: ValueStore, key: Value, site: number | undefined): never {
  return fail(`the map has no key ${shown(store, key)}`, site);
}

export function put(store: ValueStore, map: Compound, key: Value, value: Value): Compound {
  const place = placeOf(store, map.head!, key);
  if (place >= 0) return store.replaced(map, place, value);
  const keys = new Compound(SET, undefined, map.head!.items.toSpliced(~place, 0, key));
  return new Compound(MAP, keys, map.items.toSpliced(~place, 0, value));
}
