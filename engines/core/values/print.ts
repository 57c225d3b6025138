/** Values as a trace holds them, and as a message shows them. */
import type { ItfValue } from '../../evidence.js';
import * as notation from './notation.js';
import type { ValueStore } from './store.js';
import { notationOf } from './untyped.js';
import type { Value } from './value.js';

export function itfOf(store: ValueStore, value: Value): ItfValue {
  return notation.itfOf(notationOf(store), value);
}

/** As TLA+ writes it. */
export function written(store: ValueStore, value: Value): string {
  return notation.written(notationOf(store), value);
}

export function shown(store: ValueStore, value: Value): string {
  return notation.shown(notationOf(store), value);
}
