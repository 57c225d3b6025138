import { totalmem } from 'node:os';

/** The machine's memory in bytes, or a container's share of it. */
export function memoryLimit(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Whether this process can grow by so many bytes, and leave the system a fifth of its memory. */
export function hasRoomFor(bytes: number): boolean {
  return process.memoryUsage.rss() + bytes <= 0.8 * memoryLimit();
}
