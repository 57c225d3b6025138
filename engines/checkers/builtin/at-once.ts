/** A small model is searched in rsm's own process, since starting another would take longer than the search. */
import { runInNewContext } from 'node:vm';
import type { Evidence } from '../../evidence.js';
import { TIMED_OUT } from '../../kit/endings.js';
import type { LoweredRequest } from './protocol.js';

/** All that a larger model loses, and the longest that this process is deaf to signals and requests. */
const LIMIT_MS = 250;

/** Undefined if it takes longer, or meets anything that the other process's deeper stack and heap might change. */
export async function answerAtOnce(request: LoweredRequest): Promise<Evidence | undefined> {
  const evidence = await tryAtOnce(request);
  return (evidence.fault ?? evidence.failure ?? evidence.gaps?.length) ? undefined : evidence;
}

/** If it takes longer, the evidence says how far it got. */
export async function tryAtOnce(request: LoweredRequest): Promise<Evidence> {
  const { answer } = await import('./answer.js');
  let soFar: Evidence = {};
  const work = (): Evidence => answer(request, (progress) => void (soFar = progress));
  try {
    // Unlike a look at the clock between states, this also ends one evaluation that goes on for ever.
    return runInNewContext('work()', { work }, { timeout: LIMIT_MS }) as Evidence;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const { distinctStates, extent, profile } = soFar;
    return { gaps: [TIMED_OUT], distinctStates, extent, profile };
  }
}
