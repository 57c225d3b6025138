/**
 * Remembers the results of a costly term by its inputs: its arguments, and the variables that it reads. States mostly
 * differ in a variable or two, so a term that reads only some of them meets the same inputs again and again.
 */
import { mixed } from '../hash.js';
import { freeNamesIn } from '../ir/free-names.js';
import {
  CLOSED,
  FAILS,
  READS_PARAMETER,
  READS_DEPTH,
  READS_NEXT_STATE,
  READS_TOTALS,
  termsReachedFrom,
  type Program,
  type Term,
} from '../ir/program.js';
import { surelyEvaluates } from '../ir/strictness.js';
import type { Memory } from '../memory.js';
import type { ValueStore } from '../values/store.js';
import { LAZY, type Compound, type Value } from '../values/value.js';
import type { Emitter, Scope } from './emitter.js';
import { isDeferred } from './locals.js';

const LARGEST = 2 ** 19;
const LARGEST_CODED = 32;
const FIRST_ENTRIES = 32;

/** The first word of an entry. From `LISTED` on, it gives a place in the list of results. */
const FREE = 0;
const FALSE = 1;
const TRUE = 2;
const LISTED = 3;

export class Memo {
  isOn = true;
  private readonly key: Int32Array;
  /** Open addressing. An entry has its result and then its key, so that a look-up mostly reads one line of memory. */
  private entries: Int32Array = new Int32Array(0);
  private mask = -1;
  private count = 0;
  private results: Value[] = [];
  private hits = 0;
  /** How many values it has made the store keep. */
  private coded = 0;

  constructor(
    width: number,
    private readonly store: ValueStore,
    private readonly memory: Memory,
    /** It is given up if it has this many results, and most inputs have been new. */
    private readonly trial = 20_000,
  ) {
    this.key = new Int32Array(width);
  }

  /** False for an input that has no code. Giving it one keeps it for ever, so only a small one is given it. */
  put(place: number, input: unknown): boolean {
    if (input === undefined || typeof input === 'function') return false;
    if (typeof input === 'object' && (input as Compound).code === 0 && !this.givesCode(input as Compound)) return false;
    this.key[place] = this.store.codeOf(input as Value);
    return true;
  }

  /** The result for the inputs that have been put. */
  get(): Value | undefined {
    const word = this.count === 0 ? FREE : this.entries[this.placeOf(this.key, 0)]!;
    if (word === FREE) return undefined;
    this.hits++;
    return word < LISTED ? word === TRUE : this.results[word - LISTED];
  }

  /** Keeps the result for the inputs that have been put, if there is room. */
  set(result: Value): void {
    const { count, key } = this;
    if (count >= LARGEST) return;
    if (count > this.trial && count > 3 * this.hits) return this.giveUp();
    if (2 * count > this.mask) this.grow();
    const word =
      typeof result === 'boolean' ? (result ? TRUE : FALSE) : LISTED + this.results.push(this.shared(result)) - 1;
    this.enter(word, key, 0);
    this.count++;
  }

  /** Where the key that starts there has its entry, or would have. */
  private placeOf(source: Int32Array, start: number): number {
    const { entries, mask } = this;
    const width = this.key.length;
    let hash = 0;
    for (let at = 0; at < width; at++) hash = mixed(hash + at, source[start + at]!);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const place = slot * (width + 1);
      if (entries[place] === FREE) return place;
      let at = 0;
      while (at < width && entries[place + 1 + at] === source[start + at]) at++;
      if (at === width) return place;
    }
  }

  private enter(word: number, source: Int32Array, start: number): void {
    const { entries } = this;
    const place = this.placeOf(source, start);
    entries[place] = word;
    for (let at = 0; at < this.key.length; at++) entries[place + 1 + at] = source[start + at]!;
  }

  private grow(): void {
    const old = this.entries;
    const stride = this.key.length + 1;
    const size = Math.max(FIRST_ENTRIES, 2 * (this.mask + 1));
    this.entries = this.memory.allocate(size * stride);
    this.mask = size - 1;
    for (let place = 0; place < old.length; place += stride)
      if (old[place] !== FREE) this.enter(old[place]!, old, place + 1);
  }

  private giveUp(): void {
    [this.isOn, this.count, this.entries, this.results] = [false, 0, new Int32Array(0), []];
  }

  /** Many inputs mostly have the same result, and one copy of it will do. */
  private shared(result: Value): Value {
    const hasCode = typeof result === 'object' && (result.code !== 0 || this.givesCode(result));
    return hasCode ? this.store.canonical(result) : result;
  }

  private givesCode(value: Compound): boolean {
    const { store } = this;
    if (!store.isUntyped || this.coded >= LARGEST || sizeOfUncoded(value) > LARGEST_CODED) return false;
    const { nextCode } = store;
    store.codeOf(value);
    this.coded += store.nextCode - nextCode;
    return true;
  }
}

