/**
 * Remembers the results of a costly term by its inputs: its arguments, and the variables that it reads. States mostly
 * differ in a variable or two, so a term that reads only some of them meets the same inputs again and again.
 */
import {
  READS_DEPTH,
  READS_NEXT_STATE,
  READS_TOTALS,
  termsReachedFrom,
  type Program,
  type Term,
} from '../ir/program.js';
import type { Memory } from '../memory.js';
import { StateTable } from '../search/state-table.js';
import type { ValueStore } from '../values/store.js';
import { LAZY, type Compound, type Value } from '../values/value.js';
import type { Emitter } from './emitter.js';

/** It is given up if it has this many results, and most inputs have been new. */
const TRIAL = 20_000;
const LARGEST = 2 ** 19;
const LARGEST_CODED = 32;

export class Memo {
  isOn = true;
  readonly results: (Value | undefined)[] = [];
  private readonly key: Int32Array;
  private table: StateTable | undefined;
  private asked = 0;
  /** How many values it has made the store keep. */
  private coded = 0;

  constructor(
    width: number,
    private readonly store: ValueStore,
    private readonly memory: Memory,
  ) {
    this.key = new Int32Array(width);
  }

  /** False for an input that has no code. Giving it one keeps it for ever, so only a small one is given it. */
  put(place: number, input: unknown): boolean {
    if (input === undefined || typeof input === 'function') return false;
    if (typeof input === 'object' && (input as Compound).code === 0) return this.putUncoded(place, input as Compound);
    this.key[place] = this.store.codeOf(input as Value);
    return true;
  }

  /** The place in `results` for the inputs that have been put, or -1 if there is no room. */
  slot(): number {
    const table = (this.table ??= new StateTable(this.key.length, this.memory));
    const { count } = table;
    this.asked++;
    if (count >= LARGEST) return table.find(this.key);
    const slot = table.add(this.key, -1);
    if (slot < count) return slot;
    this.results.push(undefined);
    if (count > TRIAL && 4 * count > 3 * this.asked) this.giveUp();
    return this.isOn ? slot : -1;
  }

  giveUp(): void {
    [this.isOn, this.table, this.results.length] = [false, undefined, 0];
  }

  private putUncoded(place: number, value: Compound): boolean {
    const { store } = this;
    if (!store.isUntyped || this.coded >= LARGEST || sizeOfUncoded(value) > LARGEST_CODED) return false;
    const { nextCode } = store;
    this.key[place] = store.codeOf(value);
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

/** The code for the place of these inputs in a memo's results, which is -1 if they have none. */
export function slotIn(memo: string, inputs: string[]): string {
  const areKnown = [`${memo}.isOn`, ...inputs.map((input, place) => `${memo}.put(${place}, ${input})`)].join(' && ');
  return `${areKnown} ? ${memo}.slot() : -1`;
}

/** Writes the rest of a function, whose result `compute` names. */
export function writeMemoized({ script, runtime, memory }: Emitter, inputs: string[], compute: () => string): string {
  const memo = script.constant(new Memo(inputs.length, runtime.store, memory));
  const slot = script.computed(slotIn(memo, inputs));
  script.write(`if (${slot} >= 0 && ${memo}.results[${slot}] !== undefined) return ${memo}.results[${slot}];`);
  const result = compute();
  script.write(`if (${slot} >= 0 && ${memo}.isOn) ${memo}.results[${slot}] = ${result};`);
  return result;
}
