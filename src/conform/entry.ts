import type { Impossibility } from './log-types.js';
import type { Step } from './types.js';

/** What one line of a log, or one state of a trace, says of a step. */
export type Entry = Impossibility['got'] & {
  /** It is no step, and gives the state that the run starts in. */
  isStart?: boolean;
  /** Its picks go by the names under which they were chosen, as in a trace of Quint's. */
  namesChoices?: boolean;
  /** It gives a FizzBee role's fields, and may leave out its parameters. */
  omitsParameters?: boolean;
  /** The innermost action with its own picks, where a counterexample labels the step in another way. */
  call?: Step;
};
