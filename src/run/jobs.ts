import { availableParallelism } from 'node:os';
import { bytesIn, memoryLimit } from '../../engines/kit/memory.js';

const DEFAULT_BYTES_A_JOB = 2 * 2 ** 30;

/** How many checks fit side by side. */
export function defaultJobs(heap: string | undefined): number {
  const bytesAJob = heap ? bytesIn(heap) : DEFAULT_BYTES_A_JOB;
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memoryLimit() / bytesAJob)));
}
