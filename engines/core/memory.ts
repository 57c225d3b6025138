/** The one allocator of a search. Its flat arrays lie outside the JavaScript heap, so that heap's limit is not enough. */

/** Asking for room takes a system call, so it is done once in this many words. */
const WORDS_BETWEEN_LOOKS = 2 ** 19;

export class OutOfMemory extends Error {}

export class Memory {
  /** Gives back memory that the search can do without, before it is said to have run out. */
  makeRoom: (() => void) | undefined;
  private wordsSinceLook = 0;

  /** `hasRoomFor` is asked first, since a kernel would rather kill the process than refuse an array. */
  constructor(public hasRoomFor: (bytes: number) => boolean = () => true) {}

  /** Counts memory that is about to be taken. Throws OutOfMemory if there is no room for it. */
  charge(words: number): void {
    if ((this.wordsSinceLook += words) < WORDS_BETWEEN_LOOKS) return;
    this.wordsSinceLook = 0;
    if (this.hasRoomFor(4 * words)) return;
    const { makeRoom } = this;
    makeRoom?.();
    if (!makeRoom || !this.hasRoomFor(4 * words)) throw new OutOfMemory();
  }

  /** For the little that it takes to show a counterexample, which must stand however full the search left memory. */
  liftLimit(): void {
    this.hasRoomFor = () => true;
  }

  allocate(length: number): Int32Array {
    if (length >= 2 ** 31) throw new OutOfMemory();
    this.charge(length);
    try {
      return this.arrayOf(length);
    } catch {
      throw new OutOfMemory();
    }
  }

  enlarged(array: Int32Array, length: number): Int32Array {
    const larger = this.allocate(length);
    larger.set(array);
    return larger;
  }

  protected arrayOf(length: number): Int32Array {
    return new Int32Array(length);
  }
}

/** A list of integers that may outgrow the JavaScript heap. */
export class IntList {
  length = 0;

  constructor(
    private readonly memory: Memory,
    /** The items are at its start. */
    public room = memory.allocate(256),
  ) {}

  get items(): Int32Array {
    return this.room.subarray(0, this.length);
  }

  at(index: number): number {
    return this.room[index]!;
  }

  /** Returns the item that was there. */
  exchange(index: number, item: number): number {
    const old = this.room[index]!;
    this.room[index] = item;
    return old;
  }

  push(item: number): void {
    if (this.length === this.room.length) this.room = this.memory.enlarged(this.room, 2 * this.length);
    this.room[this.length++] = item;
  }

  append(items: Int32Array): void {
    const start = this.length;
    const end = start + items.length;
    if (end > this.room.length) this.room = this.memory.enlarged(this.room, 2 * end);
    const { room } = this;
    for (let at = 0; at < items.length; at++) room[start + at] = items[at]!;
    this.length = end;
  }
}
