import { OutOfMemory } from '../memory.js';

const FIRST_LENGTH = 2 ** 12;

/** A list of integers that another thread can read without a copy. Only one thread at a time may use it. */
export class Words {
  length = 0;

  constructor(public room: Int32Array = shared(FIRST_LENGTH)) {}

  /** Adds so many words, and gives the place of the first. `room` may be another array afterwards. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.room.length) {
      const larger = shared(2 * this.length);
      larger.set(this.room);
      this.room = larger;
    }
    return start;
  }

  push(word: number): void {
    const place = this.extend(1);
    this.room[place] = word;
  }
}

export function shared(length: number): Int32Array {
  try {
    return new Int32Array(new SharedArrayBuffer(4 * length));
  } catch {
    throw new OutOfMemory();
  }
}
