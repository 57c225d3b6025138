import type { Gap } from '../evidence.js';

/** `step` is what the model calls its step, where that is known. */
export function noFirstStepGap(step = 'the model'): Gap {
  return {
    reason: 'property-skipped',
    message: `no step is possible in any initial state, so nothing that ${step} does was checked`,
    advice: 'Look for a guard that is false from the start, or for a slip in the initial values.',
  };
}
