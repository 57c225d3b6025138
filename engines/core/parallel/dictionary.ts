/**
 * Translates between the codes of two stores, each in a thread of its own. Each of the two has a dictionary. A value
 * is spelled out the first time that either sends it, and from then on one word stands for it.
 *
 * That word is the receiver's code if the sender knows it, and otherwise the complement of the sender's. A complement
 * lies below every small integer, so the two cannot be confused.
 */
import { IntList, type Memory } from '../memory.js';
import { placeOf, setOf } from '../values/sets.js';
import type { ValueStore } from '../values/store.js';
import { ATOM, Compound, LAZY, MAP, RECORD, SET, SMALL, STRING, Text, type Value } from '../values/value.js';

const LARGE_INTEGER = -1;

/** The values that a message is the first to use. They must be read in the order in which they were sent. */
export interface Definitions {
  /** For each value its code and kind, and for a compound its head, its length, and each item after its key. */
  words: Int32Array;
  /** The content of each string, atom and large integer. */
  contents: (string | bigint)[];
}

export class Dictionary {
  /** By this store's code, less SMALL: the word to send, or zero for a value that the other store may lack. */
  private outgoing: Int32Array;
  /** By the other store's code, less SMALL: this store's. */
  private incoming: Int32Array;
  private readonly words: IntList;
  private contents: Definitions['contents'] = [];

  constructor(
    private readonly store: ValueStore,
    private readonly memory: Memory,
  ) {
    [this.outgoing, this.incoming] = [memory.allocate(1024), memory.allocate(1024)];
    this.words = new IntList(memory);
  }

  /** Turns codes into words, in place, and gives the definitions that those need. */
  encode(codes: Int32Array): Definitions {
    for (let at = 0; at < codes.length; at++) codes[at] = this.wordFor(codes[at]!);
    const { words, contents } = this;
    const definitions = { words: words.items.slice(), contents };
    [words.length, this.contents] = [0, []];
    return definitions;
  }

  /** Turns words into codes, in place. */
  decode(words: Int32Array, definitions: Definitions): void {
    this.learn(definitions);
    for (let at = 0; at < words.length; at++) words[at] = this.codeFor(words[at]!);
  }

  private wordFor(code: number): number {
    if (code < SMALL) return code;
    if (!this.isShared(code)) this.define(code);
    return this.outgoing[code - SMALL]!;
  }

  private codeFor(word: number): number {
    return word >= -SMALL ? word : this.incoming[~word - SMALL]!;
  }

  learn({ words, contents }: Definitions): void {
    const { store } = this;
    let at = 0;
    let content = 0;
    const part = (): Value => store.decode(this.codeFor(words[at++]!));
    while (at < words.length) {
      const theirs = words[at++]!;
      const kind = words[at++]!;
      let value: Value;
      if (kind === LARGE_INTEGER) value = contents[content++] as bigint;
      else if (kind === STRING || kind === ATOM) value = store.text(contents[content++] as string, kind);
      else {
        const given = part();
        const head = typeof given === 'object' ? given : undefined;
        const length = words[at++]!;
        // The members of a set, and so the keys of a map, lie in the order of their codes, which is another here.
        const isKeyed = kind === MAP || kind === RECORD;
        const items = isKeyed ? head!.items.slice() : [];
        for (let index = 0; index < length; index++) items[isKeyed ? placeOf(store, head!, part()) : index] = part();
        value = kind === SET ? setOf(store, items) : new Compound(kind, head, items);
      }
      const code = store.codeOf(value);
      this.incoming = this.withEntry(this.incoming, theirs, code);
      this.outgoing = this.withEntry(this.outgoing, code, theirs);
    }
  }

  private isShared(code: number): boolean {
    return code < SMALL || (code - SMALL < this.outgoing.length && this.outgoing[code - SMALL] !== 0);
  }

  /** Parts come before the whole. A value that grows with each step may be nested too deeply for recursion. */
  private define(whole: number): void {
    const { store } = this;
    const pending = [whole];
    while (pending.length > 0) {
      const height = pending.length;
      const code = pending[height - 1]!;
      if (!this.isShared(code)) {
        const value = store.decode(code);
        if (typeof value === 'object') {
          if (value.head && !this.isShared(value.head.code)) pending.push(value.head.code);
          for (const item of value.items) if (!this.isShared(store.codeOf(item))) pending.push(store.codeOf(item));
          if (pending.length > height) continue;
        }
        this.outgoing = this.withEntry(this.outgoing, code, this.spelledOut(code, value));
      }
      pending.pop();
    }
  }

  /** Gives the word that stands for it from now on. */
  private spelledOut(code: number, value: Value): number {
    // The Booleans and the endless sets are the first values of every store.
    if (typeof value === 'boolean' || (typeof value === 'object' && value.kind === LAZY)) return code;
    const { store, words } = this;
    words.push(code);
    words.push(typeof value === 'object' ? value.kind : LARGE_INTEGER);
    if (typeof value !== 'object') this.contents.push(value as bigint);
    else if (value instanceof Text) this.contents.push(value.text);
    else {
      const { kind, head, items } = value;
      words.push(head ? this.wordFor(head.code) : 0);
      words.push(items.length);
      for (let index = 0; index < items.length; index++) {
        if (kind === MAP || kind === RECORD) words.push(this.wordFor(store.codeOf(head!.items[index]!)));
        words.push(this.wordFor(store.codeOf(items[index]!)));
      }
    }
    return ~code;
  }

  private withEntry(table: Int32Array, code: number, entry: number): Int32Array {
    const place = code - SMALL;
    const roomy = place < table.length ? table : this.memory.enlarged(table, 2 * place);
    roomy[place] = entry;
    return roomy;
  }
}
