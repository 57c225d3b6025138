import { Memory } from '../memory.js';

/** Its arrays can be sent to another thread without a copy. */
export class SharedMemory extends Memory {
  protected override arrayOf(length: number): Int32Array {
    return new Int32Array(new SharedArrayBuffer(4 * length));
  }
}

/** Batches are few and small, so they are charged to no budget. */
export const shared = new SharedMemory();
