/** The ways a run can end that mean the same on every engine. */
import type { Evidence, Gap, Problem } from '../evidence.js';
import type { Run } from '../host.js';
import { missingPrerequisite } from './prerequisites.js';

const EXCERPT_LINES = 20;
const EXCERPT_CHARACTERS = 4000;

export const TIMED_OUT: Gap = {
  reason: 'timeout',
  message: 'the time limit ended the search before it finished',
  advice: 'Raise --timeout, or shrink the model.',
};

export const MORE_HEAP = 'Raise --heap, or shrink the model.';

export function outOfMemory(advice: string): Gap {
  return { reason: 'out-of-memory', message: 'memory ran out before the search finished', advice };
}

/** Whether time or memory ran out. */
export function isExhaustion({ reason }: Gap): boolean {
  return reason === 'timeout' || reason === 'out-of-memory';
}

/** The first lines of a diagnostic. */
export function opening(text: string): string {
  return text.trimStart().slice(0, EXCERPT_CHARACTERS).split('\n').slice(0, EXCERPT_LINES).join('\n').trimEnd();
}

/** The last lines of both streams. */
export function lastWords(run: Pick<Run, 'stdout' | 'stderr'>): string {
  return [run.stdout, run.stderr]
    .map((text) => text.trimEnd().slice(-EXCERPT_CHARACTERS).split('\n').slice(-EXCERPT_LINES).join('\n'))
    .filter(Boolean)
    .join('\n');
}

/** Explains a run that did not end with exit 0, when the engine's own output does not. */
export function abnormalEnd(title: string, run: Run, memoryAdvice = 'Shrink the model.'): Evidence | undefined {
  if (run.stoppedBy === 'time') return { gaps: [TIMED_OUT] };
  if (run.stoppedBy === 'memory') return { gaps: [outOfMemory(memoryAdvice)] };
  if (run.stoppedBy === 'flood') {
    return {
      gaps: [{ reason: 'search-cut', message: `${title} was stopped for printing without end`, advice: 'Print less.' }],
    };
  }
  if (run.exitCode === 0) return undefined;
  const how = run.signal ? `was killed by ${run.signal}` : `exited with code ${String(run.exitCode)}`;
  return {
    failure: missingPrerequisite(run) ?? {
      reason: 'engine-failed',
      message: `${title} ${how}`,
      advice: '`rsm doctor` tests the installation.',
      output: lastWords(run),
    },
  };
}

export function unrecognised(message: string, run: Run): Problem {
  return {
    reason: 'output-unrecognised',
    message,
    advice: '`rsm doctor` tests the installation and compares its version with the pin.',
    output: lastWords(run),
  };
}

/** A limit for a second run that is worth having only if it takes about as long as the first. */
export function comparableTime(first: Pick<Run, 'durationMs'>): number {
  return 3 * first.durationMs + 10_000;
}
