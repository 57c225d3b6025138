/** What passes between rsm and the hook that it loads into Quint. */
import type { SourceLocation } from '../../../evidence.js';

export const HOOK_VARIABLE = 'RSM_QUINT_HOOK';
/** With a number after it, the name of the invariant that checks one assumption of fairness. */
export const FAIRNESS_INVARIANT = 'q::fairness';

export interface HookTask {
  /** Asks for the model that checks whether operations are defined: all, or those with these indices. */
  definedness?: 'all' | number[];
  /** Has TLC also check that the step can take each action that is assumed to be fair. */
  checksFairness?: boolean;
}

export interface HookRequest extends HookTask {
  /** The folder of Quint's npm package. */
  root: string;
  replyFile: string;
}

/** Written only once the model is mended. */
export interface HookReply {
  /** The operations that may be undefined. */
  operations: { outside: string; location?: SourceLocation }[];
  /** The assumptions of fairness that TLC was given an invariant for, in their order. */
  fairness?: { action: string; location?: SourceLocation }[];
}
