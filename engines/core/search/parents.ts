import { IntList, type Memory } from '../memory.js';

const BLOCK = 32;

/**
 * For each state, the one that it was first reached from, or -1. States that follow one another mostly have parents
 * that lie close together, so a byte serves for each.
 */
export class Parents {
  private count = 0;
  /** Those after the last full block. */
  private readonly open = new Int32Array(BLOCK);
  /** By block, where it starts in `words`. The complement of that marks one that has a word for each state. */
  private readonly starts: IntList;
  /** Any other block has its first parent, and then how far beyond that each lies, four to a word. */
  private readonly words: IntList;

  constructor(memory: Memory) {
    [this.starts, this.words] = [new IntList(memory), new IntList(memory)];
  }

  push(parent: number): void {
    if (this.count > 0 && this.count % BLOCK === 0) this.close();
    this.open[this.count++ % BLOCK] = parent;
  }

  of(state: number): number {
    const { starts, words } = this;
    const block = Math.floor(state / BLOCK);
    const place = state % BLOCK;
    if (block === starts.length) return this.open[place]!;
    const start = starts.at(block);
    if (start < 0) return words.at(~start + place);
    return words.at(start) + ((words.at(start + 1 + (place >> 2)) >> (8 * (place & 3))) & 0xff);
  }

  private close(): void {
    const { open, starts, words } = this;
    const start = words.length;
    const first = open[0]!;
    let spread = 0;
    for (let place = 0; place < BLOCK; place++) spread |= open[place]! - first;
    if (spread < 0 || spread > 0xff) {
      words.append(open);
      return starts.push(~start);
    }
    words.push(first);
    for (let place = 0; place < BLOCK; place += 4) {
      let word = 0;
      for (let byte = 0; byte < 4; byte++) word |= (open[place + byte]! - first) << (8 * byte);
      words.push(word);
    }
    starts.push(start);
  }
}
