/** `--profile` asks why a model is large. Only rsm's own searches can tell. */
import type { Profile } from '../evidence.js';
import type { FlagRule } from './flags.js';

export const PROFILE_FLAG = '--profile';

export const PROFILE_RULE: FlagRule = {
  valid: ['no value', /^true$/],
  notElsewhere: 'it is for Quint, TLA+, PlusCal and JSON machines',
};

/** For a flag that another checker of the same language cannot honour. */
export const ONLY_BUILTIN: FlagRule = {
  refused: 'only the built-in checker has it; name no engine, or --engine builtin',
};

/** What adds the most to the model comes first. */
export function largestFirst({ variables, actions }: Profile): Profile {
  return {
    variables: variables.toSorted((a, b) => b.distinctValues - a.distinctValues),
    actions: actions.toSorted((a, b) => b.newStates - a.newStates || b.steps - a.steps),
  };
}