/** How many items would be kept with it. It stops counting once they are too many. */
function sizeOfUncoded(value: Value | undefined, room = LARGEST_CODED): number {
  if (typeof value !== 'object' || value.code !== 0) return 0;
  if (value.kind === LAZY) return Infinity;
  const { head, items } = value;
  let size = items.length;
  for (let at = 0; at < items.length && size <= room; at++) size += sizeOfUncoded(items[at], room - size);
  return size > room ? size : size + sizeOfUncoded(head, room - size);
}

/** The code of each variable that a term reads, primed or not. */
export function inputsOf({ program, script, runtime }: Emitter, root: Term): string[] {
  const reached = [...termsReachedFrom(program, root)];
  // These evaluate a part in another state than the one at hand.
  const shifts = reached.some(
    (term) => (term.kind === 'enabled' && term.primed) || term.kind === 'changes' || term.kind === 'composition',
  );
  const inputs = reached.flatMap((term) => {
    if (term.kind !== 'variable' && term.kind !== 'assign') return [];
    const [index, primed] = term.kind === 'variable' ? [term.index, term.primed] : [term.variable, true];
    const lists = shifts ? [runtime.now, runtime.next] : [primed ? runtime.next : runtime.now];
    // Under `enabled`, the next state is not the one at hand.
    return lists.flatMap((list) =>
      list === runtime.next && !(root.traits & READS_NEXT_STATE) ? [] : `${script.constant(list)}[${index}]`,
    );
  });
  const asksOfSearch = root.traits & (READS_DEPTH | READS_TOTALS);

  return [
    ...new Set(inputs),
    ...(asksOfSearch ? ['depth', 'totals.states'].map((field) => `${script.constant(runtime)}.${field}`) : []),
  ];
}

/** Whether it goes through a set or a list, and so costs more than looking it up. */
export function isCostly(program: Program, root: Term): boolean {
  return [...termsReachedFrom(program, root)].some(
    (term) =>
      term.kind === 'binder' ||
      term.kind === 'enabled' ||
      term.kind === 'lambda' ||
      (term.kind === 'primitive' && /^(functions|powerset|subset)/.test(term.name)),
  );
}

/** The code that puts these inputs into a memo, and tells whether it could. */
export function putting(memo: string, inputs: string[]): string {
  return [`${memo}.isOn`, ...inputs.map((input, place) => `${memo}.put(${place}, ${input})`)].join(' && ');
}

/** Writes the code that looks a result up, or else works it out as `compute` does, and names that result. */
export function writeMemoized({ script, runtime, memory }: Emitter, inputs: string[], compute: () => string): string {
  const memo = script.constant(new Memo(inputs.length, runtime.store, memory));
  const hasKey = script.computed(putting(memo, inputs));
  const result = script.variable(`${hasKey} ? ${memo}.get() : undefined`);
  script.block(`if (${result} === undefined)`, () => {
    script.write(`${result} = ${compute()};`);
    // A recursive call may have put other inputs since.
    script.write(`if (${hasKey} && ${putting(memo, inputs)}) ${memo}.set(${result});`);
  });
  return result;
}

/**
 * The local names of a term that reads nothing else, as the neighbours of a node do. Undefined for any other term, and
 * where to read a name would evaluate what the term itself may not.
 */
export function localInputsOf(term: Term, scope: Scope): number[] | undefined {
  if (term.traits & ~(FAILS | READS_PARAMETER) || term.outermost === CLOSED) return undefined;
  const symbols = [...freeNamesIn(term)];
  return symbols.every((symbol) => !isDeferred(scope, symbol) || surelyEvaluates(term, symbol)) ? symbols : undefined;
}
