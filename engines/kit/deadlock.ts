/** `--deadlock` asks that every reachable state has a successor, which then counts as a property of the spec. */
import type { Property } from '../evidence.js';
import { hasFlag, type Flag, type FlagRule } from './flags.js';

export const DEADLOCK_FLAG = '--deadlock';

/** No language allows a dash in a name, so no property of a spec can be taken for this one. */
export const DEADLOCK_FREE = 'deadlock-free';

export const DEADLOCK_RULE: FlagRule = {
  valid: ['no value', /^true$/],
  notElsewhere: 'it is for Quint, TLA+ and PlusCal specs',
};

/** The property that the flags add, if they do. `only` is the one property to check of a mutant. */
export function deadlockProperty(flags: Flag[], only = DEADLOCK_FREE): Property[] {
  return hasFlag(flags, DEADLOCK_FLAG) && only === DEADLOCK_FREE ? [{ name: DEADLOCK_FREE }] : [];
}
