/** The flat arrays that hold a search. They lie outside the JavaScript heap, so its limit does not apply to them. */

/** Asking for room takes a system call, which a smaller array is not worth. */
const LARGE_ARRAY = 2 ** 22;

export class OutOfMemory extends Error {}

export class Memory {
  /** `hasRoomFor` is asked first, since a kernel would rather kill the process than refuse an array. */
  constructor(private readonly hasRoomFor: (bytes: number) => boolean = () => true) {}

  allocate(length: number): Int32Array {
    if (length > LARGE_ARRAY && (length >= 2 ** 31 || !this.hasRoomFor(4 * length))) throw new OutOfMemory();
    try {
      return new Int32Array(length);
    } catch {
      throw new OutOfMemory();
    }
  }

  enlarged(array: Int32Array, length: number): Int32Array {
    const larger = this.allocate(length);
    larger.set(array);
    return larger;
  }
}

/** A list of integers that may outgrow the JavaScript heap. */
export class IntList {
  length = 0;
  private room: Int32Array;

  constructor(private readonly memory: Memory) {
    this.room = memory.allocate(256);
  }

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
}
