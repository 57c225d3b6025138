/** How much memory there is, and how much of it a search may take. */
import { freemem, totalmem } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

let machineMemory: number | undefined;

/** The machine's memory in bytes, or a container's share of it. Asking reads four files, too many for each spec of a sweep. */
export function memoryLimit(): number {
  return (machineMemory ??= Math.min(totalmem(), process.constrainedMemory() || Infinity));
}

/** Of a size such as `512m` or `8g`. */
export function bytesIn(size: string): number {
  return parseInt(size) * 2 ** (/g$/i.test(size) ? 30 : 20);
}

/** The size in bytes that this process must stay under, if it may grow by `heap` from now on. */
export function ceilingFor(heap?: string): number {
  return heap ? Math.min(process.memoryUsage.rss() + bytesIn(heap), 0.95 * memoryLimit()) : 0.8 * memoryLimit();
}

/**
 * Tells whether this process may grow by so many bytes. It may grow by `heap` in all, from now on. With or without
 * that, it leaves the system some room. The process is measured, so this counts every thread, and values like tables.
 */
export function roomWithin(heap?: string): (bytes: number) => boolean {
  const limit = ceilingFor(heap);
  // Other checks of a sweep take memory too. Only Linux counts as free what it can take back from its caches.
  const spare = (): number =>
    Math.min(limit - process.memoryUsage.rss(), process.platform === 'linux' ? freemem() - totalmem() / 50 : Infinity);
  return (bytes) => {
    if (bytes <= spare()) return true;
    collectGarbage();
    // Without a margin, a search at its limit would do little but collect.
    return bytes + Math.min(limit, heap ? bytesIn(heap) : limit) / 20 <= spare();
  };
}

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  // The arrays that one collection finds dead are sure to be freed only by the next.
  collect();
  collect();
}
