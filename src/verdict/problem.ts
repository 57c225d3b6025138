import { constants } from 'node:os';
import { Refusal, type Problem } from '../../engines/evidence.js';
import { isStackOverflow, NESTED_TOO_DEEPLY } from '../../engines/kit/mistakes.js';

export const DISK_FULL = 'the disk is full';

/** Whatever was thrown, as something to report: a crash of rsm must be an ERROR like any other. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  if (isStackOverflow(error)) return NESTED_TOO_DEEPLY;
  if (isDiskFull(error)) return writeRefusal(`cannot write ${error.dest ?? error.path ?? 'a file'}`, error).problem;
  const message = error instanceof Error ? error.message : String(error);
  if (/^(Invalid string length|Cannot create a string longer)/.test(message)) {
    const ways = 'make the model smaller with --const or, for a graph, take less of it with --max-states or --only';
    return { reason: 'bad-input', message: `the result is too large to write, at over 500 MB; ${ways}` };
  }
  return { reason: 'internal-error', message: `rsm failed: ${message.split('\n', 1).join()}` };
}

/** `what` says what could not be written. */
export function writeRefusal(what: string, error: unknown): Refusal {
  return isDiskFull(error)
    ? new Refusal('disk-full', `${what}: ${DISK_FULL}${error.code === 'ENOSPC' ? '' : ', for your quota'}`)
    : new Refusal('bad-input', `${what}: ${(error as Error).message}`);
}

/** Node has no code for a quota, only its number. Linux also says ENOSPC when it runs out of file watchers. */
export function isDiskFull(error: unknown): error is NodeJS.ErrnoException & { dest?: string } {
  const { code, errno, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  return (code === 'ENOSPC' && syscall !== 'watch') || errno === -constants.errno.EDQUOT;
}
