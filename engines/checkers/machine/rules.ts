import type { Layout } from './layout.js';
import { Matcher } from './matcher.js';
import type { Machine } from '../../languages/machine/spec.js';

/** Word, shift, mask, amount, and the first and last code of the field's integers. */
const ADD_STRIDE = 6;
const LARGEST_INT32 = 2 ** 31 - 1;

export interface DroppedStep {
  transition: number;
  field: number;
  /** The index of the state that it would have left. */
  from: number;
}

/** The transitions, as operations on packed states. */
export class Rules {
  readonly guards: Matcher;
  /** The first step that would leave the integers' range, and the first that adds to something else. */
  overflow: DroppedStep | undefined;
  notInteger: DroppedStep | undefined;

  /** Writes the successor of the state at `from` into `out` at `to`. False if the step has to be dropped. */
  readonly apply: (rule: number, states: Int32Array, from: number, out: Int32Array, to: number) => boolean;

  private readonly words: number;
  private readonly adds: Int32Array;
  private readonly addedFields: number[];

  constructor({ transitions }: Machine, layout: Layout) {
    const words = (this.words = layout.words);
    this.guards = new Matcher(transitions.map(({ when }) => layout.bits(when)));
    // For each transition and word: the bits to keep, then the bits to set.
    const writes = new Int32Array(2 * words * transitions.length).map((_, index) => (index % 2 === 0 ? -1 : 0));
    const addStarts = new Int32Array(transitions.length + 1);
    this.addedFields = transitions.flatMap(({ adds }) => adds.map(({ field }) => field));

    const additions: number[] = [];
    for (const [rule, { assigns, adds }] of transitions.entries()) {
      for (const { word, mask, value } of layout.bits(assigns) ?? []) {
        writes[2 * (rule * words + word)]! &= ~mask;
        writes[2 * (rule * words + word) + 1]! |= value;
      }
      for (const { field, amount } of adds) {
        const { word, shift, mask, literals, size } = layout.slot(field);
        // A larger amount leaves the range just as surely.
        const capped = Math.max(-LARGEST_INT32, Math.min(LARGEST_INT32, amount));
        additions.push(word, shift, mask, capped, literals.length, size - 1);
      }
      addStarts[rule + 1] = additions.length;
    }
    const adds = (this.adds = Int32Array.from(additions));
    // V8 compiles what a closure has captured as constants, which it does not do for an object's fields.
    this.apply = (rule, states, from, out, to) => {
      for (let word = 0, at = 2 * rule * words; word < words; word++, at += 2) {
        out[to + word] = (states[from + word]! & writes[at]!) | writes[at + 1]!;
      }
      for (let at = addStarts[rule]!, end = addStarts[rule + 1]!; at < end; at += ADD_STRIDE) {
        const target = to + adds[at]!;
        const shift = adds[at + 1]!;
        const code = (out[target]! >> shift) & adds[at + 2]!;
        const sum = code + adds[at + 3]!;
        if (code < adds[at + 4]! || sum < adds[at + 4]! || sum > adds[at + 5]!) return this.drop(rule, at, code, from);
        out[target]! ^= (code ^ sum) << shift;
      }
      return true;
    };
  }

  private drop(transition: number, at: number, code: number, from: number): false {
    const kind = code < this.adds[at + 4]! ? 'notInteger' : 'overflow';
    this[kind] ??= { transition, field: this.addedFields[at / ADD_STRIDE]!, from: from / this.words };
    return false;
  }
}
