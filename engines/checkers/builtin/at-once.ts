/** A small model is searched in rsm's own process, since starting another would take longer than the search. */
import { runInNewContext } from 'node:vm';
import type { Evidence } from '../../evidence.js';
import type { LoweredRequest } from './protocol.js';

/** All that a larger model loses, and the longest that this process is deaf to signals and requests. */
const LIMIT_MS = 250;

/** Undefined if it takes longer, or meets anything that the other process's deeper stack and heap might change. */
export async function answerAtOnce(request: LoweredRequest): Promise<Evidence | undefined> {
  const { answer } = await import('./answer.js');
  const work = (): Evidence => answer(request, () => undefined);
  try {
    // Unlike a look at the clock between states, this also ends one evaluation that goes on for ever.
    const evidence = runInNewContext('work()', { work }, { timeout: LIMIT_MS }) as Evidence;
    return (evidence.fault ?? evidence.failure ?? evidence.gaps?.length) ? undefined : evidence;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
