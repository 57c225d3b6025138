/** A TLA+ model is checked for deadlock unless its configuration or TLC's `-deadlock` says not to. `--deadlock` insists. */
import { Refusal } from '../../evidence.js';
import { DEADLOCK_FLAG } from '../../kit/deadlock.js';
import { hasFlag, type Flag } from '../../kit/flags.js';
import type { Config } from './config.js';

export function withDeadlockAsAsked(config: Config, flags: Flag[]): Config {
  if (!hasFlag(flags, DEADLOCK_FLAG)) return config;
  if (hasFlag(flags, '-deadlock')) {
    throw new Refusal('bad-usage', "--deadlock turns the check for deadlock on, and TLC's -deadlock turns it off", {
      advice: 'Keep one of the two.',
    });
  }
  const entries = config.entries.map((entry) =>
    entry.section === 'CHECK_DEADLOCK' && entry.text === 'FALSE' ? { ...entry, text: 'TRUE' } : entry,
  );
  return { ...config, entries };
}

export function deadlockAdvice(flags: Flag[] = []): string {
  const remedy = hasFlag(flags, DEADLOCK_FLAG)
    ? 'give it a step that changes nothing in such a state'
    : 'add CHECK_DEADLOCK FALSE to its configuration';
  return `If the model is meant to stop there, ${remedy}.`;
}
