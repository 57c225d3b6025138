/** `--symmetry` names a constant set of a Quint spec whose members are interchangeable. */
import type { FlagRule } from './flags.js';

export const SYMMETRY_FLAG = '--symmetry';

export const SYMMETRY_RULE: FlagRule = {
  takes: 'value',
  valid: ['the name of a constant set', /^[A-Za-z_][\w:]*(,[A-Za-z_][\w:]*)*$/],
  notElsewhere: 'it is for Quint specs; a TLA+ configuration has SYMMETRY',
};
