import { totalmem } from 'node:os';

/** The machine's memory in bytes, or a container's share of it. */
export function memoryLimit(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
